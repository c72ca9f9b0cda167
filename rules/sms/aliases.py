"""The kernel's generic types, filled in with this game's sheet."""

from typing import TypeAlias

from rules import moves, scene
from rules.sms.sheet import SmsSheet

Scene: TypeAlias = scene.Scene[SmsSheet]
Actor: TypeAlias = scene.Actor[SmsSheet]
Moves: TypeAlias = list[moves.Move[SmsSheet]]
TableMoves: TypeAlias = list[moves.TableMove[SmsSheet]]
