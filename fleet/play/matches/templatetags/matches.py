from django import template
from django.db.models import QuerySet
from django.http import HttpRequest

from battles.models import Battle
from battles.prepared import first, prepared
from fleet.accounts.models import User
from fleet.play.matches.listing import Row, listed
from fleet.play.matches.models import Match, Player, seats_of
from fleet.play.matches.people import Person, person_of

register = template.Library()


@register.simple_tag
def matches_waiting(request: HttpRequest) -> list[Row]:
    person = person_of(request)
    matches = _unfinished(person.user, person.visitor)
    return [row for row in listed(matches, person) if row.yours]


@register.simple_tag
def seat_in(battle: Battle, request: HttpRequest) -> Player | None:
    """The reader's side in the match that left them this report, if one did."""
    person = person_of(request)
    return first(_seats(person.user, person.visitor, battle))


@prepared
def _unfinished(user: User | None, visitor: str) -> QuerySet[Match]:
    return Match.objects.played_by(Person(user, visitor)).unfinished().with_players()


@prepared
def _seats(user: User | None, visitor: str, battle: Battle) -> QuerySet[Player]:
    return Player.objects.filter(seats_of(Person(user, visitor)), battle=battle)[:1]
