"""`paravent serve --demo`: one campaign per game, in mid-adventure."""

import os
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import translation

from campaigns.accounts.models import User
from campaigns.characters.actions import creation
from campaigns.characters.models import Character, Kind, Question
from campaigns.characters.play import jobs
from campaigns.core.actions.campaigns import create_campaign
from campaigns.core.log.recording import action
from campaigns.core.models import Entry, Membership
from campaigns.encounters.actions import combatants, planning, running
from campaigns.journal.actions.demo import close_demo, open_demo
from rules import registry
from rules.demo import Demo, DemoEncounter, DemoStep
from rules.dice import ListedDice, Rolled, SecureDice, Throw
from rules.text import Label, Text, render

_KINDS = {"player": Kind.PC, "npc": Kind.NPC, "hidden": Kind.NPC, "bestiary": Kind.BESTIARY}


def create_demo() -> tuple[User, User]:
    """The demo's GM and player. Campaigns that they already have are left as they are."""
    french = (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("fr")
    with translation.override("fr" if french else "en"), transaction.atomic():
        # No one can sign up with a colon in their name, so these are never a real person's.
        gm, player = _user("demo:gm", Text("Demo GM")), _user("demo:player", Text("Demo player"))
        present = set(gm.memberships.values_list("campaign__system_key", flat=True))
        for key, system in reversed(registry.systems().items()):
            if key not in present and (demo := system.demo()):
                create_campaign_from(demo, key, gm, player)
    return gm, player


def _user(username: str, name: Text) -> User:
    known = User.objects.named(username).first()
    return known or User.objects.create_user(username, display_name=render(name))


def create_campaign_from(demo: Demo, game: str, gm_user: User, player_user: User) -> Membership:
    gm = create_campaign(user=gm_user, name=render(demo.name), system_key=game)
    player = Membership.objects.create(campaign=gm.campaign, user=player_user)
    gm.campaign.description = render(demo.pitch)
    gm.campaign.save(update_fields=["description"])
    cast = _cast(demo, gm, player)
    session = open_demo(member=gm, content=demo.pages)
    for step in demo.steps:
        _play(step, gm, player, cast)
    close_demo(member=gm, session=session)
    prepared = planning.prepare(member=gm, name=render(demo.prepared.name))
    combatants.add(member=gm, encounter_id=prepared.pk, **_foes(demo.prepared, cast))
    fight = running.quick_fight(member=gm, **_foes(demo.running, cast))
    name = render(demo.running.name)
    planning.edit(member=gm, encounter_id=fight.pk, values={"name": name})
    return gm


def _cast(demo: Demo, gm: Membership, player: Membership) -> dict[str, Character]:
    party = [one for one in demo.characters if one.role == "player"]
    with action(gm) as act:
        return {
            one.key: creation.add_character(
                act,
                name=render(one.name),
                sheet=one.sheet,
                kind=_KINDS[one.role],
                hidden=one.role == "hidden",
                owner=player if one is party[0] else None,
            )
            for one in demo.characters
        }


def _foes(encounter: DemoEncounter, cast: dict[str, Character]) -> dict[str, Any]:
    foes = [cast[key] for key in encounter.foes]
    return {
        "character_ids": [foe.pk for foe in foes if foe.kind != Kind.BESTIARY],
        "copies": {foe.pk: foes.count(foe) for foe in foes if foe.kind == Kind.BESTIARY},
    }


class _ScriptedDice:
    """The dice of the story, then fair ones."""

    def __init__(self, values: Sequence[int]) -> None:
        self._listed = ListedDice(values)

    def roll(self, throw: Throw, *, roller: int | None = None, purpose: Label = "") -> Rolled:
        return (self._listed if self._listed.remaining else SecureDice()).roll(throw)


def _value(value: Any, cast: dict[str, Character]) -> Any:
    if isinstance(value, list | tuple):
        return [_value(item, cast) for item in value]
    if isinstance(value, str) and value.startswith("@"):
        return cast[value[1:]].number
    return render(value) if isinstance(value, Text) else value


def _play(step: DemoStep, gm: Membership, player: Membership, cast: dict[str, Character]) -> None:
    actor, dice = cast[step.actor] if step.actor else None, _ScriptedDice(step.dice)
    own = actor and actor.owner_id == player.pk and step.audience == "public"
    member = player if own else gm
    params = {name: _value(value, cast) for name, value in step.params.items()}
    job = jobs.Job(
        step.move, actor.number if actor else None, params, member.pk, True, step.audience
    )
    with action(member, Entry.Kind.PLAY) as act:
        jobs.run(act, job, typing=False, source=dice)
    while question := gm.campaign.questions.open().order_by("pk").first():
        with action(gm, Entry.Kind.PLAY) as act:
            act.card = question.card
            if question.optional:
                act.update(question, state=Question.State.DISMISSED)
            else:
                act.update(question, state=Question.State.ANSWERED)
                jobs.run(act, jobs.Job.answering(question, gm, {}), typing=False, source=dice)
