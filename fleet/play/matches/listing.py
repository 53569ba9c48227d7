"""A match as one line of someone's list."""

from dataclasses import dataclass

from django.db.models import F, QuerySet

from battles.banners import Flag, flag_in
from battles.engine.core.fleet import OPPONENT
from fleet.play.matches.models import Match, Player, seats_of
from fleet.play.matches.people import Person

EVERY_SEAT = Player.objects.values_list("match", flat=True)
UNDER_WAY = EVERY_SEAT.filter(match__status__in=(Match.Status.WAITING, Match.Status.PLAYING))
TO_MOVE = EVERY_SEAT.filter(match__turn__contains=F("side"))


@dataclass(frozen=True)
class Row:
    match: Match
    against: str
    state: str
    yours: bool
    """Whether it is waiting for this person."""

    @property
    def sides(self) -> list[Flag]:
        return [flag_in(seat.fleet_file) for seat in self.match.sides.values()]


def listed(person: Person, seats: QuerySet[Player, str]) -> list[Row]:
    """List the matches in which a person has one of these seats, their own turns first.

    Most people have none, and learn that from one cheap query.
    """
    if not (pks := list(seats.filter(seats_of(person)))):
        return []
    rows = [_row(match, person) for match in Match.objects.filter(pk__in=pks).with_players()]
    return sorted(rows, key=lambda row: not row.yours)


def _row(match: Match, person: Person) -> Row:
    sides = match.sides_of(person)
    other, yours = match.sides[OPPONENT[sides[0]]], any(side in match.turn for side in sides)
    if match.hot_seat:
        against = "on one device"
    else:
        against = f"with {other}" if other.ready or other.is_person else "by invitation"
    if match.is_finished:
        state = match.verdict
    elif match.is_waiting:
        state = "Asks you to play" if yours else "Not yet accepted"
    else:
        state = "Your turn" if yours else "Their turn"
    return Row(match, against, state, yours)
