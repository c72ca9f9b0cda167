"""Exact chances of a percentile roll."""

from collections import Counter
from fractions import Fraction
from functools import cache

from rules.cthulhu.play import levels
from rules.cthulhu.play.aliases import Character, Game
from rules.cthulhu.play.levels import Level
from rules.dice import distribution, percentile
from rules.odds import Chance, Odds
from rules.text import Label

# The ways in which three tens dice and a units die fall: whole numbers add faster than fractions.
WAYS = 10_000


@cache
def ways_by_roll(extra: int) -> tuple[tuple[int, int], ...]:
    chances = distribution(percentile(levels.capped(extra)))
    return tuple((roll, int(chance * WAYS)) for roll, chance in chances.items())


def of_levels(
    scene: Game,
    value: int,
    difficulty: Level = Level.REGULAR,
    extra: int = 0,
    fails_from: int | None = None,
) -> dict[Level, Fraction]:
    ways: Counter[Level] = Counter()
    wide = scene.options["wide_fumbles"]
    for roll, count in ways_by_roll(extra):
        level = levels.level_of(roll, value, difficulty, wide_fumbles=wide)
        ways[min(level, Level.FAILURE) if fails_from and roll >= fails_from else level] += count
    return {level: Fraction(ways[level], WAYS) for level in sorted(ways, reverse=True)}


def of_success(chances: dict[Level, Fraction]) -> Fraction:
    return sum((one for level, one in chances.items() if level >= Level.REGULAR), Fraction())


def bar(label: Label, chances: dict[Level, Fraction], *, secret: bool) -> Odds:
    parts = [Chance(levels.NAMES[one], part, levels.TONES[one]) for one, part in chances.items()]
    return Odds(label, of_success(chances), parts, secret=secret)


def are_secret(*actors: Character) -> bool:
    """Whether odds that involve these characters would give away an NPC's numbers."""
    return any(one.npc and (one.hidden or not one.sheet.combat.open_odds) for one in actors)
