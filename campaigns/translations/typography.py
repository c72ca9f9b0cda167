"""French punctuation, applied so that translators can type with a plain keyboard."""

import re

_RULES = [
    (re.compile(r"(?<=[^\W\d])'(?=[\w{%<«])"), "’"),
    (re.compile(r"(?<=[\w})»])(?=[?!](?:\s|$))"), "\u00a0"),
    (re.compile(r" (?=[:;?!»]|%(?![(sd]))"), "\u00a0"),
    (re.compile(r"(?<=«) "), "\u00a0"),
    (re.compile(r"\.\.\."), "…"),
]


def polish(text: str) -> str:
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    return text
