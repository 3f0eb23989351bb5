import pytest

from qelens.errors import UsageError
from qelens.text.languages import closest_tags, normalise_tag


@pytest.mark.parametrize(
    ("tag", "normal"),
    [("ZH", "zh"), ("zh_Hans", "zh"), ("zh-CN", "zh"), ("zh-tw", "zh-TW"), ("pt_br", "pt-BR"), ("deu", "de")],
)
def test_a_language_has_one_spelling(tag, normal):
    assert normalise_tag(tag) == normal


@pytest.mark.parametrize("tag", ["", "German", "qq", "en US"])
def test_what_is_no_tag_is_refused(tag):
    with pytest.raises(UsageError, match="not a language tag"):
        normalise_tag(tag)


@pytest.mark.parametrize(
    ("wanted", "offered", "closest"),
    [
        ("en", ["en-GB", "en-US", "de"], ["en-GB", "en-US"]),
        ("en-GB", ["en-GB", "en-US", "en"], ["en-GB"]),
        ("zh-Hant", ["zh", "zh-TW"], ["zh-TW"]),
        ("fr", ["de"], []),
    ],
)
def test_the_closest_tags_are_chosen(wanted, offered, closest):
    assert closest_tags(wanted, offered) == closest
