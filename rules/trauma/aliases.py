"""The kernel's generic types, filled in with this game's sheet."""

from typing import TypeAlias

from rules import moves, scene
from rules.trauma.sheet import TraumaSheet

Scene: TypeAlias = scene.Scene[TraumaSheet]
Actor: TypeAlias = scene.Actor[TraumaSheet]
Moves: TypeAlias = list[moves.Move[TraumaSheet]]
TableMoves: TypeAlias = list[moves.TableMove[TraumaSheet]]
