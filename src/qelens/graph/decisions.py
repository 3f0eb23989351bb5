"""What people decide about terms. A graph keeps these in order, apart from what it mined."""

from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from qelens.errors import InputError
from qelens.graph.rows import Edge
from qelens.records import Term

Action = Literal[
    # On one translation. A glossary's row prescribes or forbids.
    "prescribe",
    "accept",
    "forbid",
    "withdraw",
    # On the whole term. `drop` takes back what was imported, and `dequeue` only takes it off the queue.
    "stop",
    "resume",
    "drop",
    "dequeue",
    # An export's mined row, which stays statistical; and a mined row that the export lacks.
    "carry",
    "omit",
]

LONGEST_TERM = 500


class Decision(Struct, frozen=True, gc=False):
    """One line of the log."""

    # What it is undone by, shared by the lines of one import. Imports of format 1 have none.
    number: int | None
    action: Action
    edge: Edge

    @property
    def is_imported(self) -> bool:
        return self.edge.term.origin != "added"


class Summary(Struct, frozen=True):
    """One decision as people made it: a line of the log, or a whole import."""

    decision: int
    action: Action | Literal["import"]
    source: str = ""
    target: str = ""
    terms: int = 1


def action_of(term: Term) -> Action:
    """What a person does by adding this row, or by importing it."""
    if term.status == "rejected":
        return "withdraw" if term.target else "stop"
    if term.status == "forbidden":
        return "forbid"
    return "accept" if (term.status, term.origin) == ("admitted", "added") else "prescribe"


def wording(term: Term) -> str:
    """What a translation has when it follows this row."""
    return term.target or (term.source if term.status == "do-not-translate" else "")


def checked(term: Term) -> Term:
    """Without the spaces around its sides. A row that the log could not give back must not get into it."""
    try:
        term = msgspec.convert(asdict(term), Term, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"The term {term.source!r} is not valid: {error}.") from error
    term = replace(term, source=term.source.strip(), target=term.target.strip())
    if max(len(term.source), len(term.target)) > LONGEST_TERM:
        raise InputError(f"The term {term.source[:40]!r} has a side longer than {LONGEST_TERM} characters.")
    if not term.source and not (term.status == "forbidden" and term.target):
        raise InputError(f"The translation {term.target!r} has no source term. Give one.")
    if not wording(term) and term.status != "rejected":
        raise InputError(
            f"The term {term.source!r} has no translation. Give one, or mark it do-not-translate."
        )
    return term
