"""All that the system takes from the character's side of the game."""

from rules.cthulhu import upkeep
from rules.cthulhu.creation import body_steps, instant, life_steps, progress, trade_steps, typed
from rules.cthulhu.creation.occupations import OCCUPATIONS
from rules.cthulhu.demo.adventure import demo
from rules.cthulhu.era import ERA, start_date
from rules.cthulhu.fields import sheet_fields
from rules.cthulhu.imports.reader import read_characters
from rules.cthulhu.page import plain_values, sheet_context, subtitle
from rules.cthulhu.upkeep import edited
from rules.cthulhu.weapon_list import WEAPONS

__all__ = [
    "MOVES",
    "OPTIONS",
    "TABLES",
    "demo",
    "edited",
    "plain_values",
    "read_characters",
    "sheet_context",
    "sheet_fields",
    "start_date",
    "subtitle",
]

MOVES = [
    instant.MOVE,
    *progress.MOVES,
    *typed.MOVES,
    *body_steps.MOVES,
    *trade_steps.MOVES,
    *life_steps.MOVES,
    *upkeep.MOVES,
]
TABLES = [OCCUPATIONS, WEAPONS]
OPTIONS = [ERA]
