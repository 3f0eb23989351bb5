"""Running one rule on two strings."""

from qelens.checks.pair import Pair
from qelens.checks.rules import RULES, load_rule
from qelens.text.analysis import analyser_for


def findings(kind, languages, source, translation, kept=()):
    source_lang, target_lang = languages.split()
    pair = Pair(
        analyser_for(source_lang).analyse(source), analyser_for(target_lang).analyse(translation), kept
    )
    return list(load_rule(kind)(pair))


def alarms(kind, languages, source, translation, kept=()):
    """The source text and the translated text that each alarm points at."""
    return [
        (finding.source and finding.source.text, finding.translation and finding.translation.text)
        for finding in findings(kind, languages, source, translation, kept)
        if finding.is_alarm
    ]


def quantity_alarms(languages, source, translation):
    """Of all the rules that report numbers."""
    names = [name for name, rule in RULES.items() if rule.kind == "number"]
    return [alarm for name in names for alarm in alarms(name, languages, source, translation)]
