import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens.text.analysis import Analyser, analyser_for
from qelens.text.candidates import noun_runs

PIECES = [
    *"aZß &_~-'’.,1٣%{}<>\t\n\u00ad\u0301🙂用戶庫の電ー서를กั",
    "%s",
    "<b>",
    "Aufgaben",
    "protokoll",
    "ＵＤＰ",
    "ﬁ",
    *"แฟ้ม เ ำ ឯកសារ \u17d2 \u200b ໄຟລ໌ ໜ ဖိုင် င့်".split(),
]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=25).map("".join)


def words(language, text):
    analysis = analyser_for(language).analyse(text)
    return [analysis.span(index, index + 1).text for index in range(len(analysis.words))]


@pytest.mark.parametrize("language", ["en", "de", "zh", "ja", "ko", "th", "km", "lo", "my", "he", "yo"])
@given(text=texts)
def test_words_are_ordered_stretches_of_the_original(language, text):
    analysis = analyser_for(language).analyse(text)
    position = 0
    for word, start, end in zip(analysis.words, analysis.starts, analysis.ends, strict=True):
        assert position <= start < end <= len(text)
        assert word.text == analysis.masked[start:end]
        assert word.key
        position = end


@pytest.mark.parametrize("language", ["en", "de", "zh", "th"])
@given(text=texts)
def test_the_span_of_a_word_has_the_original_text(language, text):
    analysis = analyser_for(language).analyse(text)
    places = zip(analysis.starts, analysis.ends, strict=True)
    assert words(language, text) == [text[start:end] for start, end in places]


@pytest.mark.parametrize(
    ("language", "text", "unusual"),
    [
        ("en", "Copy the file.", []),
        ("en", "Two axes, a million IDs (xyzzyq).", ["Two", "axes", "million", "IDs", "xyzzyq"]),
        ("en", "An antidisestablishmentarianism", ["antidisestablishmentarianism"]),
        ("de", "Die drei Matrizen", ["drei", "Matrizen"]),
        ("th", "แฟ้มสามแฟ้ม", ["สาม"]),
    ],
)
def test_unusual_words_are_noted_in_a_text_and_in_its_parts(language, text, unusual):
    analysis = analyser_for(language).analyse(text)
    assert [word.text for word in analysis.unusual] == unusual
    halves = analysis.part(0, 2), analysis.part(2, len(analysis.words))
    assert [word.text for half in halves for word in half.unusual] == unusual


@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("en", "children", "Child"),
        ("en", "load-balancing", "load balancing"),
        ("en", "Prin&ter", "printer"),
        ("de", "Datenbankverbindungen", "Datenbankverbindung"),
        ("fr", "re\u0301seaux", "réseau"),
        ("ru", "жесткого диска", "жёсткий диск"),
        ("zh", "數據庫", "数据库"),
        ("zh", "ＵＤＰ端口", "UDP 端口"),
        ("ja", "サーバー", "サーバ"),
        ("th", "ตั้ง_ค่า", "ตั้ง ค่า"),
        ("th", "ค\u0e4d\u0e32สั่ง", "คำสั่ง"),
        ("km", "រក្សា\u200bទុក", "រក្សាទុក"),
        ("ko", "경로를", "경로"),
        ("ar", "والملفات", "ملف"),
        ("ar", "لبطارية", "بطاريات"),
        ("he", "לסוללות", "סוללה"),
        ("en", "tokenizations", "tokenization"),
        ("en", "activated", "activating"),
        ("en", "securities", "security"),
        ("de", "Materialien", "Material"),
        ("de", "Zählungen", "Zählung"),
        ("es", "tokenizaciones", "tokenización"),
        ("pt", "configurações", "configuração"),
        ("fr", "importantes", "important"),
    ],
)
def test_forms_of_one_term_share_a_key(language, first, second):
    assert analyser_for(language).key(first) == analyser_for(language).key(second)


@pytest.mark.parametrize(
    ("language", "first", "second"),
    [
        ("de", "Drucker", "Druck"),
        ("de", "Daten", "Datum"),
        ("fr", "utilisateur", "utiliser"),
        ("en", "C++", "C"),
        ("en", "import", "important"),
        ("en", "install", "installment"),
        ("en", "organ", "organic"),
        ("en", "organize", "organization"),
        ("en", "active", "activate"),
        ("en", "compute", "computer"),
        ("en", "token", "tokenizations"),
        ("de", "drucken", "drücken"),
        ("de", "Zeit", "Zeitung"),
        ("fr", "importer", "important"),
        ("fr", "univers", "université"),
        ("es", "importar", "importante"),
        ("es", "universo", "universidad"),
        ("it", "importare", "importante"),
        ("pt", "importar", "importância"),
        ("nl", "reken", "rekening"),
        ("sv", "fast", "fastighet"),
        ("ar", "بطارية", "طار"),
    ],
)
def test_different_words_keep_different_keys(language, first, second):
    assert analyser_for(language).key(first) != analyser_for(language).key(second)


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("Aufgabenprotokoll", ["Aufgaben", "protokoll"]),
        ("Verbindungsart", ["Verbindungs", "art"]),
        ("Verbrauchsmodell", ["Verbrauchs", "modell"]),
        ("Standardeinstellungen", ["Standard", "einstellungen"]),
        ("Auf&gabenprotokoll", ["Auf&gaben", "protokoll"]),
        ("Transport", ["Transport"]),
        ("Diagramme", ["Diagramme"]),
        ("Eigenschaften", ["Eigenschaften"]),
        # The dictionary gives this word and `sonstiges` as each other's lemma.
        ("sonstige", ["sonstige"]),
    ],
)
def test_german_compounds_divide_into_real_words_only(word, parts):
    assert words("de", word) == parts


@pytest.mark.parametrize(
    ("language", "cut", "function_words"),
    [
        ("th", "ไม่|สามารถ|เปิด|แ_ฟ้ม|ของ|คุณ", "ไม่ สามารถ ของ คุณ"),
        ("lo", "ບໍ່|ສາມາດ|ເປີດ|ໄຟລ໌", "ບໍ່ ສາມາດ"),
        ("km", "ឯកសារ|ដែល|មាន|ឈ្មោះ", "ដែល មាន"),
        ("my", "ဖိုင်|ကို|ဖွင့်|ပါ", "ကို ပါ"),
    ],
)
def test_scripts_with_no_spaces_are_cut_into_words(language, cut, function_words):
    analysis = analyser_for(language).analyse(cut.replace("|", ""))
    assert [word.text for word in analysis.words] == cut.split("|")
    assert [word.text for word in analysis.words if word.role == "function"] == function_words.split()


def test_only_those_scripts_load_icu():
    code = "from qelens import Scorer; Scorer('en', 'ja', fast=True).score('A file', 'ファイル'); import sys;"
    code += "sys.exit('icu4py' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_elided_articles_are_words_of_their_own():
    assert words("fr", "l’utilisateur") == ["l", "’", "utilisateur"]


def test_tags_are_passed_over_and_variables_are_one_word():
    assert words("en", "<b>Hello</b> %(name)s") == ["Hello", "%(name)s"]


def test_a_function_word_inside_a_hyphenated_word_is_content():
    roles = [word.role for word in analyser_for("en").analyse("a built-in tool in it").words]
    assert roles == ["function", "content", "content", "content", "function", "function"]


def test_the_signature_says_when_there_is_no_lemmatiser():
    assert "no-lemmatiser" in analyser_for("yo").signature
    assert "simplemma" in analyser_for("en").signature


def test_candidates_are_runs_of_nouns():
    analysis = analyser_for("en").analyse("The packet gateway failed quickly at 3 x.")
    assert [analysis.span(run.start, run.stop).text for run in noun_runs(analysis)] == ["packet gateway"]


def test_a_number_ends_before_a_group_that_starts_a_word():
    assert words("en", "1,250.5 1,2,3a") == ["1,250.5", "1,2", ",", "3a"]


@pytest.mark.parametrize("mark", ".,)")
def test_a_long_run_of_marks_is_one_token_each(mark):
    assert len(analyser_for("en").analyse("Wait" + mark * 5000).words) == 5001


def test_a_repeated_word_is_one_object_even_as_the_analyser_forgets(monkeypatch):
    monkeypatch.setattr("qelens.text.analysis._MOST_CACHED_PIECES", 1)
    analyser = Analyser("en")
    analyser.analyse("one pump seal")
    first, _, second = analyser.analyse("valve and valve").words
    assert first is second
