"""Glossaries and tables as people and other tools lay them out."""

import io

import pytest
import xlsxwriter

from qelens.errors import InputError
from qelens.files.glossaries import ReadOptions, read_glossary
from qelens.records import Term
from tests.files.samples import texts

EN_DE = ReadOptions(source_lang="en", target_lang="de")
BANNED = [Term("cable", "Kabel"), Term("cable", "Strippe", "forbidden")]


@pytest.fixture
def read(write):
    return lambda content, name="a.csv", options=EN_DE: read_glossary(write(name, content), options)


def sheet_with(rows, merged=(), hidden=()):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet("Now")
        for cells in merged:
            sheet.merge_range(cells, "")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        old = book.add_worksheet("Old")
        for number, row in enumerate(hidden):
            old.write_row(number, 0, row)
        if hidden:
            old.hide()
    return out.getvalue()


def test_headings_may_be_run_together_and_name_each_row_s_languages(read):
    content = "SourceTerm,TargetTerm,SourceLanguage,TargetLanguage\ninvoice,factuur,eng,nld\n"
    glossary = read(content, options=ReadOptions())
    assert (glossary.terms, glossary.languages, glossary.notes) == (
        [Term("invoice", "factuur")],
        ("en", "nl"),
        [],
    )


def test_a_row_that_names_its_languages_is_no_header(read):
    rows = "cable,Kabel,eng,deu\nplug,Stecker,eng,deu\n"
    assert read(rows).terms == [Term("cable", "Kabel"), Term("plug", "Stecker")]
    with pytest.raises(InputError, match="has no source and translation"):
        read("Word,TargetTerm,SourceLanguage,TargetLanguage\n" + rows)


@pytest.mark.parametrize(
    "content",
    [
        "en,de,Usage\ncable,Kabel,preferred\ncable,Strippe,forbidden\n",
        "en,de,Forbidden\ncable,Kabel,no\ncable,Strippe,Yes\n",
        "en,de,Forbidden?,Status\ncable,Kabel,FALSE,Approved\ncable,Strippe,TRUE,Approved\n",
        "en,de,Verboten\ncable,Kabel,\ncable,Strippe,x\n",
        "en,de,Term status\ncable,Kabel,Draft\ncable,Strippe,Verboten\n",
        "English,German,Do not use\ncable,Kabel,Strippe\n",
        "English,German,Forbidden translations (de)\ncable,Kabel,Strippe\n",
        "en,status,de,status,de,status\ncable,deprecated,Kabel,,Strippe,deprecated\n",
        "de,banned,fr,banned,en,banned\nKabel,no,fil,yes,cable,\nStrippe,yes,fil,no,cable,\n",
        "Term [en],Status [en],Term [de],Status [de]\ncable,avoid,Kabel,\ncable,,Strippe,NOT_RECOMMENDED\n",
        "Source,Source status,Target,Target status\ncable,banned,Kabel,\ncable,,Strippe,banned\n",
        "English,,German,\nTerm,Status,Term,Status\ncable,banned,Kabel,\ncable,,Strippe,banned\n",
    ],
)
def test_a_ban_holds_however_the_table_states_it(read, content):
    assert read(content).terms == BANNED


@pytest.mark.parametrize(("column", "value"), [("Do not translate", "yes"), ("Translatable", "no")])
def test_a_column_may_say_that_a_term_stays_untranslated(read, column, value):
    assert read(f"en,de,{column}\nWi-Fi,,{value}\n").terms == [Term("Wi-Fi", status="do-not-translate")]


def test_what_is_not_understood_is_named(read):
    glossary = read("en,de,fr,Owner,Blank,Usage\ncable,Kabel,câble,Sales,,only in manuals\n")
    assert [note.partition(": ")[2] for note in glossary.notes] == [
        "these columns are not read: 'Owner'.",
        "these statuses are not understood, so their terms are not banned: 'only in manuals'.",
    ]
    with pytest.raises(InputError, match=r"a.csv:2: Forbidden is '2021'. Write yes or no"):
        read("en,de,Forbidden\ncable,Kabel,2021\n")


@pytest.mark.parametrize(
    "content",
    [
        "English,German,Source,Reference\ncable,Kabel,ISO 1,p. 4\n",
        "Term,Translation,Source\ncable,Kabel,ISO 1\n",
        "English,Translation,Source\ncable,Kabel,ISO 1\n",
        "Source,English,German\nISO 1,cable,Kabel\n",
        "Reference,Source,German\nUI-1,cable,Kabel\n",
        "Source,French,German\ncable,câble,Kabel\n",
        "id,de,Source\n1,Kabel,cable\n",
        "source,reference\ncable,Kabel\n",
        "Source,English (US)\nTarget,German\n\nSource,Target\ncable,Kabel\n",
        "Source,English (US)\nEnglish,German\ncable,Kabel\n",
    ],
)
def test_citations_and_titles_are_not_taken_for_the_texts(read, job, content):
    assert read(content).terms == [Term("cable", "Kabel")]
    assert texts(job("a.csv", content, source_lang="en", target_lang="de")) == [("cable", "Kabel")]


def test_a_source_beside_two_languages_is_not_dropped_for_them(job):
    with pytest.raises(InputError, match=r"has columns for: de, fr. Give --target-lang"):
        list(job("a.csv", "Source,German,French\ncable,Kabel,câble\n"))


def test_a_cell_may_hold_several_terms(read):
    glossary = read('en,de\nbattery,Akku; Akkumulator\n"R&amp;D\nresearch",Forschung\nplug,"Stecker, Dose"\n')
    assert [(term.source, term.target) for term in glossary.terms] == [
        *[("battery", "Akku"), ("battery", "Akkumulator")],
        *[("R&amp;D", "Forschung"), ("research", "Forschung"), ("plug", "Stecker, Dose")],
    ]
    assert "read as several terms: 'Akku; Akkumulator', 'R&amp;D\\nresearch'" in glossary.notes[0]
    assert "each read as one term: 'Stecker, Dose'" in glossary.notes[1]


def test_merged_cells_and_hidden_sheets_read_as_they_look(read, job):
    rows = [["en", "de", "status"], ["Wiring"], ["cable", "Kabel"], ["", "Strippe", "forbidden"]]
    content = sheet_with(rows, ["A2:C2", "A3:A4"], hidden=[["en", "de"], ["cable", "Leine"]])
    glossary = read(content, "a.xlsx")
    assert glossary.terms == BANNED
    assert glossary.passed_over == {"headings merged across columns": 1, "hidden sheet (Old)": 1}
    assert texts(job("a.xlsx", content)) == [("cable", "Kabel"), ("cable", "Strippe")]


def test_totals_under_a_table_are_not_segments(job):
    read = job("a.csv", "en,de,hter\nTotal,,1\nTotal,Summe,0.5\nAverage:,,0.75\nTotal,,1.5\n")
    assert texts(read) == [("Total", ""), ("Total", "Summe")]
    assert read.passed_over == {"rows of totals": 2}


def termbase(*german, entry=""):
    terms = "".join(f"<tig><term>{term}</term>{fields}</tig>" for term, fields in german)
    return (
        f'<martif xml:lang="en"><termEntry>{entry}<langSet xml:lang="en"><tig><term>cable</term></tig>'
        f'</langSet><langSet xml:lang="de">{terms}</langSet></termEntry><termEntry><langSet xml:lang="de">'
        "<tig><term>Dose</term></tig></langSet></termEntry></martif>"
    )


def fields(**values):
    return "".join(f'<termNote type="{name}">{value}</termNote>' for name, value in values.items())


@pytest.mark.parametrize(
    ("banned", "right"),
    [
        (fields(forbidden="true", preferred="false", status="Approved"), fields(preferred="true")),
        (fields(status="Approved", forbidden="true"), fields(forbidden="false")),
        (fields(status="Verboten"), fields(status="Bevorzugt")),
        (fields(normativeAuthorization="deprecatedTerm"), ""),
    ],
)
def test_a_ban_holds_however_the_termbase_states_it(read, banned, right):
    assert read(termbase(("Strippe", banned), ("Kabel", right)), "a.tbx").terms == BANNED[::-1]


def test_a_term_with_an_unknown_status_is_named_and_not_recommended(read):
    glossary = read(termbase(("Strippe", fields(status="Hm")), ("Kabel", "")), "a.tbx")
    assert glossary.terms == [Term("cable", "Strippe", "admitted"), Term("cable", "Kabel")]
    assert "not understood, so their terms are not banned: 'Hm'" in glossary.notes[0]


def test_an_entry_may_say_that_it_needs_no_translation(read):
    content = termbase(entry='<descrip type="Translation needed">No</descrip>')
    assert read(content, "a.tbx").terms == [Term("cable", status="do-not-translate")]
