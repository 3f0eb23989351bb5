import pytest

from qelens.errors import InputError, UsageError
from qelens.training.labels import assign_folds, hter, training_split
from tests.labelled_rows import as_segments, make_rows


@pytest.mark.parametrize(
    ("translation", "postedit", "language", "expected"),
    [
        ("The cat sat.", "the cat sat .", "en", 0),
        ("The dog sat.", "The cat sat.", "en", 1 / 4),
        ("sat down the old cat", "the old cat sat down", "en", 1 / 5),
        ("one two three four", "five", "en", 1),
        ("Press %s now", "Press %d now", "en", 1 / 3),
        ("我们喜欢苹果。", "我们喜欢香蕉。", "zh", 1 / 4),
    ],
)
def test_hter(translation, postedit, language, expected):
    assert hter([translation], [postedit], language) == pytest.approx([expected])


def test_a_postedit_column_gives_hter():
    rows = [row | {"Post-Edit": row.pop("postedit")} for row in make_rows(100)]
    train, _ = training_split(as_segments(rows), "postedit", None, "fr")
    assert train.kind == "hter"
    assert train.values == pytest.approx([segment.fields["hter"] for segment in train.segments])


def test_no_source_is_on_both_sides_of_the_split():
    train, dev = training_split(as_segments(make_rows(400)), "hter", None, "fr")
    assert 40 <= len(dev) == 400 - len(train) < 50
    assert not {row.source for row in train.segments} & {row.source for row in dev.segments}


def test_documents_are_held_out_whole():
    rows = [row | {"doc": number // 10} for number, row in enumerate(make_rows(200))]
    train, dev = training_split(as_segments(rows), "hter", None, "fr")
    assert not {row.fields["doc"] for row in train.segments} & {row.fields["doc"] for row in dev.segments}


def test_given_development_rows_are_used_as_they_are():
    given = as_segments(make_rows(30, seed=1))
    train, dev = training_split(as_segments(make_rows(100)), "da", None, "fr", given)
    assert (len(train), dev.segments) == (100, given)


def test_translations_of_one_source_share_a_fold():
    segments = as_segments(make_rows(300))
    folds = assign_folds(segments, 4)
    assert set(folds) == {0, 1, 2, 3}
    assert len({(s.source, fold) for s, fold in zip(segments, folds, strict=True)}) == len(
        {s.source for s in segments}
    )


@pytest.mark.parametrize(
    ("count", "change", "column", "message"),
    [
        (99, {}, "hter", "has 99 rows, and training needs 100"),
        (100, {"postedit": " "}, "postedit", "rows.jsonl:1: 'postedit' is missing"),
        (100, {"postedit": "x " * 2501}, "postedit", "rows.jsonl:1: HTER is computed on up to 5,000"),
        (100, {"source": "x" * 50_001}, "hter", "rows.jsonl:1: is longer than 50,000"),
        (100, {"source": "always the same"}, "hter", "the 0 training rows do not differ"),
    ],
)
def test_refusals(count, change, column, message):
    with pytest.raises(InputError, match=message):
        training_split(as_segments([row | change for row in make_rows(count)]), column, None, "fr")


def test_postedits_cannot_be_another_kind_of_label():
    with pytest.raises(UsageError, match="Post-edits give HTER"):
        training_split(as_segments(make_rows(100)), "postedit", "da", "fr")
