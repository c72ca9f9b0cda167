"""Rows of the benchmark's table, and the way to time things against each other."""

import asyncio
import random
import statistics
from typing import NamedTuple

WARM_UP = 5
# Lets the server finish with one request before the next is timed.
PAUSE_SECONDS = 0.002


class Row(NamedTuple):
    """`met` is None for a figure that has no target, or that could not be measured."""

    measure: str
    result: str
    target: str = ""
    met: bool | None = None

    def __str__(self):
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.measure} | {self.result} | {self.target} | {verdict} |"


def percentile_95(times):
    return statistics.quantiles(times, n=20)[-1]


def ratio(measure, times, against, limit=None, statistic=statistics.median):
    measured, base = statistic(times), statistic(against)
    result = f"{measured / base:.2f} × ({1000 * measured:.1f} against {1000 * base:.1f} ms)"
    if limit is None:
        return Row(measure, result)
    return Row(measure, result, f"{limit:g} ×", measured <= limit * base)


async def interleaved(rounds, *steps):
    """Each step's timings. A round runs them all, shuffled, so that load affects them alike."""
    timings = [[] for _ in steps]
    order, shuffler = list(zip(steps, timings, strict=True)), random.Random(1)
    for _ in range(WARM_UP + rounds):
        shuffler.shuffle(order)
        for step, times in order:
            await asyncio.sleep(PAUSE_SECONDS)
            times.append(await step())
    return [times[WARM_UP:] for times in timings]
