from pathlib import Path

import pytest

from qelens.files.headings import language_of
from qelens.files.layouts import language_in_path


@pytest.mark.parametrize(
    ("heading", "tag"),
    [
        ("ZH", "zh"),
        ("zh_Hans", "zh"),
        ("pt_br", "pt-BR"),
        ("deu", "de"),
        ("German (Germany)", "de-DE"),
        ("English_United_Kingdom", "en-GB"),
        ("Chinese (Traditional)", "zh-Hant"),
        ("Chinese (PRC)", "zh"),
        ("Deutsch", "de"),
        ("英文", "en"),
        ("Target (fr-CA)", "fr-CA"),
        ("English term", "en"),
        *((heading, None) for heading in ("project", "key", "pos", "src", "", "English definition")),
    ],
)
def test_language_of_a_heading(heading, tag):
    assert language_of(heading) == tag


@pytest.mark.parametrize(
    ("path", "tag"),
    [
        ("locales/pt_BR.json", "pt-BR"),
        ("app_de.arb", "de"),
        ("news.fr.gz", "fr"),
        ("values-zh-rTW/strings.xml", "zh-TW"),
        ("values-b+sr+Latn/strings.xml", "sr-Latn"),
        ("app_id.arb", "id"),
        ("values-id/strings.xml", "id"),
        ("en/nav.json", "en"),
        ("ru/LC_MESSAGES/app.po", "ru"),
        *((path, None) for path in ("values/strings.xml", "dev.mt", "cr/app.po")),
    ],
)
def test_language_in_a_path(path, tag):
    assert language_in_path(Path(path)) == tag
