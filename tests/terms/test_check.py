import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens import Scorer, Settings, Term
from qelens.graph.renderings import RenderingFinder
from qelens.graph.rows import Edge
from qelens.graph.store import Graph
from qelens.graph.terminology import Terminology
from qelens.text.analysis import analyser_for


def findings(languages, glossary, source, translation):
    """Aligned terms and term alarms, each as `kind source text>translation text`."""
    terms = [row if isinstance(row, Term) else Term(*row.split("=")) for row in glossary]
    estimate = Scorer(*languages.split(), glossary=terms, fast=True).score(source, translation)
    return [
        f"{f.kind} {f.source.text if f.source else ''}>{f.translation.text if f.translation else ''}"
        for f in estimate.findings
        if f.kind == "aligned" or (f.is_alarm and f.kind in ("misaligned", "forbidden", "added"))
    ]


@pytest.mark.parametrize(
    ("languages", "term", "source", "translation", "found"),
    [
        ("en es", "valve=válvula", "Shut the valves.", "Cierre las válvulas.", "valves>válvulas"),
        (
            "en pl",
            "red wire=czerwony przewód",
            "Cut the red wire.",
            "Nie tnij czerwonego przewodu.",
            "red wire>czerwonego przewodu",
        ),
        ("en cs", "file=soubor", "In the file.", "V souboru.", "file>souboru"),
        ("en tr", "file=dosya", "In the files.", "Dosyalarda.", "files>Dosyalarda"),
        ("en hu", "folder=mappa", "In the folder.", "A mappában.", "folder>mappában"),
        ("en ar", "file=ملف", "Save to the file.", "احفظ بالملف.", "file>بالملف"),
        ("en ar", "background=خلفية", "For a background.", "لخلفية.", "background>لخلفية"),
        ("en he", "file=קובץ", "Open the file.", "פתח את הקובץ.", "file>הקובץ"),
        ("en hi", "file=फ़ाइल", "Save the files.", "फ़ाइलों को सहेजें।", "files>फ़ाइलों"),
        ("en ko", "server=서버", "On the server.", "서버에서.", "server>서버에서"),
        ("ko en", "경로=path", "경로를 입력하십시오.", "Enter the path.", "경로를>path"),
        ("en ja", "server=サーバー", "Stop the server.", "サーバを停止します。", "server>サーバ"),
        ("ja en", "読み込み=loading", "読み込みを中止します。", "Loading stops.", "読み込み>Loading"),
        ("th en", "ไฟล์=file", "บันทึกไฟล์นี้", "Save this file", "ไฟล์>file"),
        ("zh-TW en", "软件=software", "請更新軟件。", "Update the software.", "軟件>software"),
        ("en zh", "user=用户", "Enter the user.", "输入用户名。", "user>用户"),
        ("en fr", "user=utilisateur", "Ask the user.", "Demandez à l’utilisateur.", "user>utilisateur"),
        ("en fr", "task list=liste de tâches", "Task list", "Liste des tâches", "Task list>Liste des tâches"),
        ("en it", "user=utente", "The user's name.", "Il nome dell'utente.", "user>utente"),
        ("en nl", "battery=batterij", "The battery level.", "Het batterijniveau.", "battery>batterij"),
        ("en sv", "network=nätverk", "A network card.", "Ett nätverkskort.", "network>nätverks"),
        ("de en", "Protokoll=log", "Das Aufgabenprotokoll.", "The task log.", "protokoll>log"),
        ("en de", "create=anlegen", "Create a view.", "Legen Sie eine Sicht an.", "Create>Legen"),
        ("en ru", "edit=редактировать", "To edit it.", "Чтобы отредактировать.", "edit>отредактировать"),
        ("de en", "Dateiname=file name", "Der Dateiname.", "The filename.", "Dateiname>filename"),
        (
            "en de",
            "base station=Basisstation",
            "A <b>base</b> station.",
            "Eine <b>Basisstation</b>.",
            "base</b> station>Basisstation",
        ),
        ("en yo", "house=ilé", "The house.", "Ilé náà.", "house>Ilé"),
    ],
)
def test_a_term_is_found_in_the_forms_that_a_language_gives_it(languages, term, source, translation, found):
    assert findings(languages, [term], source, translation) == [f"aligned {found}"]


@pytest.mark.parametrize(
    ("languages", "term", "source", "translation"),
    [
        ("en de", "printer=Drucker", "The printer.", "Der Druck."),
        ("en de", "type=Art", "The type.", "Der Artikel."),
        ("en de", "port=Port", "The port.", "Der Transport."),
        ("fr en", "table=table", "La table.", "The timetable."),
        ("en ja", "port=ポート", "The port.", "レポート。"),
        ("en zh", "user=用户", "The user.", "使用户外天线。"),
        ("en ru", "block=блокировать", "Block it.", "Разблокировать."),
        ("en fr", "type B=type B", "Use type B.", "Utilisez le type A."),
        ("de en", "flüchtig=non-volatile", "Es ist flüchtig.", "It is volatile."),
    ],
)
def test_a_word_that_only_looks_like_the_term_is_no_match(languages, term, source, translation):
    assert [found.split()[0] for found in findings(languages, [term], source, translation)] == ["misaligned"]


@pytest.mark.parametrize(
    ("languages", "term", "source", "translation"),
    [
        ("en de", "connection=Verbindung", "Connect it.", "Schließen Sie es an."),
        ("en de", "IT=EDV", "Try it.", "Versuchen Sie es."),
        ("de en", "Hand=hand", "Der Handschuh.", "The glove."),
        ("zh en", "数据=data", "打开数据库。", "Open the database."),
        ("en de", "name=Name", "Set user_name_field.", "Setzen Sie user_name_field."),
        ("ja en", "ポート=port", "レポートです。", "It is a summary."),
    ],
)
def test_a_source_word_that_is_not_the_term_raises_no_alarm(languages, term, source, translation):
    assert not [
        found for found in findings(languages, [term], source, translation) if not found.startswith("aligned")
    ]


def test_each_occurrence_gets_its_own_rendering():
    glossary = ["valve=Ventil", "valve=Klappe=forbidden"]
    found = findings("en de", glossary, "A valve and two valves.", "Ein Ventil und zwei Klappen.")
    assert found == ["aligned valve>Ventil", "forbidden valves>Klappen"]


def test_a_banned_word_is_fine_inside_the_right_one_or_for_another_term():
    banned = "valve=Klappe=forbidden"
    assert findings("en de", ["valve=Drosselklappe", banned], "The valve.", "Die Drosselklappe.") == [
        "aligned valve>Drosselklappe"
    ]
    found = findings(
        "en de", ["valve=Ventil", banned, "flap=Klappe"], "Valve and flap.", "Ventil und Klappe."
    )
    assert found == ["aligned Valve>Ventil", "aligned flap>Klappe"]


def test_a_ban_with_no_source_holds_everywhere():
    assert findings("en de", ["=Handy=forbidden"], "Call me.", "Ruf mein Handy an.") == ["forbidden >Handy"]


def test_a_case_sensitive_translation_must_keep_its_case():
    glossary = [Term("END", "ENDE", case_sensitive=True)]
    assert findings("en de", glossary, "Press END.", "Drücken Sie Ende.") == ["misaligned END>Ende"]


def test_a_glossary_word_that_may_render_another_word_is_no_addition():
    assert findings("en de", ["create=erstellen"], "Generate a report.", "Bericht erstellen.") == []
    assert findings("en de", ["pump=Pumpe"], "Check the hose.", "Schlauch und Pumpe prüfen.") == [
        "added >Pumpe"
    ]


def test_the_term_score_is_equation_1():
    glossary = [Term("valve", "Ventil", type="part"), Term("pump", "Pumpe")]

    def score(**settings):
        scorer = Scorer("en", "de", glossary=glossary, fast=True, settings=Settings(**settings))
        return scorer.score(
            "The valve, the pump and the hose.", "Das Ventil, der Motor und der Schlauch."
        ).term_score

    assert score() == 50
    assert score(type_weights={"part": 3}) == 75
    assert score(type_weights={"part": 3}, out_of_kg_penalty=1) == 50
    assert score(out_of_kg_penalty=2) == 0


words = st.sampled_from(
    ["valve", "valves", "pump", "fuel", "Ventil", "Klappe", "Pumpe", "🙂", "%s", "<b>", ",", "-"]
)


@pytest.fixture(scope="module")
def scorer():
    rows = ["valve=Ventil", "valve=Klappe=forbidden", "pump=Pumpe", "fuel pump=Kraftstoffpumpe"]
    return Scorer("en", "de", glossary=[Term(*row.split("=")) for row in rows], fast=True)


@given(
    source=st.lists(words, min_size=1).map(" ".join), translation=st.lists(words, min_size=1).map(" ".join)
)
def test_spans_are_true_and_the_score_follows_from_the_findings(scorer, source, translation):
    estimate = scorer.score(source, translation)
    for finding in estimate.findings:
        for span, text in ((finding.source, source), (finding.translation, translation)):
            assert span is None or text[span.start : span.end] == span.text
    right = [f.source for f in estimate.findings if f.kind == "aligned"]
    wrong = [f.source for f in estimate.alarms if f.kind in ("misaligned", "forbidden")]
    assert len(set(right + wrong)) == len(right + wrong)
    assert estimate.term_score == (round(100 * len(right) / len(right + wrong), 2) if right + wrong else None)


def test_a_term_that_recurs_is_searched_for_once(monkeypatch):
    searches = []
    monkeypatch.setattr(
        RenderingFinder, "_word_by_word", lambda finder, wanted: searches.append(wanted) or []
    )
    found = findings("en de", ["fuel pump=Förderanlage"], "fuel pump, " * 50, "Motor")
    assert (len(found), len(searches)) == (50, 1)


def test_a_term_in_a_name_that_is_kept_whole_raises_no_alarm():
    scorer = Scorer("en", "fr", glossary=[Term("storage", "stockage")], fast=True)
    source = "Copy the files to the app-storage folder."
    assert scorer.score(source, "Copiez les fichiers dans le dossier app-storage.").alarms == []
    [alarm] = scorer.score(source, "Copiez les fichiers dans le dossier app-mémoire.").alarms
    assert alarm.source.text == "storage"


def test_of_two_mined_translations_in_a_text_the_commoner_is_marked():
    english, german = analyser_for("en"), analyser_for("de")
    rows = [("lower", "untere", 1, 40), ("lower", "kleiner", 2, 6), ("smaller", "kleiner", 1, 30)]
    edges = [
        Edge(
            Term(source, target, origin="mined", rank=rank, count=count),
            english.key(source),
            german.key(target),
        )
        for source, target, rank, count in rows
    ]
    graph = Graph(None)
    Terminology(graph, ("en", "de"), create=True).replace_mined(edges, [], None)
    estimate = Scorer(graph=graph, fast=True).score(
        "It is smaller than the lower one.", "Es ist kleiner als das untere."
    )
    marks = [(each.source.text, each.translation.text) for each in estimate.findings]
    assert marks == [("smaller", "kleiner"), ("lower", "untere")]
