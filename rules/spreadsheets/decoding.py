"""Bytes to text, whichever way the file was saved."""

import codecs
import re

from rules.text import RefusalError, Text

# UTF-32 comes first: its little-endian mark starts like that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# What Excel calls CSV, CSV (Macintosh) and CSV (MS-DOS), likeliest first.
_CODE_PAGES = ("cp1252", "mac_roman", "cp850")
_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SAMPLE = 100_000

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
# General-purpose detectors misread short tables, so count what French and English look like.
_PLAUSIBLE = re.compile(
    r"[âçéèêëîïôùûüœñöäáíóú«»\xa0°×“”]|à(?![a-z])|(?<=\w)…|(?<![a-z])[ÀÉÇŒ]|(?<=[A-Z])[ÈÊÎÔÏ]"
    r"|(?<=[^\W\d])’(?=[^\W\d])|(?<![^\W\d])[–—€](?![^\W\d])"
)


def decode(data: bytes) -> str:
    """Reads UTF-8, UTF-16 and UTF-32, with or without a mark, and the Western code pages."""
    if data.startswith(_ARCHIVES):
        raise RefusalError(
            Text("This file is a workbook or an archive, not text. Save the sheet as CSV.")
        )
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = encoding or _unmarked_utf16(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise RefusalError(
                Text(
                    "This {encoding} file is damaged or cut short at byte {position}.",
                    encoding=encoding.upper(),
                    position=error.start + 1,
                )
            ) from None
        text = data.decode(_code_page(data[:_SAMPLE]), "replace")
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if _CONTROL.search(text) or text.startswith("%PDF-"):
        raise RefusalError(Text("This is not a text file."))
    return text


def _unmarked_utf16(data: bytes) -> str | None:
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) * 4 <= len(sample) or min(even, odd) * 8 > max(even, odd):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _code_page(sample: bytes) -> str:
    return max(
        _CODE_PAGES, key=lambda page: len(_PLAUSIBLE.findall(sample.decode(page, "replace")))
    )
