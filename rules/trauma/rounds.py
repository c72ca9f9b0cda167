"""Turn order, and what a new round gives back."""

from rules.dice import parse
from rules.text import Text
from rules.trauma.aliases import Actor, Scene

_D6, _INITIATIVE = parse("1D6"), Text("Initiative")


def initiative(scene: Scene, actor: Actor) -> list[int]:
    agility = actor.sheet.stats["agi"]
    total = agility + scene.roll(_D6, actor, _INITIATIVE, rule="trauma.initiative").total
    if scene.narrated:
        line = Text(
            "{who}: AGI {agility} + 1D6 = {total}.", who=actor.who, agility=agility, total=total
        )
        scene.why(line, "trauma.initiative", secret=actor.npc)
    return [total, agility]


def new_round(actor: Actor) -> None:
    sheet = actor.sheet
    if sheet.shots or sheet.attacks or sheet.parries:
        sheet.shots = sheet.attacks = sheet.parries = 0
