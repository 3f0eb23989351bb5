from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qelens.text.markup import MASK, find_markup, mask_markup


def pieces(text, *kinds):
    return [text[start:end] for start, end, kind in find_markup(text) if not kinds or kind in kinds]


WHOLE = {
    "variable": """%s %d %lld %.2f %-10s %*d %1$s %2$.3f %(name)s %@ %1$@ %qD %q+D %1 %PRODUCTNAME %APPDATA%
        %{name} {} {0} {name} {0:N2} {user.name!r} {名前} {{name}} ${HOME} $HOME $(ARG1) $user$ #{name}
        &brandShortName; %OH""",
    "tag": "<b> </b> <br/> <BR> <x1/> <g1> </g1> <0> </0> {1> <1} </anything>",
    "url": """https://example.com/a?b=1&c=2#d https://en.wikipedia.org/wiki/Mercury_(planet) www.example.org
        first.last+tag@mail.example.com""",
    "code": "`ls` ``a`b`` :func:`os.getcwd` :c:type:`PyObject`",
    "syntax": r"%% &amp; &nbsp; &#160; \n \u00e9",
}


@pytest.mark.parametrize(
    ("kind", "piece"), [(kind, piece) for kind in WHOLE for piece in WHOLE[kind].split()]
)
def test_markup_is_found_whole(kind, piece):
    assert find_markup(f"See {piece}, then.") == [(4, 4 + len(piece), kind)]


@pytest.mark.parametrize(
    "text",
    [
        "I am 100% sure",
        "50%off and 100%ige Sicherheit",
        "%50 indirim",
        "增長3.5%6。",
        "Invalid %-encoding",
        "Error.%Select a track",
        "a < b and c > d",
        "a<b and c>d",
        "git add <file> <no description>",
        "It costs $5, or US$m",
        "Tom & Jerry; R&D; Prin&ter",
        "the {user profile} folder",
        "Try `help' or `usage'",
        r"C:\temp\report",
        "Follow @someone",
    ],
)
def test_prose_is_not_markup(text):
    assert find_markup(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("%dx%d", ["%d", "%d"]),
        ("%s%s and %1%2", ["%s", "%s", "%1", "%2"]),
        ("%d%% done", ["%d", "%%"]),
        ("isn%'t", ["%'"]),
        ('<a href="x>y" hidden>go</a>', ['<a href="x>y" hidden>', "</a>"]),
        ("<emph>this</emph> <file>", ["<emph>", "</emph>"]),
        ("[docs](https://example.com/a).", ["https://example.com/a"]),
        ("见https://example.com/a了解", ["https://example.com/a"]),
        ("请写信给me@example.com。", ["me@example.com"]),
        ("{{ user | upper }} {% if a %} { $name }", ["{{ user | upper }}", "{% if a %}", "{ $name }"]),
    ],
)
def test_where_markup_ends(text, expected):
    assert pieces(text) == expected


def test_the_branches_of_an_icu_message_are_prose():
    text = (
        "{n, plural, offset:1 =0 {none} one {# file} other {{who, select, me {my} other {their}} files}} {x}"
    )
    assert mask_markup(text, find_markup(text)).replace(MASK, " ").split() == [
        "none",
        "file",
        "my",
        "their",
        "files",
    ]
    assert pieces(text, "variable") == ["{n, plural,", "#", "{who, select,", "{x}"]


def test_a_term_can_run_across_a_tag_but_not_across_a_variable():
    text = "hard<br/>disk %s"
    assert mask_markup(text, find_markup(text)) == f"hard     disk {MASK}{MASK}"


@given(
    st.lists(
        st.sampled_from(
            [*"%${}<>/`&;#@.:\\\n\"' 1sb中", "{n, plural,", " one {", "http://", "a@b.cd", "<a b="]
        ),
        max_size=30,
    ).map("".join)
)
def test_markup_is_ordered_and_stays_on_one_line(text):
    markup = find_markup(text)
    assert all(start < end and "\n" not in text[start:end] for start, end, _ in markup)
    assert all(first.end <= second.start for first, second in pairwise(markup))
    assert len(mask_markup(text, markup)) == len(text)
