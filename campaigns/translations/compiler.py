"""Merges a language's catalogues into the one file that Django reads.

The wheel's build hook loads this file alone, so it imports nothing of the project.
"""

import os
from pathlib import Path

import polib

PLURAL_FORMS = {"fr": "nplurals=2; plural=(n > 1);"}


def metadata(language: str) -> dict[str, str]:
    return {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": PLURAL_FORMS[language],
    }


def compiled_path(folder: Path) -> Path:
    return folder / "LC_MESSAGES" / "django.mo"


def compile_language(folder: Path) -> None:
    entries = {
        (entry.msgctxt, entry.msgid, entry.msgid_plural): entry
        for path in sorted(folder.glob("*.po"))
        for entry in polib.pofile(path.read_text(encoding="utf-8-sig")).translated_entries()
    }
    merged = polib.POFile()
    merged.metadata = metadata(folder.name)
    merged.extend(entries.values())
    target = compiled_path(folder)
    target.parent.mkdir(exist_ok=True)
    draft = target.with_name(f"{os.getpid()}.mo")
    draft.write_bytes(merged.to_binary())
    draft.replace(target)


def compile_stale(locale: Path) -> None:
    for folder in (locale / language for language in PLURAL_FORMS):
        target = compiled_path(folder)
        # The folder's own time changes when a catalogue is removed.
        changed = max(path.stat().st_mtime_ns for path in [folder, *folder.glob("*.po")])
        if not target.exists() or target.stat().st_mtime_ns < changed:
            compile_language(folder)
