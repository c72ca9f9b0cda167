"""The weapons and protection that a character has, read under the campaign's tables."""

from dataclasses import dataclass

from rules.scene import steady
from rules.text import Label
from rules.trauma import skills
from rules.trauma.aliases import Play
from rules.trauma.condition import Shift
from rules.trauma.sheet import Figures, Protection, TraumaSheet, Weapon
from rules.trauma.tables.arms import FIST, models, stand_in_models, weapon_name
from rules.trauma.tables.injury import protection_name
from rules.trauma.tables.skills import schemes, skill_key

BURST = 3
_BARE = Weapon()


@dataclass(slots=True)
class Arm:
    """A weapon in someone's hands. Bare hands are one too, under the key "fist"."""

    key: str
    weapon: Weapon
    figures: Figures
    house: bool

    @property
    def label(self) -> Label:
        return self.weapon.name or weapon_name(self.figures.name)

    @property
    def md(self) -> int:
        return self.figures.md if self.weapon.override is None else self.weapon.override

    @property
    def shift(self) -> Shift:
        house = self.house and self.weapon.override is None
        return Shift(self.label, self.md, "trauma.damage", house)

    @property
    def shoots(self) -> bool:
        return self.figures.use == "ranged"

    @property
    def counts_ammunition(self) -> bool:
        return self.shoots and bool(self.figures.capacity)

    @property
    def ready(self) -> bool:
        return self.weapon.loaded > 0 if self.counts_ammunition else not self.weapon.thrown

    @property
    def reloadable(self) -> bool:
        if not self.counts_ammunition:
            return self.weapon.thrown
        return self.weapon.loaded < (self.figures.capacity or 0) and self.weapon.spare != 0


@steady
def arm(scene: Play, sheet: TraumaSheet, key: str) -> Arm:
    """A weapon that has left the sheet since it was chosen leaves bare hands."""
    table, house = models(scene), scene.is_house("weapons")
    weapon = sheet.weapons.get(key)
    if weapon is None:
        return Arm(
            FIST, _BARE, table.get(FIST) or stand_in_models()[FIST], house or FIST not in table
        )
    if weapon.listed and weapon.figures.name in table:
        return Arm(key, weapon, table[weapon.figures.name], house)
    stand_in = weapon.listed and weapon.figures == stand_in_models().get(weapon.figures.name)
    return Arm(key, weapon, weapon.figures, stand_in)


def arms(scene: Play, sheet: TraumaSheet) -> list[Arm]:
    return [arm(scene, sheet, key) for key in (*sheet.weapons, FIST)]


def new_weapon(figures: Figures, *, listed: bool = True, name: str = "") -> Weapon:
    return Weapon(
        figures=figures.model_copy(), listed=listed, name=name, loaded=figures.capacity or 0
    )


def styles(scene: Play, sheet: TraumaSheet, held: Arm) -> list[str]:
    """The skills that can wield a weapon, the best first: bare hands take any style learnt."""
    own = skill_key(held.figures.skill)
    return _unarmed_styles(scene, sheet, own) if held.key == FIST else [own]


@steady
def _unarmed_styles(scene: Play, sheet: TraumaSheet, own: str) -> list[str]:
    table = schemes(scene)
    others = [
        key
        for key, scheme in table.items()
        if scheme.style and key != own and (key in sheet.skills or scheme.kind == "general")
    ]
    if not others:
        return [own]
    return sorted([own, *others], key=lambda key: -skills.rating(scene, sheet, key).level)


@steady
def _level_with(scene: Play, sheet: TraumaSheet, key: str) -> int:
    return skills.rating(scene, sheet, styles(scene, sheet, arm(scene, sheet, key))[0]).level


def best_first(
    scene: Play, sheet: TraumaSheet, held: list[Arm], *, even_empty: bool = False
) -> list[Arm]:
    """A level is worth 5% of hitting, and a point of MD about as much of the damage."""

    def worth(one: Arm) -> tuple[bool, int]:
        level = _level_with(scene, sheet, one.key)
        return (one.ready or even_empty) and level > 0, level + one.md

    return sorted(held, key=worth, reverse=True) if len(held) > 1 else held


def melee_arms(scene: Play, sheet: TraumaSheet) -> list[Arm]:
    at_hand = [one for one in arms(scene, sheet) if not one.shoots and one.ready]
    return best_first(scene, sheet, at_hand)


def guns(scene: Play, sheet: TraumaSheet) -> list[Arm]:
    return best_first(scene, sheet, [one for one in arms(scene, sheet) if one.shoots])


@dataclass(slots=True)
class Cover:
    key: str
    piece: Protection
    shift: Shift
    zones: list[str]


@steady
def covers(scene: Play, sheet: TraumaSheet) -> list[Cover]:
    found = []
    for key, piece in sheet.protection.items():
        rows = scene.table("protection") if piece.listed else ()
        row = next((row for row in rows if row["name"] == piece.name), None)
        md, zones = (row["md"], row["covers"]) if row else (piece.md, piece.covers)
        house = bool(row) and scene.is_house("protection") and piece.override is None
        label = protection_name(piece.name)
        amount = md if piece.override is None else piece.override
        found.append(Cover(key, piece, Shift(label, amount, "trauma.damage", house), list(zones)))
    return found


def protection_at(worn: list[Cover], zone: str) -> list[Shift]:
    return [cover.shift for cover in worn if cover.piece.worn and zone in cover.zones]
