"""A fixture's ships on their way into a match, and its result on the way out."""

import msgspec

from battles.engine.core.fleetfile import fleet_json
from battles.engine.core.report import Report
from fleet.campaigns.fixtures.fighting import forces_in, require_unfought, settle_by_battle
from fleet.campaigns.fixtures.settling import strike
from fleet.campaigns.models import Fixture
from fleet.campaigns.season.squadron import Flyer, Force
from fleet.play.matches.models import Match, Player


def field_forces(fixture: Fixture, players: dict[str, Player]) -> None:
    """Give each side the ships that are fit to fly today, at the campaign's prices."""
    require_unfought(fixture)
    for side, force in forces_in(fixture).items():
        player = players[side]
        player.fleet, player.fleet_name = fleet_json(force.fleet), force.fleet.name
        player.points = [flyer.points for flyer in force.flyers]
        player.flyers = msgspec.to_builtins(force.flyers)


def commit_forces(match: Match, fixture: Fixture) -> None:
    """As a match begins. From here on the engine leaves its fixture alone."""
    field_forces(fixture, {player.side: player for player in match.sides.values()})
    match.rules_version = fixture.campaign.rules.version
    for player in match.sides.values():
        player.save()
    fixture.fought = True
    fixture.save(update_fields=["fought"])


def settle(match: Match, fixture: Fixture, report: Report) -> None:
    """It counts at once, in place of any report that awaits confirming. If the fixture was closed
    in the meantime, the match was a friendly."""
    if fixture.status not in Fixture.UNSETTLED:
        return
    for result in fixture.results.all():
        if result.is_unconfirmed:
            strike(result, None, "The match flown in the browser replaces a report of this game.")
    forces = {
        side: Force(match.setup.fleets[side], msgspec.convert(player.flyers, list[Flyer]))
        for side, player in match.sides.items()
    }
    settle_by_battle(fixture, forces, report)
