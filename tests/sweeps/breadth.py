"""`SWEEP_WIDTH=10 SWEEP_SEED=3 pytest …` searches further than the usual quick, seeded run."""

import os
from random import Random

WIDTH = int(os.environ.get("SWEEP_WIDTH", "1"))
SEED = int(os.environ.get("SWEEP_SEED", "0"))


def chance(*purpose):
    return Random(f"{SEED} {purpose}")
