"""A training row of the estimator: a pair, and whatever is known about it."""

from msgspec import Struct

from qelens.records import Languages

Offsets = tuple[int, int]


class Row(Struct, frozen=True, kw_only=True):
    """A label that is None is unknown, and adds nothing to the loss. Scores run from 0 to 1."""

    source: str
    translation: str
    languages: Languages
    quality: float | None = None
    effort: float | None = None
    critical: bool | None = None
    # The share of raters who found a major error, and whether a planted edit says something else.
    major: float | None = None
    flipped: bool | None = None
    # Parts of the translation that a post-editor changed, and parts that are errors.
    edited: list[Offsets] | None = None
    wrong: list[Offsets] | None = None
    # Major errors, once for each rater who marked them.
    serious: list[Offsets] | None = None
    raters: int = 1
    # The words of the source that a planted edit goes against.
    contradicted: list[Offsets] | None = None
    # Parts of the source and of the translation that have no counterpart on the other side.
    omitted: list[Offsets] | None = None
    added: list[Offsets] | None = None
    # Copies of this row with an error planted in each. They must score lower than it.
    spoiled: "list[Row]" = []

    @property
    def is_passable(self) -> bool:
        """A row that is only known not to be critical is poor, but Czech and Japanese have no better."""
        return self.critical is False and self.languages[1] in ("cs", "ja")
