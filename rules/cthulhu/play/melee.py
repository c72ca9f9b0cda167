"""Blows, thrown weapons and manoeuvres: the target picks a defence, then both sides roll."""

from dataclasses import dataclass
from typing import Any

from rules.cthulhu import derived, skills, weapons
from rules.cthulhu.play import abilities, checks, exchanges, stances
from rules.cthulhu.play.abilities import Ability
from rules.cthulhu.play.aliases import Character, Game
from rules.cthulhu.play.checks import Modifier
from rules.cthulhu.play.exchanges import Exchange
from rules.cthulhu.play.levels import Level
from rules.cthulhu.sheet import Investigator, Weapon
from rules.fields import Choice, Field, Params
from rules.scene import Ask
from rules.text import Label, Text, text_in

DODGE, NONE, BACK = "dodge", "none", "back_"
HOPELESS_BUILD = 3
BANDS = {"point_blank": 0, "base": 0, "long": 1, "extreme": 2}
_HANDS = Weapon(model=weapons.UNARMED)


@dataclass(frozen=True, slots=True)
class Blow:
    """An attack as declared. `params` are those of the attack or manoeuvre form."""

    actor: Character
    target: Character
    params: Params

    @property
    def manoeuvre(self) -> str:
        return self.params.text("manoeuvre")

    @property
    def weapon(self) -> Weapon:
        return _HANDS if self.manoeuvre else stances.weapon_of(self.actor, self.params["weapon"])

    @property
    def ability(self) -> Ability:
        sheet = self.actor.sheet
        used = brawl(sheet) if self.manoeuvre else weapon_ability(sheet, self.weapon)
        return checks.overridden(used, self.params)

    @property
    def difficulty(self) -> Level:
        return Level(Level.REGULAR + BANDS.get(self.params.text("range"), 0))

    @property
    def build_short(self) -> int:
        return derived.build(self.target.sheet) - derived.build(self.actor.sheet)


def weapon_ability(sheet: Investigator, weapon: Weapon) -> Ability:
    """It ticks the skill only when the skill is what was rolled."""
    key = weapon.skill if weapon.chance is None else ""
    return Ability(key, weapons.label(weapon), weapons.chance(sheet, weapon))


def brawl(sheet: Investigator) -> Ability:
    """A creature that was given no Brawl manoeuvres as well as it attacks."""
    ability = abilities.read(sheet, "fighting_brawl")
    if sheet.creature and not skills.trained(sheet, ability.key):
        own = (weapons.chance(sheet, one) for one in _melee_weapons(sheet).values())
        return ability._replace(value=max(own, default=ability.value))
    return ability


def _melee_weapons(sheet: Investigator) -> dict[str, Weapon]:
    carried = weapons.carried(sheet).items()
    return {key: one for key, one in carried if one.kind == "melee" and not one.dropped}


def modifiers(scene: Game, blow: Blow) -> list[Modifier]:
    target, combat = blow.target, blow.target.sheet.combat
    found = checks.chosen_dice(blow.params)
    if blow.params.flag("surprise"):
        found.append(stances.SURPRISE)
    if combat.in_cover:
        found.append(stances.TARGET_IN_COVER)
    if blow.weapon.kind == "melee":
        if combat.defences >= target.sheet.attacks_per_round:
            found.append(Modifier(1, Text("The target is outnumbered"), "coc.outnumbered"))
        if combat.prone or stances.holder(scene, target) or not scene.can_act(target):
            found.append(Modifier(1, Text("The target is held or prone"), "coc.manoeuvre", True))
    if blow.manoeuvre and blow.build_short > 0:
        found.append(Modifier(-blow.build_short, Text("Smaller Build"), "coc.manoeuvre"))
    return found


def defences(scene: Game, blow: Blow) -> dict[str, Weapon | None]:
    """What the target can do, and with which weapon. The first is what they usually do."""
    sheet = blow.target.sheet
    if not scene.can_act(blow.target):
        return {NONE: None}
    armed = _melee_weapons(sheet) if blow.weapon.kind == "melee" else {}
    ranked = sorted(
        (item for item in armed.items() if item[1].damage),
        key=lambda item: -weapons.chance(sheet, item[1]),
    )
    found: dict[str, Weapon | None] = {BACK + key: weapon for key, weapon in ranked}
    stance = sheet.combat.stance
    if stance == "best" and ranked:
        keen = weapons.chance(sheet, ranked[0][1]) >= skills.total(sheet, DODGE)
        stance = "fight_back" if keen else "dodge"
    found = found | {DODGE: None} if stance == "fight_back" else {DODGE: None} | found
    return {NONE: None} | found if stance == "none" else found | {NONE: None}


def defence_choices(scene: Game, blow: Blow) -> list[Choice]:
    return [Choice(key, defence_name(key, one)) for key, one in defences(scene, blow).items()]


def defence_name(key: str, weapon: Weapon | None) -> Text:
    if weapon:
        return Text("Fight back: {weapon}", weapon=weapons.label(weapon))
    return text_in("defence", "Dodge") if key == DODGE else Text("Do nothing")


def defence_ability(blow: Blow, key: str, weapon: Weapon | None) -> Ability | None:
    if weapon:
        return weapon_ability(blow.target.sheet, weapon)
    return abilities.read(blow.target.sheet, DODGE) if key == DODGE else None


def declare(scene: Game, blow: Blow, prompt: Label) -> None:
    """The Keeper can answer for the target on the attack form itself."""
    data: dict[str, Any] = {"attacker": blow.actor.id, "attack": dict(blow.params)}
    if chosen := blow.params.text("defence") or (not scene.can_act(blow.target) and NONE):
        scene.answer_by_default(Ask(blow.target.id, "defend", prompt, data | {"choice": chosen}))
    else:
        scene.ask(blow.target, "defend", prompt, data)


def declared(scene: Game, target: Character, params: Params) -> Blow | None:
    """None if the attacker, or their weapon, has gone since."""
    actor, attack = scene.actors.get(params["attacker"]), Params(params["attack"])
    if actor is None or not scene.can_act(actor):
        return None
    if not attack.text("manoeuvre"):
        weapon = weapons.carried(actor.sheet).get(attack["weapon"])
        if weapon is None or weapon.dropped:
            return None
    return Blow(actor, target, attack)


def defend_form(scene: Game, actor: Character, params: Params) -> list[Field]:
    if (blow := declared(scene, actor, params)) is None:
        return []
    return [Field("choice", Text("Defence"), "choice", choices=defence_choices(scene, blow))]


def defend(scene: Game, target: Character, params: Params) -> None:
    if (blow := declared(scene, target, params)) is None:
        scene.say(Text("The attack can no longer be made."))
        return
    attack = checks.roll(scene, blow.actor, blow.ability, blow.difficulty, modifiers(scene, blow))
    exchange = Exchange(attack, target.id, blow.weapon, manoeuvre=blow.manoeuvre)
    key = params.text("choice", NONE)
    if key.startswith(BACK):
        exchange.counter = stances.weapon_of(target, key.removeprefix(BACK))
        target.sheet.combat.wielding = key.removeprefix(BACK)
    if ability := defence_ability(blow, key, exchange.counter):
        if exchange.counter:
            ability = ability._replace(label=defence_name(key, exchange.counter))
        dice = checks.chosen_dice(blow.params, "their_extra")
        exchange.defence = checks.roll(scene, target, ability, modifiers=dice)
        if scene.in_fight(target):
            target.sheet.combat.defences += 1
    exchanges.settle(scene, exchange)
