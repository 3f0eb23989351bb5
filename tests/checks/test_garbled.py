import pytest

from tests.checks.rule_helpers import alarms


@pytest.mark.parametrize(
    ("language", "text", "encoding"),
    [
        ("de", "Größe ändern", "cp1252"),
        ("fr", "Fenêtre fermée", "latin-1"),
        ("en-GB", "It’s done", "cp1252"),
        ("ru", "Размер окна", "cp1251"),
        ("ru", "Размер окна", "latin-1"),
        ("pl", "Zmień położenie", "cp1250"),
        ("es", "Tamaño máximo", "mac-roman"),
        ("ja", "サイズを変更", "latin-1"),
        ("ar", "تغيير الحجم", "latin-1"),
    ],
)
def test_utf_8_read_as_another_encoding(language, text, encoding):
    assert alarms("garbled", f"en {language}", "Resize", text) == []
    assert len(alarms("garbled", f"en {language}", "Resize", text.encode().decode(encoding))) == 1


@pytest.mark.parametrize(
    ("translation", "stray"),
    [
        ("Gr\ufffd\ufffde", "\ufffd\ufffd"),
        ("Gr??e", "??"),
        ("??????", "??????"),
        ("Größe<|eot_id|>", "<|eot_id|>"),
        ("大小</s>", "</s>"),
        ("[INST] Размер", "[INST]"),
        ("크기<end_of_turn>", "<end_of_turn>"),
        ("La <unk> taille", "<unk>"),
        ("deu_Latn Größe", "_Latn"),
        ("▁Größe", "▁"),
        ("Grö@@ ße", "@@ "),
        ("L&apos;altezza", "&apos;"),
        ("H&ouml;he", "&ouml;"),
        ("Gr\\u00f6\\u00dfe", "\\u00f6"),
        ("Größe\x00", "\x00"),
    ],
)
def test_what_a_pipeline_leaves(translation, stray):
    assert alarms("garbled", "en de", "Size", translation) == [(None, stray)]


def test_html_may_have_entities_but_not_twice_escaped():
    assert alarms("garbled", "en fr", "<b>Size</b>: all", "<b>Taille</b>&nbsp;: tout") == []
    assert alarms("garbled", "en fr", "A &amp; B", "A &amp;amp; B") == [(None, "&amp;amp;")]


@pytest.mark.parametrize(
    ("language", "source", "translation"),
    [
        ("fr", "Press ON", "Appuyez sur «\xa0ACTIVÉ\xa0»"),
        ("pt", "NO “x”", "NÃO “x” MAÇÃS"),
        ("uk", "Level of network", "Рівень Сітки Ні"),
        ("cs", "Hide", "Skrýt náš účet, vyšší úroveň"),
        ("de", "<s>old</s>", "<s>alt</s>"),
        ("de", "Shown as \ufffd", "Erscheint als \ufffd"),
        ("de", "Use the token <unk>", "Das Token <unk> verwenden"),
    ],
)
def test_sound_text_that_looks_like_it(language, source, translation):
    assert alarms("garbled", f"en {language}", source, translation) == []
