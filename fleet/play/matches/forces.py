"""A fixture's ships on their way into a match, and its result on the way out."""

import msgspec

from battles.engine.core.fleetfile import fleet_json
from battles.engine.core.report import Report
from fleet.campaigns.fixtures import life
from fleet.campaigns.fixtures.fighting import forces_in, require_unfought, settle_by_battle
from fleet.campaigns.models import Fixture
from fleet.campaigns.season.squadron import Flyer, Force
from fleet.play.matches.models import Match, Player


def field_forces(fixture: Fixture, players: dict[str, Player]) -> None:
    """Give each side the ships that are fit to fly today, at the campaign's prices."""
    for side, force in forces_in(fixture).items():
        player = players[side]
        player.fleet, player.fleet_name = fleet_json(force.fleet), force.fleet.name
        player.points = [flyer.points for flyer in force.flyers]
        player.flyers = msgspec.to_builtins(force.flyers)


def commit_forces(match: Match, fixture: Fixture) -> None:
    """Put the fixture under way as its match begins, and fly the line-ups that this pins."""
    require_unfought(fixture)
    life.move(fixture, Fixture.State.IN_BROWSER)
    field_forces(fixture, {player.side: player for player in match.sides.values()})
    match.rules_version = fixture.campaign.rules.version
    for player in match.sides.values():
        player.save()


def settle(match: Match, fixture: Fixture, report: Report) -> None:
    """Its result counts at once. A match that no longer counted would have left its fixture."""
    forces = {
        side: Force(match.setup.fleets[side], msgspec.convert(player.flyers, list[Flyer]))
        for side, player in match.sides.items()
    }
    fixture.match = match  # This copy knows that it has finished.
    settle_by_battle(fixture, forces, report, in_browser=True)
