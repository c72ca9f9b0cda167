"""Every route of the URL configuration, written as a path with `<parameters>`."""

import re
from dataclasses import dataclass
from functools import cache

from django.urls import URLResolver, get_resolver

CAMPAIGN = "/c/<campaign_id>/"
_PARAMETER = re.compile(r"<(\w+)>")


@dataclass(frozen=True)
class Route:
    path: str

    def __str__(self):
        """With "~/" for the address of a campaign."""
        return self.path.replace(CAMPAIGN, "~/")

    @property
    def parameters(self):
        return _PARAMETER.findall(self.path)

    def address(self, values):
        return _PARAMETER.sub(lambda found: str(values[found[1]]), self.path)


def _paths(patterns, prefix):
    for pattern in patterns:
        part = re.sub(r"\(\?P<(\w+)>[^)]*\)", r"<\1>", str(pattern.pattern))
        part = re.sub(r"<\w+:", "<", part).strip("^$")
        if isinstance(pattern, URLResolver):
            yield from _paths(pattern.url_patterns, prefix + part)
        else:
            yield prefix + part


@cache
def routes():
    return [Route(path) for path in dict.fromkeys(_paths(get_resolver().url_patterns, "/"))]
