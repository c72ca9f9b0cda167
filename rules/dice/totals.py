"""Which totals an expression can make, for checking one that was typed."""

from math import gcd
from operator import add, mul
from typing import TypeAlias

from rules.dice.nodes import Negative, Node, Pool, Product, Sum, bounds

Totals: TypeAlias = range | frozenset[int]

MOST_PAIRS = 40_000


def possible_totals(node: Node) -> Totals:
    """Exact, except where two large sets meet: then a few impossible totals get through."""
    if isinstance(node, int | Pool):
        low, high = bounds(node)
        return range(low, high + 1)
    if isinstance(node, Negative):
        return possible_totals(Product(-1, node.inner))
    left, right = possible_totals(node.left), possible_totals(node.right)
    if len(left) * len(right) <= MOST_PAIRS:
        combine = add if isinstance(node, Sum) else mul
        return _compact(frozenset(combine(a, b) for a in left for b in right))
    return _enclosing(node, left, right)


def _compact(totals: frozenset[int]) -> Totals:
    spaced = range(min(totals), max(totals) + 1, _spacing(totals) or 1)
    return spaced if len(spaced) == len(totals) else totals


def _enclosing(node: Sum | Product, left: Totals, right: Totals) -> range:
    a, b = _spacing(left), _spacing(right)
    if isinstance(node, Sum):
        step = gcd(a, b)
    else:
        step = gcd(a * next(iter(right)), b * next(iter(left)), a * b)
    low, high = bounds(node)
    return range(low, high + 1, step or 1)


def _spacing(totals: Totals) -> int:
    if isinstance(totals, range):
        return totals.step if len(totals) > 1 else 0
    first = min(totals)
    return gcd(*(total - first for total in totals))
