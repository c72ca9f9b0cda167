"""A parsed dice expression, ready to be thrown."""

from collections.abc import Sequence

from rules.dice import nodes
from rules.dice.throws import (
    TENS,
    UNITS,
    DiceError,
    Die,
    Rolled,
    Shown,
    check_bounds,
    check_face,
    check_values,
    percentile_total,
)
from rules.dice.totals import possible_totals
from rules.text import Text

_HUNDRED = Die(100)


class Expression:
    __slots__ = ("dice", "maximum", "minimum", "notation", "tree")

    def __init__(self, tree: nodes.Node) -> None:
        self.tree = tree
        self.notation = nodes.write(tree)
        self.dice = nodes.dice_of(tree)
        self.minimum, self.maximum = nodes.bounds(tree)

    def read(self, values: Sequence[int]) -> Rolled:
        """One value per die. Every D100 may instead be given as its tens, then its units."""
        if len(self.dice) < len(values) == len(self.dice) + self.dice.count(_HUNDRED):
            values = self._join_percentiles(values)
        check_values(self, values)
        shown: list[Shown] = []
        total = nodes.evaluate(self.tree, iter(values), shown)
        return Rolled(self.notation, tuple(shown), total)

    def read_total(self, total: int) -> Rolled:
        check_bounds(self, total)
        if total not in possible_totals(self.tree):
            raise DiceError(
                Text("{notation} cannot make {total}.", notation=self.notation, total=total)
            )
        return Rolled(self.notation, (), total)

    def _join_percentiles(self, values: Sequence[int]) -> list[int]:
        given, joined = iter(values), []
        for die in self.dice:
            value = next(given)
            if die == _HUNDRED:
                units = next(given)
                check_face(TENS, value)
                check_face(UNITS, units)
                value = percentile_total(value, units)
            joined.append(value)
        return joined

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expression) and self.notation == other.notation

    def __hash__(self) -> int:
        return hash(self.notation)

    def __str__(self) -> str:
        return self.notation

    def __repr__(self) -> str:
        return f"parse({self.notation!r})"
