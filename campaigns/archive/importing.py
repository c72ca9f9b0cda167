"""Making a new campaign from an archive, a batch at a time so that other tables play on."""

import codecs
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.db import DataError, IntegrityError

from campaigns.accounts.models import User
from campaigns.archive import checks, sections
from campaigns.archive.references import References
from campaigns.archive.sections import CAMPAIGN, LOG, MEMBERS, STATE, UNDOABLE, Section
from campaigns.core import uploads
from campaigns.core.log.recording import locked
from campaigns.core.models import Campaign, Change, Entry, Membership, Role
from rules.imports.character_file import damaged, system_of
from rules.imports.documents import parse_json
from rules.text import RefusalError, Text

BATCH_ROWS = 500
BATCH_BYTES = 2 * 1024**2
LONGEST_LINE = 8 * 1024**2
MOST_FILES = 20_000
MOST_ROWS = 2_000_000

_BAD_VALUE = (ValueError, TypeError, LookupError, AttributeError, ValidationError, OverflowError)
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


@contextmanager
def _reading(place: str) -> Iterator[None]:
    try:
        yield
    except (*_BAD_VALUE, *_BAD_ZIP, IntegrityError, DataError) as error:
        raise damaged(place) from error


def _opened(file: IO[bytes]) -> zipfile.ZipFile:
    # The directory is read whole, so its size is checked first.
    end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
    if not end:
        raise RefusalError(Text("This is not a Paravent campaign archive, or it is cut short."))
    if end[zipfile._ECD_SIZE] > MOST_FILES * 200:  # type: ignore[attr-defined]
        raise RefusalError(Text("An archive holds at most {limit} files.", limit=MOST_FILES))
    with _reading("zip"):
        archive = zipfile.ZipFile(file)
    if sum(info.file_size for info in archive.infolist()) > sections.MOST_BYTES:
        limit = sections.MOST_GIGABYTES
        raise RefusalError(Text("An archive is at most {limit} GB once unpacked.", limit=limit))
    if {info.compress_type for info in archive.infolist()} - {
        zipfile.ZIP_STORED,
        zipfile.ZIP_DEFLATED,
    }:
        raise damaged("zip")
    return archive


class Import:
    """Opening it checks the outside of the archive; `run` does the work."""

    def __init__(self, file: IO[bytes]) -> None:
        self.archive = _opened(file)
        # An archive that was unpacked and zipped again has everything inside one folder.
        names = sorted(self.archive.namelist(), key=len)
        found = [name for name in names if name.rpartition("/")[2] == sections.MANIFEST]
        if not found:
            raise RefusalError(Text("This is not a Paravent campaign archive, or it is cut short."))
        self.folder = found[0].removesuffix(sections.MANIFEST)
        with _reading(sections.MANIFEST), self.archive.open(found[0]) as member:
            manifest = parse_json(member.read(LONGEST_LINE).decode("utf-8-sig"))
            if manifest["format"] != sections.FORMAT:
                raise ValueError
            self.system = system_of(manifest, sections.VERSION)
            self.stored: dict[str, str] = {}
            self.references = References(self.stored.__getitem__)
            values = self._checked(CAMPAIGN, manifest["campaign"])
        self.campaign = Campaign(system_key=self.system.key, **values)
        self._total = sum(info.file_size for info in self.archive.infolist())
        self._read = self._rows = 0

    def run(self, user: User) -> Iterator[float]:
        """Yields the share done. Nobody has a seat until the end; a failure leaves nothing."""
        self.campaign.save()
        self.references.ids[CAMPAIGN.label] = {1: self.campaign.pk}
        try:
            yield from self._files()
            for section in (*STATE, LOG):
                yield from self._section(section)
            self._seat(user)
        except BaseException:
            self._discard()
            raise

    def _discard(self) -> None:
        entries = Entry.objects.filter(campaign=self.campaign)
        while batch := list(entries.values_list("pk", flat=True)[:BATCH_ROWS]):
            with locked(self.campaign.pk):
                entries.filter(pk__in=batch).delete()
        with locked(self.campaign.pk) as campaign:
            campaign.delete()
        for name in self.stored.values():
            default_storage.delete(name)

    def _files(self) -> Iterator[float]:
        """They get new random names: a name in the archive is never used as a path."""
        for info in self.archive.infolist():
            name = info.filename.removeprefix(self.folder)
            known = name.startswith("files/") and name.rpartition(".")[2] in uploads.CONTENT_TYPES
            if known and name not in self.stored:
                with _reading(name), self.archive.open(info) as member:
                    checked = uploads.checked_upload(member.read(uploads.MOST_BYTES + 1))
                self.stored[name] = uploads.store(checked, self.campaign.pk)
                self._read += info.file_size
                yield self._read / self._total

    def _lines(self, section: Section) -> Iterator[tuple[str, Any, int]]:
        with (
            _reading(section.file_name),
            self.archive.open(self.folder + section.file_name) as file,
        ):
            for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 1):
                place = f"{section.file_name}:{number}"
                self._rows += 1
                if self._rows > MOST_ROWS:
                    raise RefusalError(
                        Text("An archive holds at most {limit} rows.", limit=MOST_ROWS)
                    )
                if line.removeprefix(codecs.BOM_UTF8).strip():
                    yield place, _parsed(line, place), len(line)

    def _section(self, section: Section) -> Iterator[float]:
        batch: list[tuple[Any, list[Any]]] = []
        size = 0
        for place, values, length in self._lines(section):
            with _reading(place):
                changes = checks.CHANGES.validate_python(values.pop("changes", []))
                if _line_referred_to(section, values) > len(self.references.ids[section.label]):
                    self._save(section, batch)
                batch.append((self._built(section, values), changes))
            size, self._read = size + length, self._read + length
            if len(batch) >= BATCH_ROWS or size > BATCH_BYTES:
                self._save(section, batch)
                size = 0
                yield self._read / self._total
        self._save(section, batch)

    def _checked(self, section: Section, values: dict[str, Any]) -> dict[str, Any]:
        if values.keys() != section.columns.keys():
            raise KeyError
        if section.name == "questions" and not values["move"]:
            checks.suspended_job(values["data"])
        typed = {
            name: checks.column(self.system, section, name, one) for name, one in values.items()
        }
        return self.references.row(section, typed)

    def _built(self, section: Section, values: dict[str, Any]) -> Any:
        owner = {"campaign": self.campaign} if section.campaign_path == "campaign" else {}
        if section is LOG and not 0 < values["seq"] <= self.campaign.last_seq:
            raise ValueError
        return section.model(**self._checked(section, values), **owner)

    def _save(self, section: Section, batch: list[tuple[Any, list[Any]]]) -> None:
        ids = self.references.ids[section.label]
        with _reading(section.file_name), locked(self.campaign.pk):
            for row in section.model._default_manager.bulk_create([row for row, _ in batch]):
                ids[row.seq if isinstance(row, Entry) else len(ids) + 1] = row.pk
            changes = [self._change(row, one) for row, changes in batch for one in changes]
            Change.objects.bulk_create(changes)
        batch.clear()

    def _change(self, entry: Entry, change: dict[str, Any]) -> Change:
        section = UNDOABLE[change["section"]]
        for field in change["fields"]:
            checks.diff(self.system, section, field)
        return Change(
            entry=entry,
            model=section.label,
            row=self.references.ids[section.label][change["row"]],
            created=change["created"],
            fields=[self.references.diff(section, field) for field in change["fields"]],
        )

    def _seat(self, user: User) -> None:
        """Whoever imports takes the first GM's seat. The others wait for an invitation."""
        with locked(self.campaign.pk):
            seat = MEMBERS.rows(self.campaign).filter(role=Role.GM, deleted=False).first()
            seat = seat or Membership(campaign=self.campaign, role=Role.GM)
            seat.user = user
            seat.save()


def _line_referred_to(section: Section, values: dict[str, Any]) -> int:
    """The line of its own file, or 0, that must be saved before this one can be built."""
    if section.name == "questions" and not values["move"]:
        return values["data"]["job"]["question"] or 0
    return values.get("copy_of_id") or 0


def _parsed(line: bytes, place: str) -> Any:
    try:
        return parse_json(line.decode("utf-8-sig"))
    except (RefusalError, UnicodeDecodeError) as error:
        raise damaged(place) from error
