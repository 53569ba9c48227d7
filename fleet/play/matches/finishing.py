"""What a match leaves behind: a report for each user, and their pilots' sorties or a result."""

from battles.engine.core.report import Report, ShipRecord
from battles.models import Battle
from fleet.accounts.models import User
from fleet.play.matches.forces import settle
from fleet.play.matches.models import Match
from fleet.play.matches.replaying import Position
from fleet.play.simulated.fighting import record_sorties


def finish(position: Position) -> None:
    match, report = position.match, position.report()
    match.status, match.winner = Match.Status.FINISHED, report.outcome.winner or ""
    users = {player.user for player in match.sides.values() if player.user}
    for user in sorted(users, key=lambda user: user.pk):
        record_sorties(give_report(match, report, user), _crews(match, report))
    if match.fixture:
        settle(match, match.fixture, report)


def give_report(match: Match, report: Report, user: User) -> Battle:
    """Store a copy of the report that is the user's own, to share or delete."""
    battle = Battle.of(report, user)
    battle.save(force_insert=True)
    for player in match.sides.values():
        if player.user == user:
            player.battle = battle
            player.save(update_fields=["battle"])
    return battle


def _crews(match: Match, report: Report) -> list[tuple[ShipRecord, str]]:
    """Each ship with each pilot from a roster who flew it."""
    ships = {ship.id: ship for ship in report.ships}
    return [
        (ships[f"{side}{number}"], pilot)
        for side, player in match.sides.items()
        for number, crew in enumerate(player.crews, 1)
        for pilot in crew
    ]
