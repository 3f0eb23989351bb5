from qelens.text.dictionaries import VERSION, lemmas

uncached = lemmas.__wrapped__


def test_a_dictionary_is_stored_whole_and_read_back(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert [uncached("en")["mice"] for _ in range(2)] == ["mouse", "mouse"]
    assert [path.name for path in (tmp_path / "qelens" / VERSION).rglob("*")] == ["en", "en.dic"]


def test_no_cache_folder_is_needed(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    assert uncached("en")["mice"] == "mouse"


def test_a_language_with_no_dictionary_has_an_empty_one():
    assert lemmas("xh") == {}
