"""The process that plays fights: one JSON order a line in, one tally a line out.

It opens no database, and ends when its input closes, so it cannot outlive the server. Its
arguments are the game to load ahead of the first order, then the folders of translations.
"""

import gc
import json
import os
import sys
import time
from contextlib import suppress
from functools import lru_cache

# Requests get ten times its share of a core. Any lower, and a video call would starve it.
NICENESS = 10


def main() -> None:
    gc.disable()  # start-up makes no garbage, and the first estimate waits for it
    # Rules need Django for translation alone; the project's settings would triple the start-up.
    from django.apps import apps
    from django.conf import settings

    settings.configure(LOCALE_PATHS=sys.argv[2:])
    apps.populate([])

    from rules.forecast import Setup, Simulator, Tally
    from rules.registry import system

    @lru_cache(maxsize=8)
    def simulator(setup_json: str, seed: int) -> Simulator:
        setup = Setup.model_validate_json(setup_json)
        return Simulator(system(setup.system), setup, seed)

    system(sys.argv[1])
    gc.freeze()
    gc.enable()
    with suppress(AttributeError, OSError):  # Windows has no such call
        os.nice(NICENESS)
    for line in sys.stdin:
        order, tally = json.loads(line), Tally()
        fights = simulator(order["setup"], order["seed"])
        deadline = time.monotonic() + order["seconds"]
        for number in range(*order["fights"]):
            fights.play(number, tally)
            if time.monotonic() > deadline:
                break
        print(tally.model_dump_json(), flush=True)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        main()
