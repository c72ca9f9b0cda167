"""Exact chances of every total of a throw."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, gcd
from operator import add, mul, sub
from typing import TypeAlias

from rules.dice.expression import Expression
from rules.dice.nodes import Negative, Node, Pool, Sum, bounds
from rules.dice.percentiles import Percentile
from rules.dice.throws import TENS, UNITS, Throw, percentile_total
from rules.text import RefusalError, Text

Weights: TypeAlias = dict[int, int]

# Costs are counted in steps of about a tenth of a microsecond.
BUDGET = 30_000
_FRACTION_COST = 12
_BINNING_COST = 4
_PAIR_COST = 2
_CALL_COST = 25
_BITS_PER_STEP = 300


class TooLargeError(RefusalError):
    """The exact chances would take too long to work out."""


def distribution(throw: Throw) -> dict[int, Fraction]:
    """Totals in rising order, each with its chance."""
    return dict(_distribution(throw))


@lru_cache(maxsize=256)
def _distribution(throw: Throw) -> dict[int, Fraction]:
    weights = _weights_of(throw)
    ways = sum(weights.values())
    return {total: Fraction(weights[total], ways) for total in sorted(weights)}


def histogram(throw: Throw, most_bars: int) -> list[tuple[int, int, Fraction]]:
    """The lowest total, highest total and chance of each bar. Many totals share even spans."""
    weights = _weights_of(throw, _BINNING_COST)
    ways, totals = sum(weights.values()), sorted(weights)
    if len(totals) <= most_bars:
        return [(total, total, Fraction(weights[total], ways)) for total in totals]
    first, last = totals[0], totals[-1]
    step = gcd(*(total - first for total in totals))
    width = step * ((last - first) // step // most_bars + 1)
    bars = dict.fromkeys(range(first, last + 1, width), 0)
    for total, weight in weights.items():
        bars[total - (total - first) % width] += weight
    return [(low, min(low + width - step, last), Fraction(n, ways)) for low, n in bars.items()]


def _weights_of(throw: Throw, cost_per_total: int = _FRACTION_COST) -> Weights:
    if isinstance(throw, Percentile):
        return _percentile(throw.extra)
    if not isinstance(throw, Expression):
        raise TypeError(f"no distribution is known for {throw!r}")
    steps, totals = _estimate(throw.tree)
    bits = sum(die.faces.bit_length() for die in throw.dice)
    if (steps + totals * cost_per_total) * (1 + bits / _BITS_PER_STEP) > BUDGET:
        raise TooLargeError(
            Text("{notation} is too large to work out its odds quickly.", notation=throw.notation)
        )
    return _weights(throw.tree)


def _estimate(node: Node) -> tuple[int, int]:
    """The steps that `_weights` takes, and the most totals that it returns."""
    if isinstance(node, int):
        return 1, 1
    if isinstance(node, Negative):
        steps, totals = _estimate(node.inner)
        return steps + totals, totals
    low, high = bounds(node)
    span = high - low + 1
    if isinstance(node, Pool):
        if node.keep == node.count:
            return node.count * (span // 2 + _CALL_COST), span
        return node.faces * node.keep * (_CALL_COST + span - node.faces + 3 * node.keep), span
    (left_steps, left), (right_steps, right) = _estimate(node.left), _estimate(node.right)
    return left_steps + right_steps + left * right * _PAIR_COST, min(span, left * right)


def _weights(node: Node) -> Weights:
    if isinstance(node, int):
        return {node: 1}
    if isinstance(node, Pool):
        return _whole_pool(node) if node.keep == node.count else _kept_pool(node)
    if isinstance(node, Negative):
        return {-total: ways for total, ways in _weights(node.inner).items()}
    combine = add if isinstance(node, Sum) else mul
    right = _weights(node.right).items()
    weights: Weights = defaultdict(int)
    for a, a_ways in _weights(node.left).items():
        for b, b_ways in right:
            weights[combine(a, b)] += a_ways * b_ways
    return weights


def _add_die(ways: list[int], faces: int) -> list[int]:
    """A sliding sum: each new total comes from the `faces` totals just below it."""
    running = list(accumulate(ways + [0] * (faces - 1)))
    return list(map(sub, running, [0] * faces + running))


def _whole_pool(pool: Pool) -> Weights:
    ways = [1]
    for _ in range(pool.count):
        ways = _add_die(ways, pool.faces)
    return dict(enumerate(ways, pool.count))


def _kept_pool(pool: Pool) -> Weights:
    """Split on the lowest kept face, and on how many dice are strictly above it."""
    weights: Weights = defaultdict(int)
    for lowest in range(1, pool.faces + 1):
        sums_above = [1]
        for above in range(pool.keep if lowest < pool.faces else 1):
            if above:
                sums_above = _add_die(sums_above, pool.faces - lowest)
            others = _ways_to_reach(lowest, pool.count - above, pool.keep - above)
            others *= comb(pool.count, above)
            for total, ways in enumerate(sums_above, pool.keep * lowest + above):
                weights[total] += ways * others
    if pool.highest:
        return weights
    return {pool.keep * (pool.faces + 1) - total: ways for total, ways in weights.items()}


def _ways_to_reach(face: int, dice: int, needed: int) -> int:
    """Ways for `dice` dice to show at most `face`, with at least `needed` showing it."""
    short = sum(comb(dice, n) * (face - 1) ** (dice - n) for n in range(needed))
    return int(face**dice - short)


def _percentile(extra: int) -> Weights:
    dice = 1 + abs(extra)
    weights: Weights = Counter()
    for units in UNITS.values:
        least_wanted_first = sorted(
            (percentile_total(tens, units) for tens in TENS.values), reverse=extra > 0
        )
        for rank, total in enumerate(least_wanted_first):
            weights[total] += (rank + 1) ** dice - rank**dice
    return weights
