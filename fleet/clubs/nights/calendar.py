"""A club's nights as an iCalendar feed. Each date is one event, under an id that never changes."""

from datetime import UTC, timedelta

from django.utils import timezone
from icalendar import Calendar, Event

from fleet.clubs.members.models import Club
from fleet.clubs.models.nights import LASTS, Night

KEPT = timedelta(days=365)


def calendar_of(club: Club, site: str) -> bytes:
    feed = Calendar()
    feed.add("prodid", "-//Ready Room//Club nights//EN")
    feed.add("version", "2.0")
    feed.add("x-wr-calname", club.name)
    for night in club.nights.filter(starts__gt=timezone.now() - KEPT):
        feed.add_component(_event(night, site))
    return bytes(feed.to_ical())


def _event(night: Night, site: str) -> Event:
    event, starts = Event(), night.starts.astimezone(UTC)
    properties = {
        "uid": f"{night.pk}@readyroom",
        "sequence": night.revision,
        "dtstamp": timezone.now(),
        "dtstart": starts,
        "dtend": starts + LASTS,
        "summary": night.club.name,
        "location": night.place,
        "description": night.note,
        "status": "CANCELLED" if night.cancelled else "CONFIRMED",
        "url": site + night.get_absolute_url(),
    }
    for name, value in properties.items():
        event.add(name, value)
    return event
