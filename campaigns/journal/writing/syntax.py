"""What pages add to Markdown: `[[links]]`, `{{rolls}}` and the addresses of their pictures."""

import re

from rules.text import fold

LINK = re.compile(r"\[\[(?P<name>[^\[\]|\n]{1,200}?)(?:\\?\|(?P<label>[^\[\]\n]{1,200}))?\]\]")
ROLL = re.compile(r"\{\{(?P<phrase>[^{}\n]{1,200})\}\}")
PICTURE = re.compile(r"picture:(?P<token>[0-9a-f]{20})")

_IMAGE = re.compile(r"!?\[([^\[\]\n]{0,200})\]\([^()\n]{0,500}\)")
_MARKS = re.compile(
    r":{3,}(?:[^\S\n]*(?:gm|mj)\b)?|^[#>+-]+ |[*`|]+|~~|-{3,}|\b_|_\b", re.IGNORECASE | re.MULTILINE
)


def link_keys(text: str) -> set[str]:
    return {fold(link["name"]) for link in LINK.finditer(text)} - {""}


def plain(text: str) -> str:
    """The words without their marks, on one line: quick and rough, for excerpts and search."""
    text = LINK.sub(lambda link: link["label"] or link["name"], text)
    text = _IMAGE.sub(r"\1", ROLL.sub(r"\1", text))
    return " ".join(_MARKS.sub(lambda mark: " " if mark[0][0] in ":|" else "", text).split())
