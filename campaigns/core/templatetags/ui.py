"""The design system's template tags: `{% load ui %}`. See docs/design-system.md."""

import re
from functools import cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.core.drawing.dice import draw_dice

register = template.Library()
register.simple_tag(draw_dice, name="dice")


@cache
def _icons() -> dict[str, SafeString]:
    symbols = re.findall(
        r'<symbol id="(.+?)">(.*?)</symbol>', render_to_string("components/icons.svg")
    )
    return {
        name: SafeString(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{paths}</svg>')
        for name, paths in symbols
    }


@register.simple_tag
def icon(name: str) -> SafeString:
    try:
        return _icons()[name]
    except KeyError:
        raise ValueError(f"No icon named {name!r} in templates/components/icons.svg") from None


@register.filter
def initials(name: object) -> str:
    """Up to two letters for a portrait; a numbered copy keeps its number ("Cultist 12": C12)."""
    words = re.findall(r"[^\W_][\w'’-]*", str(name))
    if not words:
        return "?"
    if len(words) == 1:
        return str(words[0][0]).upper()
    last = words[-1]
    return str(words[0][0] + (last[:3] if last.isdigit() else last[0])).upper()
