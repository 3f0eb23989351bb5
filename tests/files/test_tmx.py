import pytest

from qelens.errors import InputError
from tests.files.samples import TMX, texts

PAIRS = [("The <g1>valve</g1>", "Das <g1>Ventil</g1>"), ("Size two", "Größe zwei")]


def unit(source, target):
    variants = f'<tuv xml:lang="en"><seg>{source}</seg></tuv><tuv xml:lang="de"><seg>{target}</seg></tuv>'
    return f"<tmx><body><tu>{variants}</tu></body></tmx>"


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "windows-1252", "GB18030"])
def test_the_header_gives_the_direction(job, encoding):
    read = job("m.tmx", TMX.replace("UTF-8", encoding).encode(encoding))
    assert texts(read) == PAIRS
    assert [(s.line, s.id, s.target_lang) for s in read] == [(4, "a", "de-DE"), (8, 3, "de-DE")]
    assert read.passed_over == {"without both en-US and de-DE": 1}


def test_a_language_that_first_appears_late_is_on_offer(job):
    content = TMX.replace("</tu>\n</body>", '<tuv xml:lang="fr"><seg>Taille</seg></tuv></tu></body>')
    assert texts(job("m.tmx", content, target_lang="fr")) == [("Size two", "Taille")]
    with pytest.raises(InputError, match=r"de-DE, en-US, fr\. Choose with --target-lang"):
        list(job("m.tmx", content))


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("<ph>%s</ph> <ph>%d</ph>", "<ph>%d</ph> <ph>%s</ph>", ("<x1/> <x2/>", "<x2/> <x1/>")),
        ("<ut>a</ut><ut>b</ut>", "<ut>c</ut><ut>d</ut>", ("<x1/><x2/>", "<x1/><x2/>")),
        ("<ph>a</ph><ph>a</ph>", "<ph>b</ph><ph>a</ph><ph>a</ph>", ("<x1/><x2/>", "<x1/><x2/><x3/>")),
        ('<ph x="1">a<sub>Hi</sub></ph>', '<ph x="2">b</ph>', ("<x1/>Hi<x2/>", "<x3/>")),
    ],
)
def test_codes_are_numbered_alike_on_both_sides(job, source, target, expected):
    assert texts(job("m.tmx", unit(source, target))) == [expected]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TMX[: TMX.index("Größe")], r"m.tmx:8: is not well-formed"),
        ('<!DOCTYPE tmx [<!ENTITY a "b">]>' + unit("&a;", "c"), "declares XML entities"),
        ('<!DOCTYPE tmx [<!ENTITY a SYSTEM "other.txt">]>' + unit("&a;", "c"), "declares XML entities"),
        (TMX.replace("Größe ", "Größe&nbsp;"), r"m.tmx:8: .*nbsp"),
        (unit("a&nbsp;", "b"), r"m.tmx:1: .*nbsp"),
        (unit("<hi>" * 300 + "</hi>" * 300, "b"), "deeper than the limit of 256"),
        ("<html/>", "root element is <html>"),
    ],
    ids=lambda value: value[-20:],
)
def test_faults_are_named(job, content, message):
    with pytest.raises(InputError, match=message):
        list(job("m.tmx", content))
