"""Plots as coordinates from 0 to 100, which templates turn into SVG.

Coordinates are strings, since a template would write a French decimal comma in a number.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.journal.figures.luck import Bar, Tally


@dataclass(frozen=True, slots=True)
class Curve:
    line: str
    area: str


@dataclass(frozen=True, slots=True)
class Column:
    bar: Bar
    left: str
    middle: str
    right: str
    width: str
    top: str
    height: str
    expected: str


def coordinate(share: float) -> str:
    return f"{share * 100:.2f}".rstrip("0").rstrip(".")


def steps(points: Sequence[tuple[float, int]], maximum: int) -> Curve:
    """A value that holds until it changes. Each point is a share of the width, and a value."""
    values = [value for _, value in points]
    top, bottom = max(maximum, *values, 1), min(0, *values)
    heights = [coordinate((top - value) / (top - bottom)) for value in values]
    moves = (
        f"H{coordinate(share)}V{height}"
        for (share, _), height in zip(points[1:], heights[1:], strict=True)
    )
    start = coordinate(points[0][0])
    line = f"M{start} {heights[0]}{''.join(moves)}H100"
    return Curve(line, f"{line}V100H{start}Z")


def columns(tally: Tally) -> list[Column]:
    bars = tally.bars
    top, slot = max(max(bar.count, bar.expected) for bar in bars), 1 / len(bars)
    return [
        Column(
            bar,
            left=coordinate((index + 0.1) * slot),
            middle=coordinate((index + 0.5) * slot),
            right=coordinate((index + 0.9) * slot),
            width=coordinate(0.8 * slot),
            top=coordinate(1 - bar.count / top),
            height=coordinate(bar.count / top),
            expected=coordinate(1 - bar.expected / top),
        )
        for index, bar in enumerate(bars)
    ]
