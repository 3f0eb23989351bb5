from qelens.files.aligned_terms import AlignedTerm
from qelens.records import Span
from qelens.term_models.entity_aligner import EntityAligner
from qelens.text.analysis import analyser_for
from qelens.training.term_models.aligner import train_aligner


def span(text, part):
    return Span.of(text, text.index(part), text.index(part) + len(part)) if part else None


def example(source, term, translation, rendering):
    return AlignedTerm(source, span(source, term), translation, span(translation, rendering))


chinese = analyser_for("zh").analyse
EXAMPLES = [
    example("基站和", "基站", "base station and antenna", "base station"),
    example("和天线", "天线", "the antenna and base", "antenna"),
    example("电缆和", "电缆", "check the router and", None),
]


def test_a_reloaded_aligner_marks_the_translation_or_none(training, tmp_path, tiny_xlmr):
    options = training(encoder=str(tiny_xlmr), trained_layers=1, epochs=40)
    assert max(train_aligner(EXAMPLES, EXAMPLES, ("zh", "en"), tmp_path / "m", options)) == 100
    aligner, analyse = EntityAligner(tmp_path / "m"), analyser_for("en").analyse
    assert aligner.languages == ("zh", "en")
    for item in EXAMPLES:
        assert aligner.align(chinese(item.source), [item.term], analyse(item.translation)) == [item.rendering]
    assert aligner.align(chinese("基站"), [Span(0, 2, "基站")], analyse(" ")) == [None]


def test_it_starts_from_the_encoders_links(training, tmp_path, tiny_xlmr):
    options = training(encoder=str(tiny_xlmr), trained_layers=0, epochs=1)
    train_aligner(EXAMPLES, EXAMPLES, ("zh", "en"), tmp_path / "m", options)
    source, translation = chinese("狗 追 猫"), analyser_for("en").analyse("dog chases cat")
    assert (
        EntityAligner(tmp_path / "m").align(source, [span(source.text, "猫")], translation)[0].text == "cat"
    )
