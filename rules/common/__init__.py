"""The moves and the rules that every game gets."""

from typing import Any

from rules.common import clock, editing, effects, reference, talk, turns
from rules.moves import Move, TableMove

MOVES: list[Move[Any]] = [*editing.MOVES, *effects.MOVES, *turns.MOVES]
TABLE_MOVES: list[TableMove[Any]] = [*clock.TABLE_MOVES, *talk.TABLE_MOVES, *turns.TABLE_MOVES]
RULES = reference.RULES
