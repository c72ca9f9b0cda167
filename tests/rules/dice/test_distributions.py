from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from icepool import d

from rules.dice import (
    DiceError,
    TooLargeError,
    distribution,
    every_outcome,
    histogram,
    parse,
    percentile,
)

POOLS = st.builds(
    lambda count, faces, rule, keep: f"{count}d{faces}{rule}{min(keep, count)}",
    st.integers(1, 4),
    st.integers(1, 5),
    st.sampled_from(["kh", "kl"]),
    st.integers(1, 4),
)
EXPRESSIONS = st.recursive(
    POOLS | st.integers(-4, 7).map(str),
    lambda inner: st.builds("({}){}({})".format, inner, st.sampled_from("+-*"), inner),
    max_leaves=4,
)


def brute_force(throw):
    totals = Counter(throw.read(way).total for way in product(*(die.values for die in throw.dice)))
    return {total: Fraction(ways, totals.total()) for total, ways in totals.items()}


def can_make(throw, total):
    try:
        throw.read_total(total)
    except DiceError:
        return False
    return True


@pytest.mark.rule("dice.typed")
@settings(derandomize=True, max_examples=100, deadline=None)
@given(EXPRESSIONS)
def test_chances_bounds_and_possible_totals_match_brute_force(text):
    throw = parse(text)
    assume(prod(die.faces for die in throw.dice) <= 1000)
    chances = brute_force(throw)
    assert distribution(throw) == chances
    assert (throw.minimum, throw.maximum) == (min(chances), max(chances))
    near = {total + step for total in chances for step in (-1, 0, 1)}
    assert {total for total in near if can_make(throw, total)} == set(chances)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("40d6", 40 @ d(6)),
        ("10d10kh4", d(10).highest(10, 4)),
        ("6d20kl2", d(20).lowest(6, 2)),
        ("2d100kh1", d(100).highest(2, 1)),
        ("(2d6+6)*5-1d8*1d4", (2 @ d(6) + 6) * 5 - d(8) * d(4)),
    ],
)
def test_chances_match_icepool(text, oracle):
    assert distribution(parse(text)) == {
        total: Fraction(ways, oracle.denominator()) for total, ways in oracle.items()
    }


@pytest.mark.rule("coc.extra-dice")
@pytest.mark.parametrize("extra", [-2, -1, 0, 1, 2])
def test_percentile_chances_match_brute_force(extra):
    assert distribution(percentile(extra)) == brute_force(percentile(extra))


@pytest.mark.parametrize("text", ["200d1000", "200d1000kh100", "d1000*d1000", "20d100"])
def test_large_throws_are_refused(text):
    with pytest.raises(TooLargeError, match="too large"):
        distribution(parse(text))


def test_a_caller_cannot_spoil_the_cache():
    distribution(parse("1d2")).clear()
    assert list(distribution(parse("1d2"))) == [1, 2]


def test_every_outcome_follows_rolls_that_depend_on_earlier_ones():
    def damage(dice):
        return dice.roll(parse("2d2")).total if dice.roll(percentile(1)).total <= 55 else 0

    hit = Fraction(795, 1000)
    assert every_outcome(damage) == {0: 1 - hit, 2: hit / 4, 3: hit / 2, 4: hit / 4}
    assert every_outcome(lambda dice: "no roll") == {"no roll": 1}


def test_every_outcome_can_show_each_die():
    def double(dice):
        first, second = dice.roll(parse("2d6")).dice
        return first.value == second.value

    assert every_outcome(double, by_die=True)[True] == Fraction(1, 6)


@pytest.mark.parametrize("text", ["7", "2d6", "d61", "20d6*5", "d20*d20", "-3d100"])
def test_a_histogram_gathers_the_distribution_into_few_bars(text):
    bars, chances = histogram(parse(text), 60), distribution(parse(text))
    assert len(bars) <= 60
    assert sum(chance for *_, chance in bars) == 1
    for low, high, chance in bars:
        assert chance == sum(part for total, part in chances.items() if low <= total <= high)
