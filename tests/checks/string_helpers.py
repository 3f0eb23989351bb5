"""Running the rules for variables and plurals on one segment, or on a file."""

from qelens import Scorer
from qelens.checks.pair import Pair
from qelens.checks.rules import RULES, load_rule
from qelens.files.jobs import ReadOptions, open_job
from qelens.records import Context, Segment

STRING_RULES = [name for name, rule in RULES.items() if rule.kind in ("placeholder", "plural")]


def found(source, translation, language="de", **context):
    pair = Pair.of(
        Segment(source, translation, source_lang="en", target_lang=language, context=Context(**context))
    )
    return [finding for name in STRING_RULES for finding in load_rule(name)(pair) if finding.is_alarm]


def severities(source, translation, language="de", **context):
    return [finding.severity for finding in found(source, translation, language, **context)]


def kinds_by_id(job):
    """The kinds of each segment's alarms, for those that have any."""
    job = job if not hasattr(job, "suffix") else open_job(job, ReadOptions())
    estimates = Scorer(fast=True).score_all(job)
    return {each.id: sorted({alarm.kind for alarm in each.alarms}) for each in estimates if each.alarms}
