"""Dice: notation, sources of rolls and exact distributions."""

from rules.dice.distributions import TooLargeError, distribution, histogram
from rules.dice.expression import Expression
from rules.dice.notation import parse
from rules.dice.outcomes import every_outcome
from rules.dice.percentiles import Percentile, percentile
from rules.dice.sources import THE_APP, DiceSource, ListedDice, SecureDice, SeededDice
from rules.dice.throws import DiceError, Die, Rolled, Shown, Throw

__all__ = [
    "THE_APP",
    "DiceError",
    "DiceSource",
    "Die",
    "Expression",
    "ListedDice",
    "Percentile",
    "Rolled",
    "SecureDice",
    "SeededDice",
    "Shown",
    "Throw",
    "TooLargeError",
    "distribution",
    "every_outcome",
    "histogram",
    "parse",
    "percentile",
]
