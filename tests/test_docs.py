"""The manual's commands run, and its links and file names lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from qelens.settings import load_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", ["README.md", "docs/guide.md", "docs/terms.md"])
def test_the_commands_run(page, qelens, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copytree(ROOT / "examples/zh-en", tmp_path, dirs_exist_ok=True)
    commands = [
        shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines()
    ]
    results = [qelens(*words[1:]) for words in commands if words[:1] == ["qelens"]]
    assert results
    assert [(result.args, result.stderr) for result in results if result.returncode] == []


@pytest.mark.parametrize("example", blocks("docs/python.md", "python"), ids=["scoring", "deciding"])
def test_the_python_examples_run(example, tmp_path):
    command = [sys.executable, "-X", "utf8", "-"]
    assert subprocess.run(command, input=example.encode(), cwd=tmp_path, check=False).returncode == 0


def test_the_settings_example_loads(tmp_path):
    (tmp_path / "qelens.toml").write_text(blocks("docs/settings.md", "toml")[0])
    assert load_settings(tmp_path / "qelens.toml").type_weights == {"product": 3}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]


def test_the_architecture_page_names_real_modules():
    names = re.findall(r"`(\w+(?:/\w+)+\.py)`", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"))
    assert [
        name for name in names if "NAME" not in name and not list(ROOT.glob(f"[st]*/**/{Path(name).name}"))
    ] == []
