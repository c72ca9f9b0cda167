"""A combatant's turn: initiative, what they can do now, and what a forecast has them do."""

from rules.dice import parse
from rules.moves import Intent, Shortcut
from rules.text import Text
from rules.trauma import attacks, care, equipment, ranged
from rules.trauma.aliases import Actor, Scene
from rules.trauma.equipment import BURST, Arm

TACTICS = Text(
    "Each combatant picks on one standing foe. Whoever is better with a gun fires all the shots "
    "that the round allows, in bursts if possible, and takes a turn to reload. The others attack "
    "with their best weapon. Everyone parries when they can. Nobody spends will, takes cover, "
    "gives first aid or flees."
)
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


def throw_label(held: Arm) -> Text:
    return Text("Throw: {weapon}", weapon=held.label)


def ready_label(held: Arm) -> Text:
    if held.shoots:
        return Text("Reload: {weapon}", weapon=held.label)
    return Text("Pick up: {weapon}", weapon=held.label)


def weapon_shortcuts(scene: Scene, actor: Actor) -> list[Shortcut]:
    sheet = actor.sheet
    ready = [one for one in equipment.best_first(scene, sheet) if one.ready]
    # What the round still allows comes first. The rest stays, for the GM to waive.
    ready.sort(
        key=lambda one: not (attacks.shots_left if one.shoots else attacks.can_attack)(actor)
    )
    found = [
        Shortcut(
            one.label,
            "shoot" if one.shoots else "attack",
            {"weapon": one.key},
            str(equipment.level_with(scene, sheet, one)),
            opens_form=True,
        )
        for one in ready
    ]
    found += [
        Shortcut(throw_label(one), "throw", {"weapon": one.key}, opens_form=True)
        for one in ranged.throwable(scene, sheet)
    ]
    return found + [
        Shortcut(ready_label(one), "reload", {"weapon": one.key})
        for one in equipment.arms(scene, sheet)
        if one.reloadable
    ]


def shortcuts(scene: Scene, actor: Actor) -> list[Shortcut]:
    if actor.sheet.down:
        return []
    found = weapon_shortcuts(scene, actor)
    if any(not scene.opposed(actor, one) for one in care.patients(scene, actor)):
        found.append(Shortcut(care.FIRST_AID, "first_aid", opens_form=True))
    return found


def _foe(scene: Scene, actor: Actor) -> Actor | None:
    foes = [one for one in scene.opponents(actor) if not one.sheet.down]
    return foes[actor.id % len(foes)] if foes else None


def _is_of_use(actor: Actor, held: Arm) -> bool:
    if not held.shoots:
        return held.ready
    return attacks.shots_left(actor) > 0 and (held.ready or held.reloadable)


def tactic(scene: Scene, actor: Actor) -> list[Intent]:
    foe, sheet = _foe(scene, actor), actor.sheet
    if foe is None:
        return []
    held = next(one for one in equipment.best_first(scene, sheet) if _is_of_use(actor, one))
    params = {"target": foe.id, "weapon": held.key}
    if not held.shoots:
        return [Intent("attack", actor.id, params)] if attacks.can_attack(actor) else []
    if not held.ready:
        return [Intent("reload", actor.id, params)]
    bullets = held.weapon.loaded if held.counts_ammunition else BURST * attacks.SHOTS_A_ROUND
    burst = held.figures.bursts and bullets >= BURST
    shots = min(attacks.shots_left(actor), bullets // BURST if burst else bullets)
    return [Intent("shoot", actor.id, params | {"shots": shots, "burst": burst})]
