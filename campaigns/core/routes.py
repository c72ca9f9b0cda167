"""`reverse` for where addresses are made by the hundred, or at every roll."""

from functools import cache

from django.urls import reverse

_FIRST_STAND_IN = 987_654_320


@cache
def _pattern(name: str, count: int) -> str:
    stand_ins = [str(_FIRST_STAND_IN + place) for place in range(count)]
    path = reverse(name, args=stand_ins)
    for stand_in in stand_ins:
        path = path.replace(stand_in, "{}")
    return path


def path_to(name: str, *arguments: int | str) -> str:
    """The arguments are neither checked nor quoted: give it ids and keys, never a user's text."""
    return _pattern(name, len(arguments)).format(*arguments)
