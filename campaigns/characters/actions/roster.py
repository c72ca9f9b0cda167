"""Who is in the campaign: making characters, handing them over, retiring and deleting them."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaigns.characters.models import Character, Kind
from campaigns.characters.play import jobs
from campaigns.characters.play.jobs import Job
from campaigns.core.log.recording import Action, action
from campaigns.core.models import Audience, Membership
from rules.fields import Field, clean_value
from rules.moves import Move
from rules.sheet import Sheet
from rules.text import RefusalError, Text, Who, render

NAME = Field("name", Text("Name"))


def ways_to_start(member: Membership) -> list[Move[Any]]:
    moves = member.campaign.system.moves
    return [move for move in moves if move.start and (member.is_gm or not move.gm_only)]


def who(character: Character) -> Who:
    return Who(character.number, character.name, character.is_secret)


def add_character(
    act: Action, *, name: str, sheet: Sheet, kind: str = Kind.PC, **fields: Any
) -> Character:
    """A player makes only their own character. A new NPC is hidden, unless `hidden` says not."""
    member = act.member
    if not member.plays or (kind != Kind.PC and not member.is_gm):
        raise PermissionDenied
    fields.setdefault("hidden", kind == Kind.NPC)
    fields.setdefault("owner", member if kind == Kind.PC and not member.is_gm else None)
    data = sheet.model_dump(mode="json")
    row = Character(campaign=act.campaign, name=clean_value(NAME, name), kind=kind, sheet=data)
    row.number = Character.next_number(act.campaign.pk)
    for column, value in fields.items():
        setattr(row, column, value)
    return act.create(row)


def create_character(
    *,
    member: Membership,
    name: str,
    kind: str,
    start: str = "",
    params: Mapping[str, Any] | None = None,
    join_fight: bool = False,
) -> Character:
    """`start` is one of the game's ways to begin a sheet; without it the sheet is blank."""
    if kind not in Kind.values or (start and start not in [m.key for m in ways_to_start(member)]):
        raise RefusalError(Text("This game has no such action."))
    with action(member) as act:
        blank, joins = act.campaign.system.sheet_type(), join_fight and kind == Kind.NPC
        hidden = kind == Kind.NPC and not joins
        character = add_character(act, name=name, sheet=blank, kind=kind, hidden=hidden)
        if start:
            job = _job(member, start, character, params or {})
            jobs.run(act, job, character, typing=bool(character.name) and not joins)
        act.update(character, name=character.name or render(Text("Unnamed")))
        act.job = None
        if not act.blocks:
            act.say(Text("{who} is created.", who=who(character)))
        act.audience = Audience.PRIVATE
        act.tell([character.owner_id])
        if joins and act.campaign.fight:
            job = _job(member, "join_fight", None, {"who": [character.number]})
            for block in act.blocks:
                block.secret = True
            jobs.run(act, job, character, typing=False)
            act.job = None
    return character


def _job(
    member: Membership, move: str, character: Character | None, params: Mapping[str, Any]
) -> Job:
    actor = character.number if character else None
    return Job(move, actor, dict(params), member.pk, member.is_gm, Audience.PRIVATE)


def make_copies(act: Action, original: Character, count: int, *, hidden: bool) -> list[Character]:
    """Numbered NPCs, each with its own sheet. The numbers go on from those still in play."""
    names = original.copies.present().values_list("name", flat=True)
    numbers = (name.rpartition(" ")[2] for name in names)
    last = max((int(one) for one in numbers if one.isdecimal() and len(one) < 7), default=0)
    first = Character.next_number(act.campaign.pk)
    copies = [
        Character(
            campaign=act.campaign,
            number=first + place,
            name=f"{original.name[:180]} {last + 1 + place}",
            kind=Kind.NPC,
            sheet=original.sheet,
            portrait=original.portrait,
            hidden=hidden,
            gm_answers=original.gm_answers,
            copy_of=original,
        )
        for place in range(count)
    ]
    return list(act.create_all(copies))


def duplicate(*, member: Membership, character_id: int, kind: str = "") -> Character:
    """With a `kind`, a copy of that kind: an NPC saved to the bestiary, or drawn from it."""
    with action(member) as act:
        original = get_object_or_404(Character.objects.visible_to(member), pk=character_id)
        kind = kind if kind in Kind.values else original.kind
        sheet = act.campaign.system.read_sheet(original.sheet)
        copy = add_character(
            act, name=original.name, sheet=sheet, kind=kind, portrait=original.portrait
        )
        act.say(Text("{who} is created.", who=who(copy)))
    return copy


def claim(*, member: Membership, character_id: int) -> None:
    with action(member) as act:
        character = get_object_or_404(Character.objects.visible_to(member), pk=character_id)
        if character.kind != Kind.PREGEN or character.retired:
            raise RefusalError(Text("Someone else has already taken that character."))
        act.update(character, kind=Kind.PC, owner_id=member.pk)
        act.say(Text("{player} plays {who}.", player=member.name, who=who(character)))
        act.tell_everyone()


def arrange(*, member: Membership, character_ids: Sequence[int], **values: Any) -> None:
    """Set `kind`, `owner_id`, `hidden`, `gm_answers`, `retired` or `deleted`.

    A player can only retire their own character, or bring it back.
    """
    if not member.is_gm and set(values) != {"retired"}:
        raise PermissionDenied
    with action(member) as act:
        allowed = act.campaign.characters if member.is_gm else Character.objects.played_by(member)
        owner = _player(act, values.get("owner_id"))
        for character_id in character_ids:
            character = act.own(get_object_or_404(allowed, pk=character_id))
            _arrange(act, character, values, owner)
        act.tell_everyone()


def _player(act: Action, member_id: int | None) -> Membership | None:
    seats = act.campaign.memberships.current()
    return get_object_or_404(seats, pk=member_id) if member_id else None


def _arrange(
    act: Action, character: Character, values: Mapping[str, Any], owner: Membership | None
) -> None:
    changed = {name for name, value in values.items() if getattr(character, name) != value}
    stays = character.kind if "kind" not in changed else values["kind"]
    leaves = values.get("retired") or values.get("deleted") or stays not in (Kind.PC, Kind.NPC)
    if leaves and str(character.number) in (act.campaign.fight or {}).get("fighters", ()):
        job = _job(act.member, "leave_fight", character, {})
        jobs.run(act, job, character, typing=False)
        act.job = None
    if character.kind == Kind.BESTIARY and stays == Kind.NPC and "hidden" not in values:
        act.update(character, hidden=True)
    act.update(character, **values)
    if character.kind != Kind.PC:
        act.update(character, owner_id=None)
    if not character.is_npc:
        act.update(character, hidden=False)
    name = who(character)
    if "hidden" in changed and character.is_npc:
        hidden, shown = Text("{who} is hidden.", who=name), Text("{who} appears.", who=name)
        act.say(hidden if character.hidden else shown)
    if "owner_id" in changed and owner and character.owner_id:
        act.say(Text("{player} plays {who}.", player=owner.name, who=name))
    if "retired" in changed:
        left, back = Text("{who} leaves the story.", who=name), Text("{who} is back.", who=name)
        act.say(left if character.retired else back)
    if "deleted" in changed:
        gone, back = Text("{who} is deleted.", who=name), Text("{who} is back.", who=name)
        act.say(gone if character.deleted else back, secret=True)
