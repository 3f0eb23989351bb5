import pytest

from qelens import Scorer
from tests.checks.rule_helpers import findings

SOURCE = "Open the window and wait."


def found(language, translation, source=SOURCE):
    return [
        (each.severity, each.translation.text)
        for each in findings("script", f"en {language}", source, translation)
    ]


@pytest.mark.parametrize(
    ("language", "translation", "expected"),
    [
        ("fr", "Ouvrez la 窗口 et attendez.", ("major", "窗口")),
        ("ja", "ウィンドウを открыть して待ちます。", ("major", "открыть")),
        ("ko", "窗口를 열고 기다리세요.", ("major", "窗口")),
        ("hi", "खिड़की खोलें और انتظار करें।", ("major", "انتظار")),
        ("zh", "打开ウィンドウ并等待一段时间。", ("major", "ウィンドウ")),
        ("hi", "विindow खोलें और प्रतीक्षा करें।", ("major", "indow")),
        ("ja", "ウィンdowを開いて待ちます。", ("major", "dow")),
        ("pl", "Otwórz оkno i czekaj.", ("minor", "о")),
        ("ru", "Oткройте окно и ждите.", ("minor", "Oткройте")),
        ("zh", "Откройте окно.", ("critical", "Откройте окно")),
        ("sr-Latn", "Отворите прозор.", ("critical", "Отворите прозор")),
        ("uz-Latn", "Ойнани очинг.", ("critical", "Ойнани очинг")),
        ("sr-Cyrl", "Otvorite prozor.", ("critical", "Otvorite prozor.")),
        ("ja", "打开视窗并等待。", ("major", "开视")),
        ("zh-TW", "打开视窗并等待。", ("major", "开视")),
        ("zh-HK", "關闭視窗並繼續等待。", ("minor", "闭")),
        ("zh", "開啟視窗並等待。", ("major", "開啟視窗並")),
        ("de-CH", "Fenster öffnen und draußen warten.", ("minor", "ß")),
    ],
)
def test_the_wrong_script(language, translation, expected):
    assert found(language, translation) == [expected]


@pytest.mark.parametrize(
    ("language", "translation"),
    [
        ("sr", "Otvorite prozor i sačekajte."),
        ("sr-RS", "Отворите прозор и сачекајте."),
        ("sr-Cyrl", "Open"),
        ("ja", "国際会議の資料を開く。"),
        ("zh", "打开window并等待。"),
        ("zh", "打开 Oʻpen 并等待。"),
        ("kk", "Terezeni aşyñyz."),
        ("pa", "ونڈو کھولو"),
        ("ko", "창(窓口)을 여세요."),
        ("de", "Öffnen Sie das 5 μm große Fenster."),
        ("ru", "Откройте окно Windows и PDF-файл."),
        ("zh-TW", "皇后在台北開啟視窗。"),
        ("zh", "乾隆打开了窗口。"),
        ("de", "Draußen warten."),
    ],
)
def test_what_a_language_may_write(language, translation):
    assert found(language, translation) == []


def test_the_source_may_bring_a_script_or_name_a_language():
    assert found("de", "Tippen Sie 東京 ein.", "Type 東京 here.") == []
    assert found("de", "Ελληνικά", "Greek") == []


@pytest.mark.parametrize(
    ("languages", "source", "translation"),
    [
        ("en acm", "The file could not be saved, try again", "ما كدرنا نحفظ الملف، حاول مرة لخ"),
        ("ar acm", "لم نتمكن من حفظ الملف", "ما كدرنا نحفظ الملف"),
        ("en blk", "The file could not be saved", "ဖုဲင်ယိုနဝ်ꩻ သိမ်ꩻလꩻတဝ်းဒျာႏ"),
        ("my blk", "ဖိုင်ကို သိမ်း၍ မရပါ", "ဖုဲင်ယိုနဝ်ꩻ သိမ်ꩻလꩻတဝ်းဒျာႏ"),
        ("en hif", "The file could not be saved", "Ii file ke nai bachae sakaa hae"),
        ("en nan", "The file could not be saved", "無法度儲存檔案"),
    ],
)
def test_a_small_language_is_not_taken_for_one_in_latin_letters(languages, source, translation):
    assert Scorer(*languages.split(), fast=True).score(source, translation).alarms == []
