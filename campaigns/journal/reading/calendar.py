"""A game session as an iCalendar file."""

from django.utils import timezone
from icalendar import Calendar, Event

from campaigns.core.models import Change
from campaigns.journal.models import GameSession


def calendar_file(session: GameSession, url: str) -> bytes:
    """In UTC, which calendars show in their own zone. A later file replaces the earlier event."""
    event = Event()
    event.add("uid", f"{session.uid}@paravent")
    event.add("sequence", _times_moved(session))
    event.add("dtstamp", timezone.now())
    event.add("dtstart", session.starts_at)
    event.add("dtend", session.ends_at)
    event.add("summary", f"{session.campaign.name} · {session}")
    event.add("url", url)
    event.add("description", url)
    if session.place:
        event.add("location", session.place)
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Paravent//Game sessions//EN")
    calendar.add_component(event)
    return bytes(calendar.to_ical())


def _times_moved(session: GameSession) -> int:
    changes = Change.objects.filter(model=session._meta.label_lower, row=session.pk)
    return sum(
        any(field["path"][0] in ("starts_at", "minutes", "place", "title") for field in fields)
        for fields in changes.values_list("fields", flat=True)
    )
