from django import template
from django.http import HttpRequest

from fleet.matches.listing import Row, listed
from fleet.matches.models import Match
from fleet.matches.people import person_of

register = template.Library()


@register.simple_tag
def matches_waiting(request: HttpRequest) -> list[Row]:
    person = person_of(request)
    matches = Match.objects.played_by(person).unfinished().with_players() if person.known else ()
    return [row for row in listed(matches, person) if row.yours]
