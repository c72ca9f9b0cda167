"""How everyone fights in a forecast."""

from collections.abc import Callable

from rules.moves import Intent
from rules.sms import difficulty, ladder, npcs, scores, wounds
from rules.sms.scores import Ticks
from rules.sms.sheet import Category, Character, Story
from rules.text import Text

TACTICS = Text(
    "Player characters attack the foe with the lowest die, and always defend, with their usual "
    "fighting modules (or their two highest) and the wounds that hinder them. NPCs share out the "
    "player characters between them, and never fight each other. Everyone tries a mortal wound "
    "when it has at least one chance in three, and otherwise the wound that does most harm on "
    "average. Nobody flees, and the GM shifts no die."
)
_WORTH_A_KILL = 1 / 3
_LESSER: tuple[Category, ...] = ("light", "serious", "grave")


def tactic(scene: Story, actor: Character) -> list[Intent]:
    fighters = [one for one in scene.fighters if one.sheet.fate == "standing"]
    foes = [one for one in fighters if not (actor.npc and one.npc) and scene.opposed(actor, one)]
    if not foes:
        return []
    params: dict[str, object] = {"keep_turn": True}
    if actor.npc:
        place = [one for one in fighters if one.npc].index(actor) if actor in fighters else 0
        target = foes[place % len(foes)]
        score = npcs.usual_defence(scene, target)
        category = _best(
            scene, lambda one: 1 - _chance(score, difficulty.defence_step(scene, actor, one))
        )
    else:
        target = min(foes, key=lambda one: difficulty.attack_step(scene, one, "mortal"))
        ticks = Ticks.of(actor.sheet, scores.attack_habit(actor))
        score = scores.total(scene, actor.sheet, ticks)
        category = _best(
            scene, lambda one: _chance(score, difficulty.attack_step(scene, target, one))
        )
        if not _chance(score, difficulty.attack_step(scene, target, category)):
            return []
        params |= {"modules": ticks.modules, "wounds": ticks.wounds}
    return [Intent("declare", actor.id, params | {"target": target.id, "category": category})]


def _chance(score: int, step: int) -> float:
    """`ladder.chance` as a float, which is several times quicker."""
    return 0 if step >= ladder.PAST else min(max(score / ladder.faces(step), 0), 1)


def _best(scene: Story, lands: Callable[[Category], float]) -> Category:
    kill = lands("mortal")
    if kill >= _WORTH_A_KILL:
        return "mortal"
    harm = {one: -wounds.default_score(scene, one) * lands(one) for one in _LESSER}
    best = max(harm, key=harm.__getitem__)
    return "mortal" if kill and not harm[best] else best
