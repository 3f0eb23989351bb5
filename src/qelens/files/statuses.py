"""How glossaries and termbases say that a term is preferred, banned or left untranslated."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from qelens.files.columns import fold_name
from qelens.records import Status

# `status` holds a word such as `deprecated`. `usage` holds such a word, or else an example. The rest hold
# yes or no.
Field = Literal["status", "usage", "translate"] | Status

_STATUS_NAMES: dict[Status, str] = {
    "preferred": "approved|recommended|standard|standardized|legal|regulated|confirmed|bevorzugt|"
    "vorzugsbenennung|freigegeben|empfohlen|genormt|préféré|privilégié|recommandé|approuvé|preferido|"
    "recomendado|aprobado|preferito|approvato|voorkeur|首选|推荐|推奨",
    "admitted": "allowed|accepted|alternative|synonym|permitted|erlaubt|zugelassen|zulässig|admis|autorisé|"
    "toléré|admitido|permitido|ammesso|toegestaan|允许|許容",
    "forbidden": "deprecated|superseded|obsolete|outdated|banned|prohibited|do not use|don't use|avoid|"
    "not recommended|not allowed|blacklisted|verboten|abgelehnt|veraltet|unzulässig|nicht verwenden|"
    "interdit|déconseillé|obsolète|à éviter|prohibido|proibido|obsoleto|vietato|verboden|禁用|禁止|使用禁止",
    "do-not-translate": "dnt|untranslatable|non translatable|not translatable|don't translate|"
    "nicht übersetzen|ne pas traduire|no traducir|不翻译",
    "rejected": "",
}
_STATUSES = {
    fold_name(name): status
    for status, names in _STATUS_NAMES.items()
    for name in [status, *names.split("|")]
    if name
}
# Stages of a workflow, which say nothing on whether to use the term.
_STAGES = (
    "new draft proposed pending candidate inreview reviewed validated verified active final finalized "
    "unprocessed provisionallyprocessed neu entwurf"
).split()
_FIELDS: dict[str, Field] = {
    **dict.fromkeys(["translate", "translatable", "translationneeded", "übersetzen"], "translate"),
    **dict.fromkeys(["usage", "use", "usagenote", "verwendung", "gebrauch"], "usage"),
}
_YES = ("true", "yes", "y", "1", "x", "✓", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "是")
_NO = ("false", "no", "n", "0", "-", "n/a", "falsch", "nein", "faux", "non", "falso", "否")
_STRONGEST_FIRST: tuple[Status, ...] = ("forbidden", "rejected", "do-not-translate", "admitted", "preferred")


def status_named(name: str) -> Status | None:
    """The status that a spreadsheet or a termbase means by `Deprecated` or `preferredTerm-admn-sts`."""
    folded = fold_name(name).removesuffix("admnsts")
    return _STATUSES.get(re.sub("(?:term|translation)s?$", "", folded))


def yes_or_no(value: str) -> bool | None:
    answer = value.strip().casefold()
    return answer in _YES if answer in _YES + _NO else None


@lru_cache(maxsize=1024)
def field_named(name: str) -> Field | None:
    """What a column or a termbase's field of this name says about a term's status, if anything."""
    folded = fold_name(name)
    if folded.endswith(("status", "statut", "状态", "normativeauthorization")):
        return "status"
    status = status_named(name)
    return _FIELDS.get(folded) or (None if status == "admitted" else status)


def is_understood(field: Field, value: str) -> bool:
    if field in ("status", "usage"):
        return bool(status_named(value)) or fold_name(value) in _STAGES
    return yes_or_no(value) is not None


def status_from(fields: Iterable[tuple[Field, str]]) -> Status | None:
    """What all of a term's fields say together. `forbidden: yes` outweighs `status: approved`."""
    said, denied = set[Status | None](), set[Field]()
    for field, value in fields:
        if field == "status" or field == "usage":
            said.add(status_named(value))
        elif field == "translate":
            said.add("do-not-translate" if yes_or_no(value) is False else None)
        elif yes_or_no(value):
            said.add(field)
        else:
            denied.add(field)
    return next((status for status in _STRONGEST_FIRST if status in said - denied), None)
