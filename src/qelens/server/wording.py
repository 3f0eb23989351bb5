"""Messages that were written for the command line, put in terms of the page's own controls."""

import re

_REWORDINGS = {
    r" \(source_lang and target_lang\)| If it is no translation, --exclude leaves it out\.": "",
    r",? or build this pair into it| Give --exclude for it\.": "",
    r"Give its folder, or give it as -t and its source as -s": "Add the file in the source language too",
    r"give the file as -t, and the one with their texts as -s": "give the file with their texts as “Sources”",
    r"without -s and -t": "with nothing under “Sources”",
    r"but -t has": "but the files have",
    r"Leave out --model, or train one for this pair": "The service's model is for another pair",
    r"Give --workspace a folder": "Whoever runs the service must give it a folder",
    r"--source-lang\b": "“Source language”",
    r"--target-lang\b": "“Target language”",
    r"--source-column\b": "“Source column”",
    r"--translation-column\b": "“Translation column”",
    r"--encoding\b": "“Encoding”",
}


def for_the_page(message: str) -> str:
    for pattern, words in _REWORDINGS.items():
        message = re.sub(pattern, words, message)
    return message
