"""Reads and writes .po files as dictionaries. They hold no line numbers, so they merge well."""

from pathlib import Path
from typing import TypeAlias

import polib

from campaigns.translations.compiler import metadata
from campaigns.translations.extraction import Message

# One string, or a singular and a plural; empty while the message is untranslated.
Translation: TypeAlias = tuple[str, ...]
Catalogue: TypeAlias = dict[Message, Translation]


def read(path: Path) -> Catalogue:
    catalogue = {}
    for entry in polib.pofile(path.read_text(encoding="utf-8-sig")):
        forms = [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
        message = Message(entry.msgid, entry.msgctxt or "", entry.msgid_plural)
        catalogue[message] = tuple(forms) if entry.translated() else ()
    return catalogue


def write(path: Path, catalogue: Catalogue) -> None:
    if not catalogue:
        path.unlink(missing_ok=True)
        return
    file = polib.POFile(wrapwidth=0)
    file.metadata = metadata(path.parent.name)
    file.extend(_entry(message, catalogue[message]) for message in sorted(catalogue))
    path.write_text(str(file), encoding="utf-8", newline="\n")


def _entry(message: Message, translation: Translation) -> polib.POEntry:
    entry = polib.POEntry(msgid=message.text, msgctxt=message.context or None)
    if message.plural:
        entry.msgid_plural = message.plural
        entry.msgstr_plural = dict(enumerate(translation or ("", "")))
    elif translation:
        entry.msgstr = translation[0]
    return entry
