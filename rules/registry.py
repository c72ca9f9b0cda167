"""The games that Paravent knows."""

from functools import cache
from importlib import import_module
from typing import Any

from rules.system import System

# One line registers a game: the module that holds its `SYSTEM`.
GAMES = [
    "rules.cthulhu.system",
    "rules.trauma.system",
    "rules.sms.system",
]


@cache
def systems() -> dict[str, System[Any]]:
    found = [import_module(module).SYSTEM for module in GAMES]
    return {system.key: system for system in found}
