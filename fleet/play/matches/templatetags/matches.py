from django import template
from django.http import HttpRequest

from battles.models import Battle
from fleet.play.matches.listing import EVERY_SEAT, TO_MOVE, UNDER_WAY, Row, listed
from fleet.play.matches.models import Player, seats_of
from fleet.play.matches.people import person_of

register = template.Library()


@register.simple_tag
def matches_waiting(request: HttpRequest) -> list[Row]:
    return listed(person_of(request), TO_MOVE)


@register.simple_tag
def matches_of(request: HttpRequest) -> list[Row]:
    """A user's finished matches are among their reports. A visitor has no reports."""
    return listed(person_of(request), UNDER_WAY if request.user.is_authenticated else EVERY_SEAT)


@register.simple_tag
def seat_in(battle: Battle, request: HttpRequest) -> Player | None:
    """The reader's side in the match that left them this report, if one did."""
    return Player.objects.filter(seats_of(person_of(request)), battle=battle).first()
