"""The parts of the journal that other pages include: `{% load journal %}`."""

from typing import Any

from django import template

from campaigns.core.drawing.gauges import TONES
from campaigns.core.log.cards import Card, page_of_cards
from campaigns.core.models import Membership
from campaigns.journal.models import Handout
from campaigns.journal.reading.gauges import in_words
from campaigns.journal.reading.texts import Renderer

register = template.Library()
register.filter(in_words)


def _as_shown(
    context: template.Context, handout: Handout | None, reader: Membership
) -> dict[str, Any]:
    return {
        "campaign_id": reader.campaign_id,
        "handout": handout,
        "html": handout and Renderer(reader, offers=False).html(handout),
        "csrf_token": context.get("csrf_token"),
    }


@register.inclusion_tag("journal/partials/alert.html", takes_context=True)
def handout_alert(context: template.Context) -> dict[str, Any]:
    """For every page of a campaign: the handout that the GM has just put on this screen."""
    member: Membership = context["member"]
    waiting = Handout.objects.waiting_for(member).order_by("shown_at").first()
    return _as_shown(context, waiting, member) | {"member": member}


@register.inclusion_tag("journal/partials/display.html", takes_context=True)
def handout_display(context: template.Context) -> dict[str, Any]:
    """For the table display, which shows only what is public, whoever is signed in."""
    onlooker = Membership.onlooker(context["campaign"])
    shown = Handout.objects.visible_to(onlooker).filter(on_display=True).latest_first().first()
    return _as_shown(context, shown, onlooker)


@register.simple_tag
def latest_cards(member: Membership, count: int) -> list[Card]:
    return page_of_cards(member, size=count)


@register.filter
def gauge_tone(kind: str) -> str:
    return TONES.get(kind, "accent")
