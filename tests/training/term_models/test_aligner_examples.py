from qelens.records import Span, Term
from qelens.training.term_models.aligner_examples import locate_terms, split_by_term, with_negatives

TERMS = [Term("基站", "base station"), Term("天线", "antenna")]


def test_a_term_is_located_only_where_there_is_no_doubt():
    pairs = [
        ("重启基站", "Restart the base stations"),
        ("重启基站吧", "Restart the site"),
        ("天线和天线", "antenna and antenna"),
    ]
    (example,) = locate_terms(pairs, TERMS, ("zh", "en"), 5)
    assert (example.term, example.rendering) == (Span(2, 4, "基站"), Span(12, 25, "base stations"))


def test_negatives_lack_the_translation_and_dev_shares_no_term():
    pairs = [(f"{term.source} {n}", f"the {term.target} {n}") for term in TERMS for n in range(30)]
    examples = locate_terms(pairs, TERMS, ("zh", "en"), 20)
    negatives = with_negatives(examples)[40:]
    assert len(examples) == 40 and len(negatives) >= 5
    target = {term.source: term.target for term in TERMS}
    assert all(n.rendering is None and target[n.term.text] not in n.translation for n in negatives)
    train, dev = ({example.term.text for example in part} for part in split_by_term(examples))
    assert len(train) == len(dev) == 1 and train != dev
