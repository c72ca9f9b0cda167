"""The process that plays fights: one JSON order a line in, one tally a line out.

It opens no database, and ends when its input closes, so it cannot outlive the server. Its
arguments are the game to load ahead of the first order, then the folders of translations.
"""

import gc
import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

# Requests get ten times its share of a core. Any lower, and a video call would starve it.
NICENESS = 10


def main() -> None:
    with suppress(AttributeError, OSError):  # Windows has no such call
        os.nice(NICENESS)
    gc.disable()  # start-up makes no garbage
    # Rules need Django for translation alone; the project's settings would triple the start-up.
    from django.apps import apps
    from django.conf import settings

    settings.configure(LOCALE_PATHS=sys.argv[2:])
    apps.populate([])

    from rules.forecast import Setup, Simulator
    from rules.registry import system

    @lru_cache(maxsize=8)
    def simulator(setup_json: str, seed: int) -> Simulator:
        setup = Setup.model_validate_json(setup_json)
        return Simulator(system(setup.system), setup, seed)

    system(sys.argv[1])
    _quicken_sheets()
    gc.freeze()
    gc.enable()
    for line in sys.stdin:
        order = json.loads(line)
        fights = simulator(order["setup"], order["seed"])
        tally = fights.play_while(countdown(order["seconds"]), order["fights"])
        print(tally.model_dump_json(), flush=True)


def countdown(seconds: float) -> Callable[[], bool]:
    """Says whether any of that time is left."""
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() < deadline


def _quicken_sheets() -> None:
    """Python reads any attribute five times slower from a class that has `__getattr__`.

    Pydantic's serves extra and private attributes, which no sheet has, and only sheets live here.
    """
    from pydantic import BaseModel

    with suppress(AttributeError):
        delattr(BaseModel, "__getattr__")


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        main()
