import pytest

from tests.checks.rule_helpers import alarms

SOURCE = "We will send the invoice to your office as soon as the goods have left the warehouse."


@pytest.mark.parametrize(
    ("language", "translation", "last"),
    [
        (
            "fr",
            "Nous enverrons la facture à votre bureau dès que les marchandises auront quitté l'entr",
            "entr",
        ),
        ("es", "Enviaremos la factura a su oficina en cuanto la mercancía salga del", "del"),
        ("ru", "Мы отправим счёт в ваш офис,", ","),
        ("zh", "货物离开仓库后，我们会将", "将"),
        ("ja", "商品が倉庫を出たらすぐに、請求書をオフィスに送", "送"),
        ("tr", "Mallar depodan çıkar çıkmaz", "çıkmaz"),
    ],
)
def test_a_translation_that_stops_early(language, translation, last):
    [(rest, word)] = alarms("cut_off", f"en {language}", SOURCE, translation)
    assert SOURCE.endswith(rest)
    assert word == last


@pytest.mark.parametrize(
    ("language", "translation"),
    [
        ("de", "Wir senden die Rechnung an Ihr Büro, sobald die Ware das Lager verlassen hat"),
        ("zh", "货物出库后我们会立即把发票寄到您的办公室"),
        ("th", "เราจะส่งใบแจ้งหนี้ไปยังสำนักงานของคุณทันทีที่สินค้าออกจากคลัง"),
        ("it", "Fattura in arrivo."),
    ],
)
def test_a_lost_full_stop_or_a_short_sentence_is_not_cut_off(language, translation):
    assert alarms("cut_off", f"en {language}", SOURCE, translation) == []
