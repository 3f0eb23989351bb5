from hypothesis import given
from hypothesis import strategies as st

from qelens.records import Finding, Span
from qelens.reports.scripts import linked
from qelens.reports.views import Run, text_view
from qelens.text.markup import find_markup

PIECES = st.lists(st.sampled_from(["نص", " ", "%2$d", "<b>", "</b>", "{name}", "😀", "%"]), max_size=8)


@given(PIECES.map("".join), st.integers(0, 30), st.integers(0, 30))
def test_runs_keep_the_text_the_marks_and_the_codes(text, first, second):
    start, end = sorted(min(edge, len(text)) for edge in (first, second))
    finding = Finding(kind="number", severity="major", translation=Span.of(text, start, end), message="")
    runs = [
        run if isinstance(run, Run) else Run(run) for run in text_view(text, "ar", [finding], "translation")
    ]
    assert "".join(run.text for run in runs) == text
    assert "".join(run.text for run in runs if run.finding == 0) == text[start:end]
    codes = "".join(text[markup.start : markup.end] for markup in find_markup(text))
    assert "".join(run.text for run in runs if run.code) == codes


def test_modules_keep_their_own_scopes_and_run_once(page):
    modules = {
        "a/main.js": 'import {\n  next,\n} from "../count.js";\nimport { taken } from "./other.js";\n'
        "const count = 'own';\nglobalThis.result = [taken, next(), count];\n",
        "a/other.js": 'import { next } from "../count.js";\nexport const taken = next();\n',
        "count.js": "let count = 0;\nexport function next() { return ++count; }\n",
    }
    page.add_script_tag(content=linked("a/main.js", modules.get), type="module")
    assert page.wait_for_function("globalThis.result").json_value() == [1, 2, "own"]
