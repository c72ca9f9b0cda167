"""The kernel's generic types, as this game fills them in."""

from typing import TypeAlias

from rules.cthulhu.sheet import Investigator
from rules.moves import Move, TableMove
from rules.scene import Actor, Scene

Game: TypeAlias = Scene[Investigator]
Character: TypeAlias = Actor[Investigator]
Moves: TypeAlias = list[Move[Investigator]]
TableMoves: TypeAlias = list[TableMove[Investigator]]
