"""Taking actions back, and putting them back."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from django.apps import apps
from django.db.models import Field

from campaigns.core.log.diffs import ABSENT, Diff, overlap, patched, read
from campaigns.core.log.recording import Action, as_json
from campaigns.core.models import Audience, Change, Entry, Tracked
from rules.text import RefusalError, Text, counted

# An offer that ran out because its character rolled again ties the two actions in no way.
LAPSED = {"path": ["state"], "before": "open", "after": "lapsed"}


class EntangledError(RefusalError):
    """Later actions built on the one to take back. They can be taken back with it."""

    status = 409

    def __init__(self, later: Sequence[Entry]) -> None:
        super().__init__(
            counted(
                "{count} later action depends on this one.",
                "{count} later actions depend on this one.",
                len(later),
            )
        )
        self.later = later


def take_back(act: Action, entries: Sequence[Entry], *, with_later: bool) -> list[Entry]:
    """Revert these entries and those that depend on them, newest first."""
    chain = _with_dependents(act, entries)
    cards = {entry.card for entry in entries}
    later = [entry for entry in chain if entry.card not in cards]
    if later and not with_later:
        raise EntangledError(later)
    for entry in reversed(chain):
        for change in reversed(_changes(entry)):
            row = _row(act, change)
            for field in change.fields:
                _write(act, row, field, "before")
        act.update(entry, undone_by=act.seq)
    return chain


def take_back_card(act: Action, card: int, *, with_later: bool) -> list[Entry]:
    """Undoing an amendment brings back what it replaced, so go on until nothing stands."""
    entries = [
        act.own(one) for one in act.campaign.entries.filter(card=card, kind__in=Entry.UNDOABLE)
    ]
    undone: list[Entry] = []
    while standing := [entry for entry in entries if entry.undone_by is None]:
        undone += take_back(act, standing, with_later=with_later)
    return undone


def announce_undo(act: Action, undone: Sequence[Entry]) -> None:
    if not undone:
        raise RefusalError(Text("There is nothing to undo."))
    count = len({entry.card for entry in undone})
    act.say(counted("{count} action is undone.", "{count} actions are undone.", count))
    _reach_the_same_readers(act, undone)


def put_back(act: Action, undo_seq: int) -> None:
    """Redo all that one undo took back, provided nothing has changed since."""
    undone = act.campaign.entries.filter(undone_by=undo_seq, seq__lt=undo_seq)
    entries = [act.own(one) for one in undone.order_by("applied", "seq")]
    if not entries:
        raise RefusalError(Text("There is nothing to redo."))
    for entry in entries:
        act.update(entry, undone_by=None, applied=act.seq)
        for change in _changes(entry):
            row = _row(act, change)
            for field in change.fields:
                if field != LAPSED and not _holds(row, field, change):
                    raise RefusalError(Text("Too much has changed since to redo this."))
                _write(act, row, field, "after")
    count = len({entry.card for entry in entries})
    act.say(counted("{count} action is redone.", "{count} actions are redone.", count))
    _reach_the_same_readers(act, entries)


def _reach_the_same_readers(act: Action, entries: Iterable[Entry]) -> None:
    """The count would give away secret actions, unless everyone saw them all."""
    if all(entry.audience == Audience.PUBLIC for entry in entries):
        act.tell_everyone()


def _changes(entry: Entry) -> list[Change]:
    return sorted(entry.changes.all(), key=lambda change: change.pk)


def _with_dependents(act: Action, entries: Sequence[Entry]) -> list[Entry]:
    wanted = {entry.pk for entry in entries}
    since = min(entry.applied for entry in entries)
    candidates = act.campaign.entries.filter(applied__gte=since, kind__in=Entry.UNDOABLE)
    touched: dict[tuple[str, int], list[list[str]]] = {}
    chain = []
    for stored in candidates.order_by("applied", "seq").prefetch_related("changes"):
        entry, paths = act.own(stored), _paths(stored)
        depends = any(overlap(path, other) for row, path in paths for other in touched.get(row, ()))
        if entry.undone_by is None and (entry.pk in wanted or depends):
            chain.append(entry)
            for row, path in paths:
                touched.setdefault(row, []).append(path)
            touched[(Entry._meta.label_lower, entry.pk)] = [[]]
    return chain


def _paths(entry: Entry) -> list[tuple[tuple[str, int], list[str]]]:
    """A creation touches the whole row."""
    return [
        ((change.model, change.row), [] if change.created else field["path"])
        for change in entry.changes.all()
        for field in change.fields
        if field != LAPSED
    ]


def _row(act: Action, change: Change) -> Tracked:
    return act.get(cast("type[Tracked]", apps.get_model(change.model)), change.row)


def _holds(row: Tracked, field: Diff, change: Change) -> bool:
    """Whether the row is as the change found it. A row that is gone takes no change."""
    column, *keys = field["path"]
    if row.deleted and column != "deleted" and not change.created:
        return False
    return bool(read(as_json(getattr(row, column)), keys) == field.get("before", ABSENT))


def _write(act: Action, row: Tracked, field: Diff, side: str) -> None:
    column, *keys = field["path"]
    value: Any = patched(getattr(row, column), keys, field.get(side, ABSENT))
    typed = cast("Field[Any, Any]", row._meta.get_field(column)).to_python(value)
    act.update(row, **{column: typed})
