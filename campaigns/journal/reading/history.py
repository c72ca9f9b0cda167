"""A page's earlier versions, read backwards from the log."""

from copy import copy
from dataclasses import dataclass
from datetime import datetime

from campaigns.core.models import Change, Entry, Membership
from campaigns.journal.models import Page
from campaigns.journal.writing import passages

MOST_CHANGES = 200


@dataclass(frozen=True, slots=True)
class Version:
    """`body` is as its reader may see it."""

    seq: int
    author: str
    saved_at: datetime
    title: str
    body: str


def versions(page: Page, member: Membership) -> list[Version]:
    """Newest first. A player gets those that were shared with them, and no sign of the others."""
    changes = Change.objects.filter(model=page._meta.label_lower, row=page.pk)
    changes = changes.select_related("entry").defer("entry__blocks", "entry__job")
    state, secrets = copy(page), _secret_lines(page)
    found: list[Version] = []
    for change in changes.order_by("-entry__seq", "-pk")[:MOST_CHANGES]:
        entry, body = change.entry, state.body_for(member)
        if state.is_open_to(member) and (member.is_gm or _may_recall(member, entry, body, secrets)):
            if found and (found[-1].title, found[-1].body) == (state.title, body):
                found.pop()
            found.append(Version(entry.seq, entry.author, entry.created_at, state.title, body))
        for field in change.fields:
            setattr(state, field["path"][0], field["before"])
    return found


def _secret_lines(page: Page) -> set[str]:
    public = passages.readable(page.body, secrets=False)
    contents = (part.content for part in passages.split(page.body) if part.secret)
    lines = {line.strip() for content in contents for line in content.splitlines()}
    return {line for line in lines if line not in public}


def _may_recall(member: Membership, entry: Entry, body: str, secrets: set[str]) -> bool:
    """A GM mends a slip by undoing it, or by moving the words into a GM-only passage."""
    if entry.undone_by is not None:
        return False
    return entry.member_id == member.pk or not any(line in body for line in secrets)
