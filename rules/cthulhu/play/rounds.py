"""Turn order, what turns, rounds and the clock bring, and the tactics of a forecast."""

from operator import attrgetter

from rules.cthulhu import derived, skills, weapons
from rules.cthulhu.aliases import Actor, Scene
from rules.cthulhu.play import exchanges, healing, insanity, melee, stances, wounds
from rules.cthulhu.sheet import Investigator, Weapon
from rules.dice import parse
from rules.moves import Intent
from rules.scene import HOUR, steady
from rules.text import Text

READIED = 50
_HIT_POINTS = attrgetter("sheet.hit_points")
TACTICS = Text(
    "Everyone attacks the standing opponent with the fewest hit points, with the weapon that "
    "promises the most damage, one shot at a time at base range. They reload when it is empty, "
    "and defend in their usual way. Nobody flees, gives First Aid, tests SAN or spends Luck."
)


def initiative(scene: Scene, sheet: Investigator) -> list[int]:
    readied = sheet.combat.readied and stances.has_firearm(sheet)
    return [derived.score(sheet, "dex") + READIED * readied, _best_skill(scene, sheet)]


@steady
def _best_skill(scene: Scene, sheet: Investigator) -> int:
    armed = [weapons.chance(sheet, one) for one in sheet.weapons.values()]
    return max([*armed, skills.total(sheet, "fighting_brawl")])


def end_turn(scene: Scene, actor: Actor) -> None:
    exchanges.move_on(scene, actor)
    actor.sheet.combat.attack_lost = False


def end_round(scene: Scene, actor: Actor) -> None:
    health, combat = actor.sheet.health, actor.sheet.combat
    if combat.defences or combat.shots:
        combat.defences = combat.shots = 0
    insanity.end_round(scene, actor)
    if health.dying_grace:
        health.dying_grace = False
    elif health.dying:
        wounds.CLING.ask(scene, actor)


def leave_fight(scene: Scene, actor: Actor) -> None:
    exchanges.move_on(scene, actor)
    stances.reset(actor.sheet)
    for held in stances.held_by(scene, actor):
        held.sheet.combat.held_by = None


def counts_rounds(sheet: Investigator) -> bool:
    return sheet.health.dying or sheet.mind.bout_rounds > 0


def next_moment(scene: Scene, actor: Actor) -> int | None:
    sheet = actor.sheet
    if sheet.health.dead:
        return None
    moments = (*wounds.timers(scene, sheet, scene.clock), sheet.mind.temporary_until)
    due = [at for at in moments if at is not None]
    return min(due) if due else None


def time_passed(scene: Scene, actor: Actor, seconds: int) -> None:
    sheet = actor.sheet
    if sheet.health.dead:
        return
    healing.time_passed(scene, actor, seconds)
    insanity.time_passed(scene, actor, seconds)
    if hours := scene.clock // HOUR - (scene.clock - seconds) // HOUR:
        most = max(sheet.magic_points, derived.max_magic_points(sheet))
        sheet.magic_points = min(most, sheet.magic_points + hours)
    if not scene.in_fight(actor):
        sheet.combat.in_cover = sheet.combat.attack_lost = False


def _promise(sheet: Investigator, weapon: Weapon) -> int:
    if not weapon.damage:
        return 0
    dice = parse(weapon.damage)
    bonus = parse(derived.damage_bonus(sheet) if weapon.bonus == "full" else "0")
    typical = dice.minimum + dice.maximum + bonus.minimum + bonus.maximum
    return min(100, melee.weapon_ability(sheet, weapon).value) * max(1, typical)


@steady
def _favourite(scene: Scene, sheet: Investigator) -> tuple[str, Weapon] | None:
    carried = [item for item in weapons.carried(sheet).items() if item[1].magazine != 0]
    return max(carried, key=lambda item: _promise(sheet, item[1]), default=None)


def tactic(scene: Scene, actor: Actor) -> list[Intent]:
    sheet = actor.sheet
    foes = sorted(scene.opponents(actor), key=_HIT_POINTS)
    target, favourite = next(filter(scene.can_act, foes), None), _favourite(scene, sheet)
    attacks = sheet.attacks_per_round - sheet.combat.attack_lost
    if sheet.combat.prone:
        return [Intent("stand_up", actor.id)]
    if not (target and favourite and attacks):
        return []
    key, weapon = favourite
    if not stances.is_usable(weapon):
        return [Intent("pick_up" if weapon.dropped else "reload", actor.id, {"weapon": key})]
    attack = Intent("attack", actor.id, {"weapon": key, "target": target.id})
    return [attack] * (1 if weapon.kind == "firearm" else sheet.attacks_per_round)
