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
    ],
)
def test_what_counts_as_the_translation(languages, term, translation, kind):
    assert kinds(languages, term, term.split("=")[0], translation) == [kind]
