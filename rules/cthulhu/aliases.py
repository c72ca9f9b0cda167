"""The kernel's generic types, filled in with this game's sheet."""

from typing import TypeAlias

from rules import moves, scene
from rules.cthulhu.sheet import Investigator

Scene: TypeAlias = scene.Scene[Investigator]
Actor: TypeAlias = scene.Actor[Investigator]
Moves: TypeAlias = list[moves.Move[Investigator]]
TableMoves: TypeAlias = list[moves.TableMove[Investigator]]
