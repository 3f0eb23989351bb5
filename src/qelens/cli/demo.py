"""`qelens demo`: the main job on the examples that come with the package."""

import shutil
from pathlib import Path

from qelens.cli.console import note, show
from qelens.cli.options import Reading
from qelens.cli.scorer_options import ScorerOptions

_FOLDER = Path("qelens-demo")


def demo() -> None:
    """Build a graph from an example memory and score an example job, in ./qelens-demo. Downloads nothing."""
    from qelens.cli.graph_build import graph_build
    from qelens.cli.score import score

    _FOLDER.mkdir(exist_ok=True)
    for example in (_examples() / "zh-en").iterdir():
        # Copies from an earlier run stay, since the user may have edited them.
        if not (_FOLDER / example.name).exists():
            shutil.copyfile(example, _FOLDER / example.name)
    memory, glossary, job, graph, report = (
        _FOLDER / name for name in ("memory.tmx", "glossary.csv", "job.xlf", "terms.db", "report.html")
    )
    note(f"$ qelens graph build {memory} --glossary {glossary} -o {graph} --fast")
    graph_build([memory], output=graph, glossary=glossary, fast=True, reading=Reading())
    note(f"\n$ qelens score {job} --graph {graph} --fast -o {report} --worst 5")
    score([job], reading=Reading(), scoring=ScorerOptions(graph, fast=True), outputs=[report], worst=5)
    show(f"\nOpen the report in a browser: {report.resolve()}")


def _examples() -> Path:
    """Inside the package when it was installed from a wheel, and beside `src` in a checkout."""
    package = Path(__file__).parents[1]
    return package / "examples" if (package / "examples").is_dir() else package.parents[1] / "examples"
