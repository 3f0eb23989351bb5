"""The pages of `evaluate` and `compare`: their warnings, and that nothing is lost on a phone or on paper."""

import json

import pytest
from playwright.sync_api import expect

from qelens.evaluation import agreement
from tests.browser import as_seen, off_screen, printed
from tests.labelled_rows import ENGLISH_FRENCH, make_rows, write_rows


@pytest.fixture
def run(qelens, page, tmp_path, monkeypatch):
    """Gives the terminal's text and the JSON, and opens the page at a phone's width."""
    monkeypatch.setattr(agreement, "RESAMPLES", 50)

    def command(*arguments):
        result = qelens(*arguments, "--fast", "-o", "out.json", "-o", "out.html")
        assert result.returncode == 0, result.stderr
        page.set_viewport_size({"width": 360, "height": 700})
        page.goto((tmp_path / "out.html").as_uri())
        assert off_screen(page) == []
        return result.stderr, json.loads((tmp_path / "out.json").read_bytes())

    return command


def test_an_evaluation_says_that_the_model_has_seen_the_rows(run, page, tmp_path, monkeypatch):
    monkeypatch.setattr("qelens.evaluation.seen_rows.unseen_rows", lambda model, rows: rows[7:])
    others = [f"another_tool_{number}" for number in range(5)]
    rows = [row | dict.fromkeys(others, row["da"]) for row in make_rows(30)]
    columns = [word for name in others for word in ("--scores", name)]
    terminal, result = run(
        "evaluate", write_rows(tmp_path / "rows.jsonl", rows), "--label", "da", *columns, *ENGLISH_FRENCH
    )
    (warning,) = result["warnings"]
    assert "trained on 7 of these rows" in warning in terminal
    expect(page.get_by_role("note")).to_have_text(warning)
    expect(page.locator(".glossary dt")).to_contain_text(["Pearson", "DeltaAvg", "A pass"])
    expect(page.get_by_text(f"{result['passes']['share']:.0%} of the rows pass")).to_be_visible()
    last = result["scores"][-1]["rmse"]
    assert f"{last['high']:.3f}]" in printed(page)


def test_a_comparison_says_what_is_missing_and_what_was_not_checked(run, page, tmp_path):
    for name, variable, count in ("new", "%2$d", 8), ("old", "%3$d", 7):
        rows = [
            {"source": f"Wait %2$d days {at}", "translation": f"انتظر {variable} أيام {at}"}
            for at in range(count)
        ]
        write_rows(tmp_path / f"{name}.jsonl", rows)
    terminal, result = run("compare", "new.jsonl", "old.jsonl", "--source-lang", "en", "--target-lang", "ar")
    missing, unchecked = result["warnings"]
    assert "old has no translation for 1 segment." in missing in terminal
    assert "Only rules were checked" in unchecked in terminal
    expect(page.get_by_role("note")).to_have_text([missing, unchecked])
    expect(page.locator(".glossary dt")).to_contain_text(["Review", "Ties"])
    assert "%3$d" in as_seen(page.locator(".gaps [dir=rtl]", has_text="%3$d").first)
