"""The signs that phones, word processors and books put in place of plain ones."""

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LOOKALIKES = {
    "-": "\u2212\u2010\u2011\u2012\u2013\u2014\u2015\ufe63\u2796",
    "+": "\ufe62\u2795",
    "*": "\u00d7\u00b7\u22c5\u2217\u2715\u2716\u2a2f",
    "/": "\u00f7\u2215\u2044",
    "(": "[",
    ")": "]",
    " ": "\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff",
}
_PLAIN = _FULL_WIDTH | {
    ord(sign): ord(plain) for plain, signs in _LOOKALIKES.items() for sign in signs
}


def plain_signs(text: str) -> str:
    """Keeps every character at its position. NFKC would not, and would read `6²` as 62."""
    return text.translate(_PLAIN)
