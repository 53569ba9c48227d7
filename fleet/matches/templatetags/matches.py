from typing import Any

from django import template
from django.http import HttpRequest

from fleet.matches.listing import listed
from fleet.matches.models import Match
from fleet.matches.people import person_of

register = template.Library()


@register.inclusion_tag("matches/parts/your_turn.html")
def matches_waiting(request: HttpRequest) -> dict[str, Any]:
    person = person_of(request)
    matches = Match.objects.played_by(person).unfinished().with_players() if person.known else ()
    return {"rows": [row for row in listed(matches, person) if row.yours]}
