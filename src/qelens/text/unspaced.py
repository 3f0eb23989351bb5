"""What the languages that have no spaces between words share."""

from collections.abc import Callable

SCRIPTS = {"km": "Khmer", "lo": "Lao", "my": "Myanmar", "th": "Thai"}
LANGUAGES = frozenset(SCRIPTS)
# These scripts mark an accelerator key inside a word, as alphabets do.
ACCELERATOR = r"(?<=[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}])[&_~]"


def compound_cuts(word: str, is_word: Callable[[str], bool], shortest: int = 1) -> list[int]:
    """Where a long word divides into shorter ones, as 用户名 does into 用户 and 名."""
    if len(word) < 3:
        return []
    places = range(shortest, len(word) - shortest + 1)
    candidates = [cut for cut in places if is_word(word[:cut]) and is_word(word[cut:])]
    if not candidates:
        return []
    cut = min(candidates, key=lambda cut: (abs(2 * cut - len(word)), -cut))
    before, after = (compound_cuts(part, is_word, shortest) for part in (word[:cut], word[cut:]))
    return [*before, cut, *(cut + inner for inner in after)]
