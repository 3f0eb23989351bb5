"""What a small job leaves unloaded, and that the data kept in its place is the same."""

import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import babel
import pytest

from qelens import cache
from qelens.lazy import lazy_pattern
from qelens.text import tags
from qelens.text.locales import has_locale, locale_of

SCORE = "-m qelens score job.tsv --fast -o out.jsonl".split()


def test_a_second_small_job_loads_no_slow_library():
    Path("job.tsv").write_text("en\tde\nWait two hours.\tWarten Sie 3 km.\n", encoding="utf-8")
    for _ in range(2):
        run = subprocess.run([sys.executable, "-X", "importtime", *SCORE], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "qelens.text.number_words" in imported
    assert not imported & {"babel", "langcodes", "importlib.metadata", "unicode_rbnf", "numpy"}


def test_the_process_ends_with_its_status_and_all_its_output():
    Path("job.tsv").write_text("en\tde\n" + "Wait 2 hours.\tWarten Sie 3 Stunden.\n" * 500, encoding="utf-8")
    run = subprocess.run(
        [sys.executable, *SCORE, "--fail-on", "major"], capture_output=True, encoding="utf-8"
    )
    assert (run.returncode, len(run.stdout.splitlines())) == (1, 500)
    assert len(Path("out.jsonl").read_bytes().splitlines()) == 500


@pytest.mark.parametrize(
    "text", ["en", "EN_us", "iw", "cmn", "zh_TW", "sr-Latn", "job", "qq", "", "-a", "1", "é"]
)
def test_a_kept_tag_is_as_langcodes_has_it(text):
    assert tags.look_up(text) == tags._worked_out(text)


@pytest.mark.parametrize("tag", ["de", "de-CH", "zh-TW", "sr-Latn", "ar"])
def test_a_kept_locale_is_as_babel_has_it(tag):
    kept, original = locale_of(tag), babel.Locale.parse(tag, sep="-")
    assert kept.name == str(original)
    assert kept.months["stand-alone"]["abbreviated"] == dict(original.months["stand-alone"]["abbreviated"])
    assert kept.short_date == original.date_formats["short"].pattern
    assert kept.currency_names == dict(original.currencies)


def test_a_locale_that_cldr_lacks_falls_back_on_its_language():
    assert (locale_of("de-JP").name, locale_of("tlh"), has_locale("pt_PT"), has_locale("de_JP")) == (
        "de",
        None,
        True,
        False,
    )


@pytest.mark.parametrize("package", ["pystemmer", "unicode-rbnf", "simplemma"])
def test_a_kept_version_is_the_installed_one(package):
    assert cache.version_of(package) == version(package)


def test_a_version_is_asked_for_again_after_an_upgrade(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.syspath_prepend(tmp_path)
    for number in ("1.0", "2.0"):
        monkeypatch.setattr("importlib.metadata.version", lambda package, number=number: number)
        (tmp_path / "new.py").touch()
        (tmp_path / "new.py").replace(tmp_path / "upgraded.py")
        assert cache.version_of.__wrapped__("upgraded") == number


def test_a_lazy_pattern_is_compiled_only_when_it_is_used():
    lazy_pattern("(")
    assert lazy_pattern(r"\d+").findall("1 and 22") == ["1", "22"]
