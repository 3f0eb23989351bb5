"""The alarms as a SARIF 2.1.0 log, which code-scanning services show on the lines of a change."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from msgspec import json

from qelens.files.output import replacing
from qelens.records import Dismissal, Estimate, Finding, digest
from qelens.version import __version__

_START = b'{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"results":['
_LEVELS = {"critical": "error", "major": "error", "minor": "warning"}
_LONGEST_QUOTE = 500


@contextmanager
def writing_sarif(path: Path) -> Iterator[Callable[[Estimate], None]]:
    kinds: dict[str, int] = {}
    with replacing(path) as scratch, scratch.open("wb") as file:

        def write(estimate: Estimate) -> None:
            for alarm in estimate.alarms:
                file.write(b",\n" if kinds else b"\n")
                file.write(json.encode(_result(estimate, alarm, kinds.setdefault(alarm.kind, len(kinds)))))

        file.write(_START)
        yield write
        tool = {"driver": {"name": "qelens", "version": __version__, "rules": list(map(_rule, kinds))}}
        file.write(b'\n],"tool":' + json.encode(tool) + b"}]}\n")


def _rule(kind: str) -> object:
    about = {"text": f"Translation check: {kind}"}
    advice = f"Correct the translation, dismiss the alarm in a baseline, or give --check {kind}=off."
    return {"id": kind, "shortDescription": about, "fullDescription": about, "help": {"text": advice}}


def _result(estimate: Estimate, alarm: Finding, rule: int) -> object:
    texts = zip(estimate.languages, (estimate.source, estimate.translation), strict=True)
    lines = [alarm.message, *(f"{language}: {text[:_LONGEST_QUOTE]}" for language, text in texts)]
    place = {
        "artifactLocation": {"uri": _uri(estimate.file or "")},
        "region": {"startLine": estimate.line or 1},
    }
    # It lasts as long as a baseline's row would.
    identity = digest(repr([estimate.id, *Dismissal.matching(estimate, alarm)[0]]))
    return {
        "ruleId": alarm.kind,
        "ruleIndex": rule,
        "level": _LEVELS[alarm.severity],
        "message": {"text": _as_text("\n".join(lines))},
        "locations": [{"physicalLocation": place, "logicalLocations": [{"name": str(estimate.id)}]}],
        "partialFingerprints": {"qelensAlarm/v1": identity},
        "properties": {"severity": alarm.severity, "language": estimate.target_lang},
    }


def _as_text(message: str) -> str:
    """In a SARIF message, braces make a placeholder and brackets a link."""
    return re.sub(r"[\[\]]", r"\\\g<0>", message).replace("{", "{{").replace("}", "}}")


def _uri(file: str) -> str:
    """Services match it against the checkout, from whose root CI runs."""
    folder = Path.cwd()
    path = Path(os.path.normpath(folder / file))
    return quote(path.relative_to(folder).as_posix()) if path.is_relative_to(folder) else path.as_uri()
