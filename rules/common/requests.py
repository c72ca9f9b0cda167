"""The GM asking some of the party for something: a test, a look at a horror."""

from collections.abc import Mapping
from typing import Any

from rules.fields import Field, Params
from rules.scene import Actor, Ask, S, Scene, actor_choices
from rules.text import Label, Text


def who_fields(scene: Scene[Any]) -> list[Field]:
    """The fields that `ask_each` reads."""
    party = actor_choices(scene.party)
    everyone = [choice.value for choice in party]
    return [
        Field("who", Text("Who"), "multi", everyone, party, required=True),
        Field("for_them", Text("Roll it for them"), "bool"),
    ]


def asked(scene: Scene[S], params: Params) -> list[Actor[S]]:
    return [scene.actor(int(actor_id)) for actor_id in params.list("who")]


def ask_each(
    scene: Scene[Any], params: Params, move: str, prompt: Label, data: Mapping[str, Any]
) -> None:
    """Put one question to each chosen character. The answers gather on one card."""
    scene.title(prompt)
    for actor in asked(scene, params):
        if params.flag("for_them"):
            scene.answer_by_default(Ask(actor.id, move, prompt, dict(data)))
        else:
            scene.ask(actor, move, prompt, data)
