"""Preparing, starting, pausing and ending encounters. Turns themselves are moves."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.shortcuts import get_object_or_404

from campaigns.characters.actions.roster import make_copies, who
from campaigns.characters.models import Character, Kind, Question
from campaigns.characters.play import jobs
from campaigns.characters.play.scenes import LiveScene, scene_to_change
from campaigns.core.log import undo
from campaigns.core.log.recording import Action, action
from campaigns.core.models import Audience, Entry, Membership
from campaigns.encounters.models import Encounter
from campaigns.encounters.scenes import bring_the_party, set_stage
from rules.common import turns
from rules.fields import Field, clean_value
from rules.fight import Side
from rules.report import Line
from rules.summary import Status
from rules.text import RefusalError, Text, counted, render

DETAILS = (Field("name", Text("Name"), required=True), Field("notes", Text("GM notes"), "long"))
SIDES = ("party", "foes")

_FATES = {
    Status.HURT: Text("hurt"),
    Status.BADLY_HURT: Text("badly hurt"),
    Status.DOWN: Text("out of action"),
    Status.DEAD: Text("dead"),
}


def _encounter(act: Action, encounter_id: int) -> Encounter:
    return act.own(get_object_or_404(Encounter.objects.visible_to(act.member), pk=encounter_id))


def running(member: Membership) -> Encounter | None:
    return Encounter.objects.visible_to(member).filter(state=Encounter.State.RUNNING).first()


def _running(act: Action) -> Encounter:
    if encounter := running(act.member):
        return act.own(encounter)
    raise RefusalError(Text("No encounter is running."))


def _play(act: Action, move: str, params: Mapping[str, Any], *known: Character) -> None:
    job = jobs.Job(move, None, dict(params), act.member.pk, by_gm=True, audience=Audience.PUBLIC)
    jobs.run(act, job, *known)
    # Running the move alone again would not redo the rest of the action.
    act.job = None


@contextmanager
def _planning(act: Action, encounter: Encounter, *known: Character) -> Iterator[LiveScene]:
    """A scene on this encounter's turn order, which is then saved where it belongs."""
    if encounter.state == Encounter.State.ENDED:
        raise RefusalError(Text("That encounter is over."))
    scene = scene_to_change(act, *known)
    fight = set_stage(scene, encounter)
    yield scene
    if encounter.is_running:
        scene.save(act)
    else:
        act.update(encounter, fight=fight.model_dump(mode="json"))


def prepare(*, member: Membership, name: str) -> Encounter:
    with action(member) as act:
        return act.create(Encounter(campaign=act.campaign, name=clean_value(DETAILS[0], name)))


def edit(*, member: Membership, encounter_id: int, values: Mapping[str, Any]) -> None:
    with action(member) as act:
        sent = {
            one.name: clean_value(one, values[one.name]) for one in DETAILS if one.name in values
        }
        act.update(_encounter(act, encounter_id), **sent)


def set_deleted(*, member: Membership, encounter_id: int, deleted: bool) -> None:
    """The copies made for a prepared encounter go, and come back, with it."""
    with action(member) as act:
        encounter = get_object_or_404(act.campaign.encounters, pk=encounter_id)
        if encounter.is_running:
            raise RefusalError(Text("End or pause the encounter first."))
        act.update(encounter, deleted=deleted)
        if encounter.state == Encounter.State.PREPARED:
            for copy in _copies(act, encounter.fight.get("order", ())):
                act.update(copy, deleted=deleted)


def _copies(act: Action, numbers: Sequence[int]) -> list[Character]:
    return list(
        act.campaign.characters.filter(number__in=numbers, copy_of__isnull=False, kind=Kind.NPC)
    )


def add(
    *,
    member: Membership,
    encounter_id: int,
    character_ids: Sequence[int] = (),
    copies: Mapping[int, int] | None = None,
    side: str = "",
    hidden: bool = False,
) -> None:
    """Add characters, and so many copies of each bestiary entry."""
    with action(member, Entry.Kind.PLAY) as act:
        encounter = _encounter(act, encounter_id)
        joining = _muster(act, character_ids, copies or {})
        if encounter.is_running:
            for row in joining:
                act.update(row, hidden=hidden and row.is_npc)
            params = {"who": [row.number for row in joining], "side": side if side in SIDES else ""}
            _play(act, "join_fight", params, *joining)
        else:
            _enlist(act, encounter, joining, side, hidden=hidden)


def _muster(
    act: Action, character_ids: Sequence[int], copies: Mapping[int, int]
) -> list[Character]:
    known = Character.objects.visible_to(act.member)
    rows = list(known.present().filter(pk__in=character_ids).order_by("pk"))
    originals = known.filter(pk__in=copies, kind=Kind.BESTIARY).order_by("pk")
    if len(rows) != len(set(character_ids)) or len(originals) != len(copies):
        raise RefusalError(Text("That character is no longer here."))
    turns.refuse_a_crowd(len(rows) + sum(copies.values()))
    for original in originals:
        rows += make_copies(act, original, copies[original.pk], hidden=True)
    if not rows:
        raise RefusalError(Text("Choose at least one combatant."))
    return [act.own(row) for row in rows]


def _enlist(
    act: Action, encounter: Encounter, rows: Sequence[Character], side: str, *, hidden: bool
) -> None:
    if encounter.state == Encounter.State.PAUSED:
        raise RefusalError(Text("Resume the encounter to add combatants."))
    with _planning(act, encounter, *rows) as scene:
        for actor in (scene.actor(row.number) for row in rows):
            chosen: Side = "party" if side == "party" else "foes"
            turns.join(scene, actor, chosen if side in SIDES else turns.usual_side(actor))
    if hidden:
        act.update(encounter, concealed=encounter.concealed + [r.number for r in rows if r.is_npc])


def drop(*, member: Membership, encounter_id: int, character_id: int) -> None:
    """Take someone out of a prepared encounter. A copy has no life outside it."""
    with action(member) as act:
        encounter = _encounter(act, encounter_id)
        if encounter.state != Encounter.State.PREPARED:
            raise RefusalError(Text("That encounter has already begun."))
        character = get_object_or_404(Character.objects.visible_to(member), pk=character_id)
        with _planning(act, encounter, character) as scene:
            listed = scene.in_fight(actor := scene.actor(character.number))
            turns.leave(scene, actor)
        for copy in _copies(act, [character.number] if listed else []):
            act.update(copy, deleted=True)


def conceal(*, member: Membership, encounter_id: int, character_id: int, concealed: bool) -> None:
    with action(member) as act:
        encounter = _encounter(act, encounter_id)
        number = get_object_or_404(Character.objects.visible_to(member), pk=character_id).number
        others = [other for other in encounter.concealed if other != number]
        act.update(encounter, concealed=[*others, number] if concealed else others)


def reorder(*, member: Membership, order: Sequence[int]) -> None:
    with action(member) as act, _planning(act, _running(act)) as scene:
        numbers = {scene.roster.rows[actor.id].pk: actor.id for actor in scene.fighters}
        turns.reorder(scene, [numbers.get(character_id, 0) for character_id in order])


def start(*, member: Membership, encounter_id: int) -> None:
    """Start or resume. Any other running encounter is paused."""
    with action(member, Entry.Kind.PLAY) as act:
        _start(act, _encounter(act, encounter_id))


def quick_fight(
    *,
    member: Membership,
    character_ids: Sequence[int] = (),
    copies: Mapping[int, int] | None = None,
    hidden: bool = False,
) -> Encounter:
    """Make an encounter and start it at once."""
    with action(member, Entry.Kind.PLAY) as act:
        rows = _muster(act, character_ids, copies or {})
        foes = dict.fromkeys((row.copy_of or row).name for row in rows if row.is_npc)
        name = ", ".join(foes)[:200] or render(Text("Encounter"))
        encounter = act.create(Encounter(campaign=act.campaign, name=name))
        _enlist(act, encounter, rows, "", hidden=hidden)
        _start(act, encounter, *rows)
    return encounter


def _start(act: Action, encounter: Encounter, *known: Character) -> None:
    if encounter.state not in (Encounter.State.PREPARED, Encounter.State.PAUSED):
        raise RefusalError(Text("That encounter has already begun."))
    if other := running(act.member):
        _shelve(act, other, Encounter.State.PAUSED)
    scene = scene_to_change(act, *known)
    fight = set_stage(scene, encounter)
    bring_the_party(scene)
    if not scene.fighters:
        raise RefusalError(Text("Choose at least one combatant."))
    scene.save(act)
    act.update(encounter, state=Encounter.State.RUNNING, first_seq=encounter.first_seq or act.seq)
    act.tell_everyone()
    if fight.round:
        act.say(Text("The fight resumes, in round {number}.", number=fight.round))
        return
    rows = [scene.roster.rows[actor.id] for actor in scene.fighters]
    for row in rows:
        act.update(row, hidden=row.is_npc and row.number in encounter.concealed)
    _play(act, "next_round", {}, *rows)
    foes = [who(row) for row in rows if row.is_npc and not row.hidden]
    news = Text("A fight begins: {foes}.", foes=foes) if foes else Text("A fight begins.")
    act.blocks.insert(0, Line(news, "title", notable=True))


def _shelve(act: Action, encounter: Encounter, state: Encounter.State) -> None:
    act.update(encounter, state=state, fight=act.campaign.fight or {})
    act.update(act.campaign, fight=None)
    for question in act.campaign.questions.open().filter(move=""):
        if question.data["job"]["move"] in (*turns.TURN_MOVES, "join_fight"):
            act.update(question, state=Question.State.DISMISSED)


def pause(*, member: Membership) -> None:
    with action(member) as act:
        _shelve(act, _running(act), Encounter.State.PAUSED)
        act.say(Text("The fight is paused."))
        act.tell_everyone()


def end(*, member: Membership) -> Encounter:
    """Sum the fight up. Copies from the bestiary leave the story with it."""
    with action(member, Entry.Kind.PLAY) as act:
        encounter, scene = _running(act), scene_to_change(act)
        fight = turns.running(scene)
        title = counted(
            "The fight ends after {count} round", "The fight ends after {count} rounds", fight.round
        )
        act.blocks.append(Line(title, "title", notable=True))
        for actor in scene.fighters:
            fate = _FATES.get(scene.system.status(scene, actor), Text("unharmed"))
            act.say(Text("{who}: {label}", who=actor.who, label=fate))
            scene.system.leave_fight(scene, actor)
        scene.save(act)
        _shelve(act, encounter, Encounter.State.ENDED)
        act.update(encounter, last_seq=act.seq)
        for copy in _copies(act, fight.order):
            act.update(copy, retired=True)
        act.tell_everyone()
    return encounter


def step_back(*, member: Membership, with_later: bool = False) -> None:
    """Go back to the previous turn, undoing what has been played since. From the first: nothing."""
    with action(member, Entry.Kind.UNDO) as act:
        encounter = _running(act)
        since = act.campaign.entries.standing().filter(seq__gt=encounter.first_seq or 0)
        played: list[Entry] = []
        for entry in since.order_by("-applied", "-seq").prefetch_related("changes").iterator(20):
            if _passes_a_turn(entry):
                if played and not with_later:
                    raise undo.EntangledError(played[::-1])
                undo.take_back(act, [entry, *played], with_later=with_later)
                act.say(Text("Back one turn."))
                act.tell_everyone()
                return
            if entry.kind == Entry.Kind.PLAY and entry.changes.all():
                played.append(entry)


def _passes_a_turn(entry: Entry) -> bool:
    changed = (field for change in entry.changes.all() for field in change.fields)
    return any(field["path"] == ["fight", "turn"] and field.get("before") for field in changed)
