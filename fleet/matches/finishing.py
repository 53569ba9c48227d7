"""What a match leaves behind: a report for each user, and their pilots' sorties or a result."""

from battles.engine.core.report import Report
from battles.models import Battle
from fleet.matches.models import Match, Player
from fleet.matches.replaying import Position
from fleet.roster.models import Pilot, Sortie


def finish(position: Position) -> None:
    match, report = position.match, position.report()
    match.status, match.winner = Match.Status.FINISHED, report.outcome.winner or ""
    for user in {player.user for player in match.sides.values() if player.user}:
        battle = Battle.of(report, user)
        battle.save(force_insert=True)
        for player in match.sides.values():
            if player.user == user:
                player.battle = battle
                player.save(update_fields=["battle"])
        _log_sorties(battle, report, list(match.sides.values()))


def _log_sorties(battle: Battle, report: Report, players: list[Player]) -> None:
    """For those of its owner's pilots who flew, and are still on the roster."""
    flown = {
        pilot: ship
        for player in reversed(players)
        for ship, crew in zip(
            [ship for ship in report.ships if ship.side == player.side], player.crews, strict=False
        )
        for pilot in crew
    }
    pilots = Pilot.objects.filter(owner=battle.owner_id, pk__in=flown).order_by("pk")
    Sortie.objects.bulk_create(
        Sortie(
            pilot_id=pk,
            battle=battle,
            ship=flown[pk].id,
            design=flown[pk].design,
            fate=flown[pk].fate,
            kills=flown[pk].kills,
        )
        for pk in pilots.select_for_update().values_list("pk", flat=True)
    )
