"""The kernel's types, for this game."""

from typing import TypeAlias

from rules.scene import Actor, Scene
from rules.trauma.sheet import TraumaSheet

Play: TypeAlias = Scene[TraumaSheet]
Person: TypeAlias = Actor[TraumaSheet]
