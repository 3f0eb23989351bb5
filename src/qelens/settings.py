"""What a user can set, validated. The same names work in `qelens.toml` and in Python."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec

from qelens.errors import UsageError
from qelens.records import Kind

CheckLevel = Literal["off", "info", "minor", "major", "critical"]
_Weight = Annotated[float, msgspec.Meta(ge=0, le=1000)]
_Quality = Annotated[float, msgspec.Meta(ge=0, le=100)]

SETTINGS_FILE = Path("qelens.toml")
# The share of sound segments on which a mined graph may raise an alarm.
DEFAULT_FALSE_ALARM_RATE = 0.04


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Everything besides the graph and the models that can move a score or a verdict."""

    # A kind of finding is switched off, or its alarms get another severity.
    checks: dict[Kind, CheckLevel] = {}
    # The options of each rule that has some. The rule says which there are.
    rules: dict[str, dict[str, Any]] = {}
    # Equation 1 of KG-IQES: alpha for each term type, and eta.
    type_weights: dict[str, _Weight] = {}
    out_of_kg_penalty: _Weight = 0.0
    # The lowest quality that passes. None leaves it to the model.
    pass_threshold: _Quality | None = None
    # Thresholds from `qelens calibrate`, by the name of the model that each was measured with.
    calibrated: dict[str, _Quality] = {}

    @property
    def switched_off(self) -> set[Kind]:
        return {kind for kind, level in self.checks.items() if level == "off"}

    def updated(self, values: Mapping[str, Any], where: str = "settings") -> "Settings":
        """These settings with `values` laid over them; tables are merged key by key."""
        merged = msgspec.structs.asdict(self)
        for name, value in values.items():
            _require_choice(where, "setting", name, self.__struct_fields__)
            both_tables = isinstance(value, dict) and isinstance(merged[name], dict)
            merged[name] = merged[name] | value if both_tables else value
        if isinstance(merged["checks"], dict):
            for kind, level in merged["checks"].items():
                _require_choice(where, "check", kind, [name for name in get_args(Kind) if name != "aligned"])
                _require_choice(where, f"level for the {kind} check", level, get_args(CheckLevel))
        try:
            return msgspec.convert(merged, Settings, strict=False)
        except msgspec.ValidationError as error:
            raise UsageError(f"{where}: {error}") from error


def load_settings(path: Path | None = None) -> Settings:
    values = read_settings_file(path)
    # That table says what to read, and moves no score.
    values.pop("project", None)
    return Settings().updated(values, str(path or SETTINGS_FILE))


def read_settings_file(path: Path | None) -> dict[str, Any]:
    """Read `path`, or `qelens.toml` in the current folder if there is one."""
    if path is None and not SETTINGS_FILE.exists():
        return {}
    path = path or SETTINGS_FILE
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UsageError(f"{path}: cannot be read as TOML: {error}") from error


def _require_choice(where: str, what: str, value: object, choices: "list[str] | tuple[str, ...]") -> None:
    if value not in choices:
        raise UsageError(f"{where}: {value!r} is not a {what}. Choose from: {', '.join(choices)}.")
