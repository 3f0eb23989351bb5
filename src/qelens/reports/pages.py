"""What every HTML page shares: the templates, the escaping and the content security policy."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from qelens.files.output import replacing
from qelens.reports.scripts import linked
from qelens.version import __version__


def _static(name: str) -> str:
    return (files("qelens.reports") / "static" / name).read_text(encoding="utf-8")


def _stylesheet(*names: str) -> Markup:
    return Markup("\n".join(map(_static, names)))


def _script(entry: str) -> Markup:
    return Markup(linked(entry, _static))


def _digest(script: str) -> str:
    """How a content security policy names the one inline script that may run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


@cache
def environment() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("qelens.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(stylesheet=_stylesheet, script_of=_script, version=__version__)
    templates.filters.update(digest=_digest, thousands="{:,}".format)
    return templates


def write_page(path: Path, template: str, **context: Any) -> None:
    """Render a template that extends `page.html` to one self-contained file."""
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(environment().get_template(template).generate(context))
