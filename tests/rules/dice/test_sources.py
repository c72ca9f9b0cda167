import random
from collections import Counter

import pytest

from rules.dice import (
    DiceError,
    ListedDice,
    SecureDice,
    SeededDice,
    distribution,
    parse,
    percentile,
)


def totals(source, throw, count):
    return [source.roll(throw).total for _ in range(count)]


@pytest.mark.rule("dice.fair")
def test_secure_dice_show_every_face_and_ignore_the_global_seed():
    runs = []
    for _ in range(2):
        random.seed(1)
        runs.append(totals(SecureDice(), parse("1d6"), 300))
    assert runs[0] != runs[1]
    assert set(runs[0]) == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("throw", [parse("4d6kh3"), parse("6d6"), percentile(-1)])
def test_seeded_dice_follow_the_exact_distribution(throw):
    count = 10_000
    seen = Counter(totals(SeededDice(7), throw, count))
    for total, chance in distribution(throw).items():
        assert abs(seen[total] - count * chance) <= 4 * (count * chance) ** 0.5 + 1


def test_a_seed_repeats_whatever_was_rolled_before():
    used = SeededDice(1)
    first = totals(used, parse("2d6"), 50)
    used.reseed(2)
    assert totals(used, parse("2d6"), 50) == totals(SeededDice(2), parse("2d6"), 50) != first


def test_listed_dice_are_used_in_order_and_refuse_when_short():
    source = ListedDice([73, 10, 40, 2, 5, 3])
    assert source.roll(percentile()).total == 73
    assert source.roll(percentile(1)).total == 12
    assert source.roll(parse("1d6")).total == 5
    with pytest.raises(DiceError, match="2D6 takes 2 dice, not 1"):
        source.roll(parse("2d6"))
    assert source.remaining == [3]
    with pytest.raises(DiceError, match="1 to 100, not 101"):
        ListedDice([101]).roll(percentile())
