import gzip
import io

import pytest

from qelens.errors import InputError
from qelens.files.jobs import ReadOptions, open_job, open_parallel
from tests.files.samples import PO, XLIFF_1, texts

MEMORY = "id\ten\tzh-CN\n7\tfile\t文件\n"


def first(job):
    segment = next(iter(job))
    return segment.source, segment.source_lang, segment.target_lang


def test_file_order_gives_the_direction_and_is_noted(job):
    read = job("m.tsv", MEMORY)
    assert first(read) == ("file", "en", "zh")
    assert "read as en to zh" in read.notes[0]


@pytest.mark.parametrize(
    "options", [{"source_lang": "zh_Hans"}, {"target_lang": "EN"}, {"fallback_languages": ("zh", "en")}]
)
def test_options_or_a_fallback_turn_language_columns_round(job, options):
    assert first(job("m.tsv", MEMORY, **options)) == ("文件", "zh", "en")


def test_a_fallback_never_names_unknown_languages(job):
    assert first(job("m.csv", "source,reference\na,b\n", fallback_languages=("zh", "en"))) == (
        "a",
        None,
        None,
    )


def test_columns_can_be_given_by_name(job):
    assert texts(job("m.csv", "source,Good,bad\na,b,c\n", translation_column="good")) == [("a", "b")]
    with pytest.raises(InputError, match=r"no column 'best'\. Its columns are: 'source', 'Good', 'bad'"):
        list(job("m.csv", "source,Good,bad\na,b,c\n", translation_column="best"))


def test_a_named_column_takes_the_language_given_for_it(job):
    read = job(
        "m.csv", "zh,en\n檔案,file\n", source_column="zh", translation_column="en", source_lang="zh-TW"
    )
    assert first(read) == ("檔案", "zh-TW", "en")


def test_a_label_named_like_a_language_is_not_one(job):
    assert first(job("m.csv", "en,de,da\na,b,71.5\n")) == ("a", "en", "de")


def test_varieties_of_one_language_stay_apart(job):
    content = "de,en-US,en-GB\nFarbe,color,colour\n"
    assert texts(job("m.csv", content, source_lang="de", target_lang="en-GB")) == [("Farbe", "colour")]
    with pytest.raises(InputError, match="--target-lang one of: en-GB, en-US"):
        list(job("m.csv", content, source_lang="de", target_lang="en"))


def test_rows_name_their_own_languages_and_null_is_no_translation(job):
    rows = '{"source": "a", "translation": null}\n{"source": "b", "translation": "", "target_lang": "pt_br"}'
    read = job("a.jsonl", rows)
    assert [(segment.id, segment.target_lang) for segment in read] == [(2, "pt-BR")]
    assert read.passed_over == {"with no translation yet": 1}


def test_a_bilingual_file_serves_as_a_memory_in_either_direction(job):
    read = job("a.po", PO, source_lang="ru", target_lang="en", skip_fuzzy=True)
    assert first(read) == ("%d файл", "ru", "en")
    assert read.passed_over["fuzzy"] == 1


def test_a_file_in_other_languages_says_which(job):
    with pytest.raises(InputError, match=r"in other languages \(en to de\)"):
        list(job("a.xlf", XLIFF_1, target_lang="fr"))


def test_a_folder_gives_the_files_of_the_language_asked_for(write, tmp_path):
    for tag in "zh_CN", "zh_TW":
        write(f"{tag}/app.po", f'msgid ""\nmsgstr "Language: {tag}"\nmsgid "a"\nmsgstr "{tag}"\n')
    write(".git/x.csv", "broken")
    write("package.json", "{}")
    read = open_job(tmp_path, ReadOptions(target_lang="zh-CN"))
    for _ in range(2):
        assert texts(read) == [("a", "zh_CN")]
        assert read.passed_over == {"in other languages (en to zh-TW)": 1}


@pytest.mark.parametrize("content", [XLIFF_1, PO, MEMORY, '{"source": "a", "translation": "b"}'], ids=len)
def test_standard_input_takes_any_format(monkeypatch, job, content):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(content.encode()))))
    segments = list(open_job("-"))
    assert segments[0].file == "<stdin>"
    assert texts(segments) == texts(job("unnamed", content))


def test_a_missing_file_is_refused_before_any_work(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv: cannot be read"):
        open_job(tmp_path / "gone.csv")


def test_parallel_lines_keep_blank_ones_and_odd_breaks(write):
    read = open_parallel(write("a.en", "a\u2028b\rc\n\nd\n\n"), write("a.de", "\ufeffx\r\n\r\ny"))
    assert texts(read) == [("a\u2028b\rc", "x"), ("", ""), ("d", "y")]
    assert first(read)[1:] == ("en", "de")


def test_each_parallel_file_has_the_code_page_of_its_own_language(write):
    files = write("s.txt", "别关\n", "gbk"), write("t.txt", "Don’t\n", "cp1252")
    assert texts(open_parallel(*files, ReadOptions(source_lang="zh", target_lang="en"))) == [
        ("别关", "Don’t")
    ]


def test_unequal_line_counts_are_refused_before_the_first_segment(write):
    with pytest.raises(InputError, match=r"has 3 lines, but .* has 2"):
        next(iter(open_parallel(write("s", "a\nb\nc\n"), write("t", "a\nb\n"))))
