"""A match as one line of someone's list."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from battles.banners import OPEN_SEAT, livery_in
from battles.engine.core.fleet import OPPONENT, SIDES
from fleet.play.matches.models import Match, Player, seats_of
from fleet.play.matches.people import Person


@dataclass(frozen=True)
class Row:
    match: Match
    against: str
    state: str
    yours: bool
    """Whether it is waiting for this person."""

    @property
    def sides(self) -> list[dict[str, Any]]:
        return [
            {"name": seat.fleet_name or OPEN_SEAT, **livery_in(seat.fleet_file)}
            for seat in self.match.sides.values()
        ]


def listed(person: Person, *, finished: bool = False) -> list[Row]:
    """List someone's matches in one query, with those that wait for them first."""
    if not person.known:
        return []
    seats = Player.objects.filter(match__in=Player.objects.filter(seats_of(person)).values("match"))
    if not finished:
        seats = seats.filter(match__status__in=(Match.Status.WAITING, Match.Status.PLAYING))
    matches: dict[str, Match] = {}
    sides: dict[str, dict[Any, Player]] = defaultdict(dict)
    for seat in seats.select_related("match", "user"):
        matches[seat.match_id], sides[seat.match_id][seat.side] = seat.match, seat
    for pk, match in matches.items():
        match.sides = {side: sides[pk][side] for side in SIDES}
    rows = [_row(match, person) for match in matches.values()]
    return sorted(rows, key=lambda row: (row.yours, row.match.updated), reverse=True)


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
