"""Which words count as a term, in the source and in the translation."""

import pytest

from qelens import Scorer, Term


def kinds(languages, term, source, translation):
    """The kinds of the aligned terms and of the term alarms."""
    terms = [term if isinstance(term, Term) else Term(*term.split("="))]
    estimate = Scorer(*languages.split(), glossary=terms, fast=True).score(source, translation)
    return [
        finding.kind
        for finding in estimate.findings
        if finding.kind == "aligned" or (finding.is_alarm and finding.kind in ("misaligned", "forbidden"))
    ]


@pytest.mark.parametrize(
    ("languages", "term", "source"),
    [
        ("de en", "Matrix=matrix", "Zwei Matrizen."),
        ("de en", "Matrize=die", "Zwei Matrizen."),
        ("de en", "Kaktus=cactus", "Zwei Kakteen."),
        ("de en", "Index=index", "Alle Indizes."),
        ("de en", "dünne Matrix=sparse matrix", "Es gibt hier wirklich nur sehr wenige dünne Matrizen."),
        ("en de", "axis=Achse", "Both axes."),
        ("en de", "leaf=Blatt", "The leaves."),
        ("he en", "סוללה=battery", "חבר לסוללה"),
        ("he en", "סוללה=battery", "תקלה שבסוללות"),
        ("he en", "סוללה=battery", "סוללת המחשב"),
        ("he en", "שרת=server", "שגיאה בשרת"),
        ("he en", "קונטיינר=container", "העבר לקונטיינר"),
        ("ar en", "بطارية=battery", "شاحن لبطارية"),
        ("ar en", "ملف=file", "احفظ كملف"),
        ("th en", "แฟ้ม=file", "ไม่สามารถเปิดแฟ้มนี้"),
        ("th en", "ออบเจกต์=object", "ชื่อของออบเจกต์นี้"),
        ("th en", "แพกเกจ=package", "เขียนทับแฟ้มของแพกเกจอื่น"),
        ("km en", "ឈ្មោះ=name", "ឯកសារដែលមានឈ្មោះ"),
        ("lo en", "ໄຟລ໌=file", "ບໍ່ສາມາດເປີດໄຟລ໌"),
        ("en de", "create=anlegen", "Creating a view"),
        ("en de", "settings=Optionsmenü", "One setting"),
        ("en nl", "battery=accu", "It is battery-powered."),
        ("en nl", "plug-in=invoegtoepassing", "A plug-in-based design."),
        ("de en", "Verzeichnis=directory", "Das Plug-in-Verzeichnis."),
        ("fr en", "enregistrer=save", "Enregistrez-le."),
    ],
)
def test_a_source_term_binds_in_any_form(languages, term, source):
    assert kinds(languages, term, source, term.split("=")[1]) == ["aligned"]
    assert kinds(languages, term, source, "Xyz.") == ["misaligned"]


@pytest.mark.parametrize(
    ("languages", "term", "source", "translation"),
    [
        ("en nl", "plug=stekker", "Install the plug-in.", "Installeer de invoegtoepassing."),
        ("en de", "add=hinzufügen", "Two add-ons.", "Zwei Erweiterungen."),
        ("en de", "volatile=flüchtig", "It is non-volatile.", "Es ist permanent."),
        ("de en", "Mail=post", "Die E-Mail.", "The email."),
        ("fr en", "feu=fire", "Le pare-feu.", "The firewall."),
        ("fr en", "tête=head", "Un en-tête.", "A header."),
        ("en de", "import=Import", "Important episodes", "Wichtige Folgen"),
        ("en de", "account=Konto", "Open accounting.", "Buchhaltung öffnen."),
        ("en fr", "format=format", "Clear formatting", "Effacer la mise en forme"),
        ("en de", "token=Token", "Detokenization and tokenizations", "Zerlegung"),
        ("th en", "ตา=eye", "แทรกตาราง", "Insert a table"),
        ("th en", "ชื่อ=name", "เชื่อมต่อ", "Connect"),
        ("th en", "ปิด=close", "เปิดแฟ้ม", "Open a file"),
        ("he en", "אלה=these", "זוז שמאלה", "Move left"),
        ("he en", "בחור=guy", "יש לבחור", "Choose"),
    ],
)
def test_another_word_does_not_bind(languages, term, source, translation):
    assert kinds(languages, term, source, translation) == []


@pytest.mark.parametrize(
    ("languages", "term", "translation", "kind"),
    [
        ("en th", "object=ออบเจกต์", "ชื่อของออบเจกต์นี้", "aligned"),
        ("en th", "disable=ปิดใช้งาน", "เปิดใช้งานแฟ้ม", "misaligned"),
        ("en km", "left=ឆ្វេង", "នៅខាងឆ្វេង", "aligned"),
        ("en de", "identifier=ID", "Alle Abteilungs-IDs", "aligned"),
        ("en de", "shared object=gemeinsam genutztes Objekt", "Das gemeinsam genutzte Objekt", "aligned"),
        ("en de", "create=erstellen", "Die Erstellung", "aligned"),
        ("en de", "format=Format", "Die Formatierung", "aligned"),
        ("en de", "port=Port", "Das Portal", "misaligned"),
        ("en de", "end date=Enddatum", "Die Enddatums", "aligned"),
        ("en de", "end date=Enddatum", "Das Endedatum", "misaligned"),
        ("en de", "colour=Farbe", "Die Farbverwaltung", "aligned"),
        ("en de", "user=Benutzer", "Der Endbenutzer", "aligned"),
        ("en de", "use=Brauch", "Der Verbrauch", "misaligned"),
        ("en ru", "open=открыть", "Не надо открывать", "aligned"),
        ("en ru", "delete=удалить", "Файл удаляется", "aligned"),
        ("en pl", "save=zapisać", "Nie zapisuj", "aligned"),
        ("en ru", "limit=предел", "Проверка предельной суммы", "aligned"),
        ("en ru", "price date=дата цены", "С датой цены", "aligned"),
        ("en ru", "price date=дата цены", "Дата расчета цены", "misaligned"),
    ],
)
def test_what_counts_as_the_translation(languages, term, translation, kind):
    assert kinds(languages, term, term.split("=")[0], translation) == [kind]


def test_an_adjective_inside_a_term_is_no_alarm():
    assert kinds("en ru", "price date=дата цены", "The price date", "Дата новой цены") == []


@pytest.mark.parametrize(
    ("language", "banned", "case_sensitive", "translation", "is_found"),
    [
        ("de", "Bremsbeläge", False, "Der Bremsbelag", True),
        ("de", "Bremsbelag", False, "Mit den Bremsbelägen", True),
        ("de", "Matrizen", False, "Die Matrix", True),
        ("de", "gespeicherte Prozeduren", False, "Ein Wort zur gespeicherten Prozedur", True),
        ("de", "genutztes Objekt", False, "Das genutzte Objekt", True),
        ("ru", "жёстких дисков", False, "Жесткий диск", True),
        ("fr", "réseaux locaux", False, "Le réseau local", True),
        ("he", "סוללות", False, "חבר לסוללה", True),
        ("de", "Erstellung", False, "Wir erstellen", False),
        ("de", "Suche", False, "Wir suchten", False),
        ("de", "Klappen", True, "Die Klappe", True),
        ("de", "Klappe", True, "Die Drosselklappe", True),
        ("fr", "piles", True, "Pile faible", True),
        ("fr", "pile", True, "La PILE", False),
        ("fr", "Iphone", True, "Un iPhone", False),
    ],
)
def test_a_ban_holds_for_every_inflection_and_no_other_word(
    language, banned, case_sensitive, translation, is_found
):
    ban = Term("thing", banned, "forbidden", case_sensitive)
    assert kinds(f"en {language}", ban, "The thing", translation) == ["forbidden"] * is_found


def test_a_name_of_several_words_may_have_to_stay():
    name = Term("Blue Desk", "", "do-not-translate")
    assert kinds("en de", name, "Open Blue Desk", "Blue Desk öffnen") == ["aligned"]


@pytest.mark.parametrize(
    ("languages", "term", "source", "translation"),
    [
        (
            "en de",
            "create=anlegen",
            "Create a view. Create a table.",
            "Legen Sie eine Sicht an. Tabelle anlegen.",
        ),
        ("en ru", "run=выполнить", "To run it, choose Run.", "Для выполнения выберите Выполнить."),
        ("en ru", "network=сеть", "The network has a network address.", "У сети есть сетевой адрес."),
    ],
)
def test_a_term_that_recurs_may_take_another_form_each_time(languages, term, source, translation):
    assert kinds(languages, term, source, translation) == ["aligned", "aligned"]


@pytest.mark.parametrize(
    ("languages", "term", "translation", "is_alarm"),
    [
        ("en de", "list view=Listensicht", "Listenansicht und grafische Sicht", True),
        ("en de", "list view=Listensicht", "Listen- und Detailsicht", False),
        ("en fr", "billing date=date de facturation", "date de calcul de facturation", True),
        ("en fr", "billing date=date de facturation", "date de livraison et de facturation", False),
        ("en fr", "billing date=date de facturation", "date prévue de facturation", False),
        ("en fr", "scheduling=planification", "déplanification", True),
    ],
)
def test_a_terms_words_do_not_count_where_they_make_another_term(languages, term, translation, is_alarm):
    assert ("misaligned" in kinds(languages, term, term.partition("=")[0], translation)) == is_alarm


def test_a_verb_form_binds_if_the_glossary_lists_it_beside_its_noun():
    glossary = [Term("process", "Vorgang"), Term("processing", "Verarbeitung")]
    estimate = Scorer("en", "de", glossary=glossary, fast=True).score(
        "central processing", "zentrale Bearbeitung"
    )
    assert [alarm.kind for alarm in estimate.alarms] == ["misaligned"]
