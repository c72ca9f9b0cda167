"""One language's catalogues, held against the messages in the source."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from campaigns.translations import catalogues
from campaigns.translations.areas import sources_by_area
from campaigns.translations.catalogues import Catalogue, Translation
from campaigns.translations.compiler import compile_language
from campaigns.translations.extraction import Message, extract
from campaigns.translations.typography import polish

PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[sd]|\{\{|\}\}|\{[^{}]*\}|[{}]")


class Project:
    def __init__(self, root: Path, language: str) -> None:
        self.folder = root / "locale" / language
        self.sources = sources_by_area(root)
        self.catalogues = {path.stem: catalogues.read(path) for path in self.folder.glob("*.po")}
        self.areas = sorted({*self.sources, *self.catalogues})

    def messages(self, area: str) -> set[Message]:
        return {message for path in self.sources.get(area, []) for message in extract(path)}

    def update(self, areas: Iterable[str]) -> None:
        """Add new messages, with the translation that another area gave them; drop the unused."""
        known: Catalogue = {
            message: translation
            for catalogue in self.catalogues.values()
            for message, translation in catalogue.items()
            if translation
        }
        for area in areas:
            own = self.catalogues.get(area, {})
            self.catalogues[area] = {
                message: own.get(message) or known.get(message, ())
                for message in self.messages(area)
            }

    def fill(self, areas: Iterable[str], answers: Mapping[str, str | list[str]]) -> set[str]:
        """Store translations by message key, and return the keys that matched no message."""
        unused = set(answers)
        for catalogue in (self.catalogues[area] for area in areas):
            for message in catalogue:
                answer = answers.get(message.key, "")
                forms = [answer] if isinstance(answer, str) else answer
                if all(forms) and len(forms) == (2 if message.plural else 1):
                    catalogue[message] = tuple(polish(form) for form in forms)
                    unused.discard(message.key)
        return unused

    def save(self, areas: Iterable[str]) -> None:
        for area in areas:
            catalogues.write(self.folder / f"{area}.po", self.catalogues[area])
        compile_language(self.folder)

    def untranslated(self, areas: Iterable[str]) -> list[Message]:
        entries = (entry for area in areas for entry in self.catalogues[area].items())
        return sorted({message for message, translation in entries if not translation})

    def gaps(self, area: str) -> Iterator[str]:
        catalogue, messages = self.catalogues.get(area, {}), self.messages(area)
        for message in sorted(messages):
            if not catalogue.get(message):
                yield f"{area}: missing: {message.key!r}"
        for message in sorted(catalogue.keys() - messages):
            yield f"{area}: stale: {message.key!r}"

    def mistakes(self, area: str) -> Iterator[str]:
        for message, translation in self.catalogues.get(area, {}).items():
            if not translation:
                continue
            if not _keeps_placeholders(message, translation):
                yield f"{area}: placeholders differ: {message.key!r} is {_quote(translation)}"
            for other, catalogue in self.catalogues.items():
                if (theirs := catalogue.get(message)) and theirs != translation:
                    yield (
                        f"{area}: {message.key!r} is {_quote(translation)} here but "
                        f"{_quote(theirs)} in {other}: agree, or give one of them a context"
                    )


def _quote(translation: Translation) -> str:
    return " / ".join(f"“{form}”" for form in translation)


def _keeps_placeholders(message: Message, translation: Translation) -> bool:
    wanted = set(PLACEHOLDER.findall(message.plural or message.text))
    *singulars, last = (set(PLACEHOLDER.findall(form)) for form in translation)
    # A singular may spell its count out, in either language.
    allowed = wanted | set(PLACEHOLDER.findall(message.text))
    return last == wanted and all(singular <= allowed for singular in singulars)
