"""What a user can set, validated. The same names work in `qelens.toml` and in Python."""

from collections.abc import Mapping
from functools import cached_property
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
DEFAULT_CACHE_MEGABYTES = 500


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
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
    # By target language, what is laid over all the above.
    languages: dict[str, dict[str, Any]] = {}

    @cached_property
    def switched_off(self) -> set[Kind]:
        """In every language."""
        off = {kind for kind, level in self.checks.items() if level == "off"}
        return off.intersection(*(self.for_language(tag).switched_off for tag in self.languages))

    @property
    def variants(self) -> "list[Settings]":
        return [self, *map(self.for_language, self.languages)]

    def for_language(self, tag: str) -> "Settings":
        """`pt-BR` has the table for `pt`, and its own over that. `zh-TW` has that for `zh-Hant`, not `zh`."""
        if not self.languages:
            return self
        if tag not in self._by_language:
            from qelens.text.languages import covering_tags

            settings = msgspec.structs.replace(self, languages={})
            for name in covering_tags(tag, self.languages):
                settings = settings.updated(self.languages[name], f"[languages.{name}]")
            self._by_language[tag] = settings
        return self._by_language[tag]

    @cached_property
    def _by_language(self) -> "dict[str, Settings]":
        return {}

    def updated(self, values: Mapping[str, Any], where: str = "settings") -> "Settings":
        """These settings with `values` laid over them, in every language; tables are merged key by key."""
        for name in values:
            _require_choice(where, "setting", name, self.__struct_fields__)
        general = {name: value for name, value in values.items() if name != "languages"}
        earlier = msgspec.structs.asdict(self)
        earlier["languages"] = {tag: _merged(table, general) for tag, table in self.languages.items()}
        merged = _merged(earlier, {**general, "languages": _by_tag(values.get("languages", {}), where)})
        if isinstance(merged["checks"], dict):
            for kind, level in merged["checks"].items():
                _require_choice(where, "check", kind, [name for name in get_args(Kind) if name != "aligned"])
                _require_choice(where, f"level for the {kind} check", level, get_args(CheckLevel))
        try:
            settings = msgspec.convert(merged, Settings, strict=False)
        except msgspec.ValidationError as error:
            raise UsageError(f"{where}: {error}") from error
        for tag, table in settings.languages.items():
            Settings().updated(table, f"{where}: in [languages.{tag}]")
        return settings


def load_settings(path: Path | None = None) -> Settings:
    values = read_settings_file(path)
    # That table says what to read, and moves no score.
    values.pop("project", None)
    path = path or SETTINGS_FILE
    settings = Settings().updated(values, str(path))
    # The one path among the settings is written from the file's folder.
    for rules in settings.rules, *(table.get("rules", {}) for table in settings.languages.values()):
        if isinstance(dictionary := rules.get("spelling", {}).get("dictionary"), str) and dictionary:
            rules["spelling"]["dictionary"] = str(path.parent / Path(dictionary).expanduser())
    return settings


def read_settings_file(path: Path | None) -> dict[str, Any]:
    """Read `path`, or `qelens.toml` in the current folder if there is one."""
    if path is None and not SETTINGS_FILE.exists():
        return {}
    path = path or SETTINGS_FILE
    import tomllib

    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise UsageError(f"{path}: cannot be read as TOML: {error}") from error


def _merged(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(earlier)
    for name, value in later.items():
        both_tables = isinstance(value, dict) and isinstance(merged.get(name), dict)
        merged[name] = _merged(merged[name], value) if both_tables else value
    return merged


def _by_tag(tables: object, where: str) -> dict[str, Any]:
    if not isinstance(tables, dict) or not all(isinstance(table, dict) for table in tables.values()):
        raise UsageError(f"{where}: languages must be tables, such as [languages.de].")
    by_tag: dict[str, Any] = {}
    for name, table in tables.items():
        # Here, so that `--help` loads no language data.
        from qelens.text.languages import parse_tag

        if not (tag := parse_tag(name)):
            raise UsageError(f"{where}: in [languages.{name}], {name!r} is not a language tag such as pt-BR.")
        if "languages" in table:
            raise UsageError(f"{where}: [languages.{name}] cannot have languages of its own.")
        by_tag = _merged(by_tag, {tag: table})
    return by_tag


def _require_choice(where: str, what: str, value: object, choices: "list[str] | tuple[str, ...]") -> None:
    if value not in choices:
        raise UsageError(f"{where}: {value!r} is not a {what}. Choose from: {', '.join(choices)}.")
