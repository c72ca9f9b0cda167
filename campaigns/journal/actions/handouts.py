"""Preparing handouts, and showing them at the right moment."""

from collections.abc import Iterable, Mapping

from django.utils import timezone

from campaigns.core import uploads
from campaigns.core.log.recording import Action, action, locked
from campaigns.core.models import Membership
from campaigns.core.models.entry import reader_list
from campaigns.journal.actions import checks, texts
from campaigns.journal.models import Handout, Receipt, Sharing
from campaigns.journal.models.document import ids_in
from rules.text import RefusalError, Text

THUMBNAIL_SIDE = 560

Files = dict[str, uploads.CheckedFile]


def create_handout(
    *, member: Membership, title: str, body: str = "", data: bytes | None = None
) -> Handout:
    """`data` is an image or a PDF. Nobody but the GMs sees a handout until it is shown."""
    checks.require(member.is_gm)
    files = _checked_files(data)
    title, body = checks.title(title), checks.body(body)
    _refuse_if_empty(body, bool(files))
    with action(member) as act:
        stored = _stored(files, member)
        handout = act.create(Handout(campaign=act.campaign, title=title, body=body, **stored))
        texts.bind_links_in(handout, member)
        act.say(Text("New handout: “{title}”.", title=title))
    return handout


def edit_handout(
    *,
    member: Membership,
    handout_id: int,
    title: str | None = None,
    body: str | None = None,
    data: bytes | None = None,
    remove_file: bool = False,
    bases: Mapping[str, str] | None = None,
) -> Handout:
    """A replaced file stays in storage, for undo."""
    checks.require(member.is_gm)
    files = _checked_files(data)
    values = {
        "title": None if title is None else checks.title(title),
        "body": None if body is None else checks.body(body),
    }
    with action(member) as act:
        handout = checks.found(Handout.objects.visible_to(member), handout_id)
        changed = texts.edit(act, handout, values, bases or {})
        if files or remove_file:
            act.update(handout, **{"file": "", "thumbnail": ""} | _stored(files, member))
        _refuse_if_empty(handout.body, bool(handout.file))
        if changed or files or remove_file:
            act.say(Text("“{title}” is edited.", title=handout.title))
    return handout


def show_handout(
    *,
    member: Membership,
    handout_id: int,
    reader_ids: Iterable[int] | None = None,
    on_screens: bool = True,
) -> Handout:
    """Give it to these players, or to everyone. Earlier readers keep it."""
    with action(member) as act:
        handout = _kept(member, handout_id)
        if reader_ids is None:
            chosen = checks.players(member)
            _open_to_everyone(act, handout)
        else:
            chosen = checks.readers(member, reader_ids)
            act.tell(chosen)
            if handout.sharing != Sharing.EVERYONE:
                readers = reader_list(handout.reader_ids | chosen)
                act.update(handout, sharing=Sharing.CHOSEN.value, readers=readers)
        if on_screens:
            act.update(handout, handed_to=reader_list(ids_in(handout.handed_to) | chosen))
            handout.receipts.filter(member_id__in=chosen).delete()
        act.update(handout, shown_at=timezone.now())
        act.say(Text("Handout: “{title}”.", title=handout.title))
    return handout


def display_handout(*, member: Membership, handout_id: int) -> Handout:
    """Put it on the table display, in place of any other. What the table sees, everyone keeps."""
    with action(member) as act:
        handout = _kept(member, handout_id)
        for other in act.campaign.handouts.filter(on_display=True).exclude(pk=handout.pk):
            act.update(other, on_display=False)
        _open_to_everyone(act, handout)
        act.update(handout, on_display=True, shown_at=timezone.now())
        act.say(Text("Handout: “{title}”.", title=handout.title))
    return handout


def clear_display(*, member: Membership) -> None:
    checks.require(member.is_gm)
    with action(member) as act:
        for handout in act.campaign.handouts.filter(on_display=True):
            act.update(handout, on_display=False)


def withdraw_handout(*, member: Membership, handout_id: int) -> Handout:
    with action(member) as act:
        handout = _kept(member, handout_id)
        act.update(handout, sharing=Sharing.GM.value, readers="", handed_to="")
        act.update(handout, on_display=False, shown_at=None)
        act.say(Text("“{title}” is taken back from the players.", title=handout.title))
    return handout


def delete_handout(*, member: Membership, handout_id: int) -> Handout:
    with action(member) as act:
        handout = _kept(member, handout_id)
        act.update(handout, deleted=True, on_display=False)
        act.say(Text("“{title}” goes to the bin.", title=handout.title))
    return handout


def restore_handout(*, member: Membership, handout_id: int) -> Handout:
    checks.require(member.is_gm)
    with action(member) as act:
        handout = checks.found(Handout.objects.open_to(member).filter(deleted=True), handout_id)
        act.update(handout, deleted=False)
        act.say(Text("“{title}” comes back from the bin.", title=handout.title))
    return handout


def mark_seen(*, member: Membership, handout_id: int) -> None:
    """A GM who looks through a player's eyes leaves the handout new to that player."""
    unseen = Handout.objects.new_to(member).filter(pk=handout_id)
    if member.pk and not member.watched_by and unseen.exists():
        with locked(member.campaign_id):
            Receipt.objects.get_or_create(handout_id=handout_id, member=member)


def _kept(member: Membership, handout_id: int) -> Handout:
    checks.require(member.is_gm)
    return checks.found(Handout.objects.visible_to(member), handout_id)


def _open_to_everyone(act: Action, handout: Handout) -> None:
    act.update(handout, sharing=Sharing.EVERYONE.value, readers="")
    act.tell_everyone()


def _refuse_if_empty(body: str, has_file: bool) -> None:
    if not (body or has_file):
        raise RefusalError(Text("A handout needs some text, an image or a PDF."))


def _checked_files(data: bytes | None) -> Files:
    if data is None:
        return {}
    file = uploads.checked_upload(data)
    if file.extension == "pdf":
        return {"file": file}
    return {"file": file, "thumbnail": uploads.checked_image(file.content, THUMBNAIL_SIDE)}


def _stored(files: Files, member: Membership) -> dict[str, str]:
    return {column: uploads.store(file, member.campaign_id) for column, file in files.items()}
