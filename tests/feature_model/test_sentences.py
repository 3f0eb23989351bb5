import pytest

from qelens.feature_model.sentences import tokenise
from qelens.text.markup import MASK


@pytest.mark.parametrize(
    ("text", "language", "tokens"),
    [
        ("Der Ladevorgang, die Flash-Datei.", "de", "der ladevorgang , die flash-datei ."),
        ('Ein- und "Ausgabe" (3,5 mg)', "de", 'ein- und " ausgabe " ( 3,5 mg )'),
        ("l'homme", "fr", "l ' homme"),
        ("Open %s,%d now", "en", f"open {MASK} , {MASK} now"),
        ("请打开文件，然后 Save-As。", "zh", "请 打开 文件 , 然后 save-as 。"),
        (" ", "en", ""),
    ],
)
def test_words_stay_whole_where_a_script_has_spaces(text, language, tokens):
    assert tokenise(text, language) == tokens.split()
