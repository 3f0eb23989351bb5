import zipfile

import pytest
from lxml import etree
from python_calamine import CalamineWorkbook

from qelens.reports.workbook import write_workbook


@pytest.fixture
def written(report_on, tmp_path):
    def write(rows):
        path = tmp_path / "review.xlsx"
        write_workbook(path, *report_on(rows)[:2])
        workbook = CalamineWorkbook.from_path(path)
        sheets = {
            name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()
            for name in workbook.sheet_names
        }
        with zipfile.ZipFile(path) as archive:
            return sheets, etree.fromstring(archive.read("xl/worksheets/sheet1.xml"))

    return write


def test_segments_come_worst_first_with_their_spans_coloured(written):
    sheets, xml = written([("valve", "Ventil"), ("Wait 15 s", "Warte 50 s")])
    assert [row[:3] for row in sheets["Segments"][1:]] == [
        [2, "Wait 15 s", "Warte 50 s"],
        [1, "valve", "Ventil"],
    ]
    underlined = [run.findtext("{*}t") for run in xml.iter("{*}r") if run.find("{*}rPr/{*}u") is not None]
    assert underlined == ["15", "50"]
    assert xml.find(".//{*}pane").get("state") == "frozen"
    assert xml.find("{*}autoFilter").get("ref") == "A1:P3"
    assert sheets["Word counts"][1] == ["job.po", 2, 1, 1, 4, 1, 3]
    assert "model:fast" in sheets["About"][1][1]


@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "{=A1}",
        "https://example.com",
        "<r><t>x</t></r>",
        "<r>&</r>",
        "a _x0041_ valve & <b>",
        " a\x01 valve ",
    ],
)
def test_text_stays_text(written, text):
    sheets, xml = written([(text, text)])
    assert sheets["Segments"][1][1:3] == [text, text]
    assert not list(xml.iter("{*}f", "{*}hyperlink"))


def test_a_long_id_keeps_every_digit(written):
    sheets, _ = written([("Go", "Los", "job.jsonl", 1, 2**63 + 1)])
    assert sheets["Segments"][1][0] == "9223372036854775809"


def test_a_text_too_long_for_a_cell_says_that_it_was_cut(written):
    sheets, _ = written([("😀" * 20_000, "x")])
    assert sheets["Segments"][1][1].endswith("[cut: too long for a cell]")
