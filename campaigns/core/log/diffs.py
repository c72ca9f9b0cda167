"""The difference between two JSON values, and how to apply it either way."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, TypeAlias

Diff: TypeAlias = dict[str, Any]

ABSENT: Final = object()


def diff(path: list[str], before: Any, after: Any) -> Iterator[Diff]:
    """Objects are compared key by key; anything else, lists included, as a whole."""
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from diff([*path, key], before.get(key, ABSENT), after.get(key, ABSENT))
        return
    sides = {"before": before, "after": after}
    yield {"path": path} | {side: value for side, value in sides.items() if value is not ABSENT}


def read(value: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        value = value.get(key, ABSENT) if isinstance(value, dict) else ABSENT
    return value


def patched(value: Any, keys: Sequence[str], new: Any) -> Any:
    """A copy with one part replaced, added or (with `ABSENT`) removed."""
    if not keys:
        return new
    holder = dict(value) if isinstance(value, dict) else {}
    key, known = keys[0], keys[0] in holder
    holder[key] = patched(holder.get(key), keys[1:], new)
    if holder[key] is ABSENT:
        del holder[key]
    elif not known and all(name.isdecimal() for name in holder):
        # A numbered item goes back to its place in the list.
        return {name: holder[name] for name in sorted(holder, key=int)}
    return holder


def overlap(one: Sequence[str], other: Sequence[str]) -> bool:
    return all(a == b for a, b in zip(one, other, strict=False))
