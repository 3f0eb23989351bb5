"""Mining and scoring with trained models, for which small scripted ones stand in."""

import re

import pytest

from qelens import Scorer
from qelens.errors import ModelError
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.mining.build import build_graph
from qelens.records import Segment, Span, Term
from qelens.settings import Settings
from qelens.term_models.recogniser import Mention

PAIR = ("zh", "en")
NOUNS = {"基站": "base station", "天线": "antenna", "电缆": "cable"}
VERBS = {"检查": "Check", "更换": "Replace", "安装": "Install", "清洁": "Clean", "移动": "Move"}
MEMORY = [
    Segment(f"{zh_verb}{zh}。", f"{en_verb} the {en}.")
    for zh, en in NOUNS.items()
    for zh_verb, en_verb in VERBS.items()
]
TYPES = {"基站": "site", "天线": "part", "馈线": "part", "base station": "site"}


class ScriptedRecogniser:
    def __init__(self, directory):
        self.language, self.fingerprint = directory.name, f"ner-{directory.name}"

    def find(self, analysis):
        found = re.finditer("|".join(TYPES), analysis.text)
        return [Mention(Span.of(analysis.text, *match.span()), TYPES[match[0]], 1.0) for match in found]


@pytest.fixture
def asked(monkeypatch):
    terms = []

    class ScriptedAligner:
        languages, fingerprint = PAIR, "scripted"

        def __init__(self, directory):
            pass

        def align(self, source, spans, translation):
            terms.extend(span.text for span in spans)
            match = re.search("feeder line", translation.text)
            return [match and Span.of(translation.text, *match.span())] * len(spans)

    monkeypatch.setattr("qelens.mining.neural.EntityAligner", ScriptedAligner)
    monkeypatch.setattr("qelens.mining.neural.Recogniser", ScriptedRecogniser)
    monkeypatch.setattr("qelens.term_models.recogniser.Recogniser", ScriptedRecogniser)
    return terms


def mined(folder, *languages, memory=MEMORY, **options):
    ner = [folder / language for language in languages]
    report = build_graph(memory, folder / "g.db", PAIR, fast=True, ner=ner, **options)
    with Graph(folder / "g.db") as graph:
        terms = {(t.source, t.target, t.type, t.count) for t in Terminology(graph, PAIR).terms()}
    return terms, report.build.models


def test_only_recognised_terms_are_mined_and_they_keep_their_types(asked, tmp_path):
    assert mined(tmp_path, "zh")[0] == {("基站", "base station", "site", 5), ("天线", "antenna", "part", 5)}


def test_a_target_recogniser_keeps_only_the_translations_that_it_finds(asked, tmp_path):
    assert mined(tmp_path, "zh", "en")[0] == {("基站", "base station", "site", 5)}


@pytest.mark.parametrize("rare", [[], [Segment("馈线坏了。", "A feeder line seems broken.")]])
def test_the_aligner_translates_only_rare_terms_and_the_graph_names_its_models(asked, tmp_path, rare):
    terms, models = mined(tmp_path, "zh", memory=MEMORY + rare, aligner=tmp_path)
    common = {("基站", "base station", "site", 5), ("天线", "antenna", "part", 5)}
    assert terms == common | {("馈线", "feeder line", "part", 1) for _ in rare}
    assert asked == ["馈线"] * len(rare)
    assert (models["aligner"], models["zh recogniser"]) == ("scripted", "ner-zh")


def test_one_stray_translation_of_a_recognised_term_is_not_admitted(asked, tmp_path):
    terms, _ = mined(tmp_path, "zh", memory=[*MEMORY, Segment("请检查天线。", "Please check the pole.")])
    assert {target for source, target, *_ in terms if source == "天线"} == {"antenna"}


def test_a_recogniser_of_another_language_is_refused(asked, tmp_path):
    with pytest.raises(ModelError, match="finds terms in de"):
        mined(tmp_path, "de")


def test_recognised_types_take_their_weights_and_unknown_terms_are_named(asked, tmp_path):
    with Graph(tmp_path / "g.db", create=True) as graph:
        Terminology(graph, PAIR, create=True).import_terms(
            [Term("基站", "base station"), Term("电缆", "cable")]
        )
    settings = Settings(type_weights={"site": 3})
    scorer = Scorer(graph=tmp_path / "g.db", ner=tmp_path / "zh", fast=True, settings=settings)
    estimate = scorer.score("基站、电缆和天线", "base station, rope and antenna")
    assert estimate.term_score == 75
    assert [(f.source.text, f.type) for f in estimate.findings if f.kind == "out_of_kg"] == [("天线", "part")]
