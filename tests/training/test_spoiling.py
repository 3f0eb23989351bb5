import pytest

from qelens.models.encoder_store import load_encoder
from qelens.training.estimator.examples import link_rows
from qelens.training.estimator.rows import Row
from qelens.training.estimator.spoiling import Spoiler, turned_round
from tests.tiny_encoder import WORDS

ENGLISH = {words[-2]: words[0] for words in WORDS}
SHOWN = Row(source="Bär frisst Fisch", translation="bear eats fish", languages=("de", "en"))
SOUND = Row(source="Hund jagt 12 Katze", translation="dog chases 12 cat", languages=("de", "en"), quality=1.0)


def texts(text, spans):
    return [text[start:end].strip() for start, end in spans or ()]


@pytest.fixture(scope="module")
def spoiled():
    links = link_rows(load_encoder(), [SHOWN, SOUND])
    spoilers = [Spoiler(seed) for seed in range(15)]
    for spoiler in spoilers:
        spoiler.spoil(SHOWN, links[0], 0)
    return [spoiler.spoil(SOUND, links[1], 10) for spoiler in spoilers]


def test_labels_mark_exactly_what_was_dropped_or_added(spoiled):
    copies = [copy for row in spoiled for copy in row.spoiled if copy.quality is None]
    assert all(copy.translation != SOUND.translation for copy in copies)
    assert any(copy.omitted for copy in copies) and any(copy.added for copy in copies)
    for copy in copies:
        if copy.omitted is not None:
            gone = [word for word in ("Hund", "jagt", "Katze") if ENGLISH[word] not in copy.translation]
            assert texts(copy.source, copy.omitted) == gone
        if copy.added is not None:
            new = [word for word in copy.translation.split() if word not in SOUND.translation]
            assert " ".join(texts(copy.translation, copy.added)).split() == new


def test_a_drop_turned_round_is_an_addition(spoiled):
    turned = [copy for row in spoiled for other in turned_round(row) for copy in other.spoiled]
    dropped_cat = next(copy for copy in turned if copy.source == "dog chases 12")
    assert dropped_cat.languages == ("en", "de")
    assert (dropped_cat.omitted, texts(dropped_cat.translation, dropped_cat.added)) == ([], ["Katze"])


def test_a_fragment_is_a_phrase_with_its_own_translation():
    (links,) = link_rows(load_encoder(), [SHOWN])
    for seed in range(10):
        fragment = Spoiler(seed).fragment(SHOWN, links)
        english = {word.lower(): translation for word, translation in ENGLISH.items()}
        assert [
            english[word] for word in fragment.source.lower().split()
        ] == fragment.translation.lower().split()


def test_a_translation_with_no_content_words_is_neither_spoiled_nor_borrowed_from():
    bare = Row(source="Und das?", translation="And this?", languages=("de", "en"))
    spoiler, links = Spoiler(), link_rows(load_encoder(), [bare, SOUND])
    assert spoiler.spoil(bare, links[0], 10).spoiled == []
    assert not any("this" in copy.translation for copy in spoiler.spoil(SOUND, links[1], 10).spoiled)
