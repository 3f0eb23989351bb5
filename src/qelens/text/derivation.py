"""Snowball cuts derivation as well as inflection, so `important` becomes `import`. This puts it back."""

import re

# The suffixes that make another word, as far as all of that word's inflections spell them alike.
# Snowball's other languages lose little but their inflections.
_SUFFIXES = {
    "ca": """ci(?=[oó]) si(?=[oó]) or al ment ent ant atg nci iu iv itz itat ari ific bl ic os(?=[ao]) ós
        ism ist""",
    "da": "els ig hed",
    "de": "ung isch ig ik lich heit keit erin",
    "en": """ion at(?=e|ing) al l(?=y) ic [ae]n[tc] iv [ai]bl it(?=y|ie) iz [eo]r ous ful ness ism ist""",
    "es": "[cs]i(?=[oó]n) dor idad ic ment [ai]bl mient iv ant nci os(?=[ao]) ism ist log",
    "fr": "ion ement mment ant iqu it(?=é) [ai]bl i(?=f|ve) eu(?=x|se) eur tric [ae]nc ism ist log",
    "it": "zion sion tor tric ment ic iv [ai]bil ant [ae]nz os(?=[aeio]) ità ism ist log",
    "nl": "ing ig ba(?=a?r) heid ijk iteit sel ster isch i(?=ef|eve) one(?=e?l) a(?=a?r)",
    "pt": "ç(?=[ãõ]) dor idad ic ment [áí]ve iv ant nci os(?=[ao]) ism ist log",
    "ro": "[aiu]ți itat it(?=ăț) tor ic iv bil ant iun ism ist",
    "ru": "ост",
    **dict.fromkeys(("nb", "nn", "no", "sv"), "els ig het"),
}
_UMLAUTS = str.maketrans("äöü", "aou")


class Derivation:
    def __init__(self, language: str) -> None:
        self._language = language
        suffixes = "|".join(_SUFFIXES.get(language, "(?!)").split())
        self._last_suffix = re.compile(f".*(?:{suffixes})")

    def restored(self, word: str, stem: str) -> str:
        """`stem`, with what was cut from `word` that is no inflection."""
        if stem == word:
            return stem
        if self._language == "de" and not word.isascii() and word.translate(_UMLAUTS).startswith(stem):
            # Drücken is not drucken.
            stem = word[: len(stem)]
        elif self._language == "ar":
            # Snowball takes a first letter for a preposition, so that a battery becomes a flight.
            stem = word[: max(word.find(stem), 0)] + stem
        derived = self._last_suffix.match(word)
        return derived[0] if derived and not stem.startswith(derived[0]) else stem
