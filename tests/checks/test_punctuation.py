import pytest

from tests.checks.rule_helpers import alarms, findings


@pytest.mark.parametrize(
    ("languages", "source", "translation", "expected"),
    [
        ("en it", "Discard the draft?", "Scartare la bozza.", ("?", ".")),
        ("en ar", "Discard the draft?", "تجاهل المسودة", ("?", None)),
        ("en zh", "The draft is gone.", "草稿已删除？", (".", "？")),
        ("en el", "Discard the draft?", "Απόρριψη προχείρου.", ("?", ".")),
        ("en hi", "The draft has been saved.", "ड्राफ़्ट सहेजा गया", (".", None)),
        ("en pl", "Draft saved.", "Zapisano szkic", (".", None)),
        ("en ru", "Recipient:", "Получатель", (":", None)),
        ("en sv", "Recipient:", "Mottagare.", (":", ".")),
        ("en ko", "Loading…", "불러오는 중", ("…", None)),
        ("en es", "Well done!", "Bien hecho!", (None, "!")),
        ("en es", "Ready? Shall we go?", "¿Listo? Vamos?", (None, "?")),
        ("en de", "Size (in cm)", "Größe (in cm", (None, "(")),
        ("en fr", "Size [cm]", "Taille [cm)", (None, ")")),
        ("en ja", "Press “Stop” now", "「停止を押します", (None, "「")),
        ("en cs", "Press “Stop” now", "Stiskněte „Stop", (None, "„")),
        ("en ru", 'Open "%s" now', 'Откройте "%s', (None, '"')),
        ("en de", 'Open "%s" now', 'Jetzt %s" öffnen', (None, '"')),
    ],
)
def test_a_slip_in_punctuation(languages, source, translation, expected):
    assert alarms("punctuation", languages, source, translation) == [expected]


@pytest.mark.parametrize(
    ("languages", "source", "translation"),
    [
        ("en el", "Discard the draft?", "Απόρριψη προχείρου;"),
        ("en fr", "Discard the draft?", "Supprimer le brouillon\u202f?"),
        ("en es", "If not, shall we go?", "Si no, ¿nos vamos?"),
        ("en fa", "Discard the draft?", "پیش‌نویس حذف شود؟"),
        ("en hy", "Discard the draft?", "Ջնջե՞լ սևագիրը։"),
        ("en ja", "Discard the draft?", "下書きを破棄しますか。"),
        ("en th", "Do you want to discard the draft?", "ต้องการทิ้งฉบับร่างหรือไม่"),
        ("en th", "The draft has been saved.", "บันทึกฉบับร่างแล้ว"),
        ("en hi", "The draft has been saved.", "ड्राफ़्ट सहेजा गया।"),
        ("en am", "The draft has been saved.", "ረቂቁ ተቀምጧል።"),
        ("en zh", "Loading...", "正在加载……"),
        ("en de", 'Then she said "stop."', "Dann sagte sie „Halt“."),
        ("en de", "Maps, charts, plans, etc.", "Karten, Pläne und mehr"),
        ("en de", "Oct.", "Okt"),
        ("en it", "Speed max.", "Velocità massima"),
        ("en ja", "Do as follows:", "次のようにします。"),
        ("en zh", "Size (in cm)", "大小（厘米)"),
        ("en de", "First, open it", "a) Öffnen"),
        ("en de", "a 27-inch screen", 'ein 27"-Bildschirm'),
        ("en he", "Email", 'דוא"ל'),
        ("en de", "(continued", "(Fortsetzung"),
    ],
)
def test_each_language_has_its_own_marks(languages, source, translation):
    assert alarms("punctuation", languages, source, translation) == []


def test_the_french_space_is_a_remark_and_not_asked_of_canada():
    assert [found.severity for found in findings("punctuation", "en fr", "Sure?", "Vraiment?")] == ["info"]
    assert findings("punctuation", "en fr-CA", "Sure?", "Vraiment?") == []
