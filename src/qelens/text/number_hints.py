"""Number words that the Unicode CLDR lacks."""

from decimal import Decimal

# A value, then the starts of words that may stand for it. "$" ends a whole word; -1 is any negative.
# They only ever excuse a number, so a loose entry costs a rare miss and never a false alarm.
_IMPLYING = {
    "cs": """0.5 půl; 1 prv; 2 ob dv druh; 3 tři tře troj; 4 čtvr čtyř; 5 pět pát; 6 šest; 7 sedm týd;
        8 osm; 9 devát devít; 10 desát desít""",
    "de": r"""-1 unter negativ; 0 kein mitternacht; 0.5 halb hälfte \w*einhalb; 1.5 anderthalb;
        2 beide doppel verdoppel paar quadrat halb hälfte; 3 dritt; 4 quart; 6 halbjahr; 7 woche rund$;
        10 jahrzehnt; 12 dutzend mittag mitternacht; 15 viertel; 24 rund$ tag; 30 halb;
        50 halb hälfte; 90 rechtwink; 100 jahrhundert voll""",
    "en": """-1 below negative; 0 no$ non null nil$ nought midnight; 0.25 quarter; 0.5 half halv;
        1 a$ an$ once single each every per$ top$ unit mono annual; 1.5 half;
        2 twice twofold doubl both pair couple dual duo twin bi square half;
        3 thrice tri treble cub; 4 quad quart; 6 sixfold half semi hex; 7 week clock; 8 oct;
        10 decade decimal tenfold; 12 dozen noon midday midnight; 14 fortnight; 15 quarter;
        16 hex; 24 day$ clock; 25 quarter; 30 half; 50 half halv;
        100 centur centen full complete entire whole wholly""",
    "es": """-1 bajo negativ; 0 ningún; 0.5 medi mitad; 2 ambos ambas dobl par$ duplic;
        3 tercio tripl; 7 semana; 10 década decena; 12 docena mediodía; 30 media; 50 medi mitad;
        100 siglo""",
    "fr": """-1 sous dessous négati; 0 aucun nul minuit; 0.5 demi moitié; 2 doubl second paire;
        3 tiers tripl; 4 quart; 7 semaine; 10 dizaine décennie; 12 midi minuit; 15 quart;
        30 demi; 50 demi moitié; 100 siècle""",
    "hi": "0.5 आध साढ़े; 1.5 डेढ़; 2 दोनों दुग दोगु; 2.5 ढाई; 6 छः छठ; 10 दशक; 12 दर्जन",
    "it": """-1 sotto negativ; 0.5 mezz metà; 2 entramb doppi raddoppi paio coppia; 3 tripl;
        7 settiman; 10 decenni decin; 12 dozzin mezzogiorno; 30 mezz; 50 mezz metà; 100 secol""",
    "ja": """-1 零下 氷点下 負; 0 ゼロ; 0.5 半; 1 初 ひと 単 元; 2 両 ふた 双 倍 半; 6 半; 7 週;
        12 ダース 正午; 30 半; 50 半""",
    "nl": r"""-1 onder negatie; 0.5 half halve helft \w*enhalf; 1.5 anderhal; 2 beide dubbel paar;
        12 dozijn; 30 half""",
    "pl": """0.5 pół połow; 1 pierw; 1.5 półtor; 2 ob dw drug podw; 3 trz trój; 4 czw; 5 piąt; 6 szós;
        7 siód tydz; 8 ósm; 9 dziewiąt; 10 dziesiąt dekad; 24 dob""",
    "pt": """-1 abaixo negativ; 0.5 mei metade; 2 ambos ambas dobr dupl par$; 3 terço tripl; 7 semana;
        10 década dezena; 12 dúzia; 30 meia; 50 mei metade; 100 século""",
    "ru": """-1 ниже мороз отрицат; 0.5 пол; 1.5 полтор полутор; 2 оба$ обе обо дв вдво удво пар;
        3 тро втро трет трех трижды; 4 четв; 7 недел; 12 полдень дюжин; 24 сут круглосут; 30 пол;
        50 пол; 100 век$ столет""",
    "zh": """-1 零下 負; 0 无 無 没 沒 空; 0.5 半; 1 首 单 單 每 元 头 頭;
        2 双 雙 俩 倆 对 對 次 半 平方 翻 倍; 3 立方; 4 季; 6 半; 7 周 週 星期; 12 打 午; 15 刻;
        24 全天; 30 半; 50 半; 90 直角; 100 全 世纪 世紀""",
}

# Multipliers, as powers of ten.
EXTRA_SCALES = {
    "de": {"tsd": 3, "mill": 6},
    "en": {"lakh": 5, "lakhs": 5, "crore": 7, "crores": 7, "mn": 6, "mln": 6, "bn": 9, "bln": 9, "trn": 12},
    "fr": {"mds": 9},
    "hi": {"हजार": 3, "मिलियन": 6, "बिलियन": 9},
}


def implying_words(language: str) -> dict[Decimal, list[str]]:
    """For each value, regular expressions for the words that imply it."""
    entries = (entry.replace("$", r"\b").split() for entry in _IMPLYING.get(language, "").split(";") if entry)
    return {Decimal(value): starts for value, *starts in entries}
