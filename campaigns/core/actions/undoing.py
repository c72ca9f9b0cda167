"""The GM taking actions back, and putting them back."""

from django.db.models import Q

from campaigns.core.log import undo
from campaigns.core.log.recording import action
from campaigns.core.models import Entry, Membership
from rules.text import RefusalError, Text


def undo_card(*, member: Membership, card: int, with_later: bool = False) -> None:
    """An action with all its follow-ups."""
    with action(member, Entry.Kind.UNDO) as act:
        undo.announce_undo(act, undo.take_back_card(act, card, with_later=with_later))


def undo_entry(*, member: Membership, seq: int | None = None, with_later: bool = False) -> None:
    """One step of a card; by default, the latest thing done."""
    with action(member, Entry.Kind.UNDO) as act:
        standing = act.campaign.entries.standing().order_by("-applied", "-seq")
        # A player's note or reply leaves no card: it is not what the GM means to take back.
        unseen = Q(kind=Entry.Kind.EDIT, silent=True) & ~Q(member=member)
        entry = (standing.exclude(unseen) if seq is None else standing.filter(seq=seq)).first()
        if entry is None:
            raise RefusalError(Text("There is nothing to undo."))
        undo.announce_undo(act, undo.take_back(act, [entry], with_later=with_later))


def redo(*, member: Membership, undo_seq: int | None = None) -> None:
    """What one undo took back; by default, the latest."""
    with action(member, Entry.Kind.REDO) as act:
        entries = act.campaign.entries
        undos = entries.filter(kind=Entry.Kind.UNDO, seq__in=entries.values("undone_by"))
        latest = (undos if undo_seq is None else undos.filter(seq=undo_seq)).order_by("seq").last()
        if latest is None:
            raise RefusalError(Text("There is nothing to redo."))
        undo.put_back(act, latest.seq)
