"""Settling a fixture by the engine: secret commitments, then one seed that the server draws."""

from collections.abc import Mapping, Sequence

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from msgspec.structs import asdict

from battles.engine.core.declarations import Assault
from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fleet import OPPONENT, Doctrine, Side
from battles.engine.core.legality import appraise
from battles.engine.core.play import fight, find_scenario
from battles.engine.core.report import Report
from battles.models import Battle
from fleet.accounts.models import User
from fleet.campaigns.models import Fixture, Result
from fleet.campaigns.permissions import hold_part, note, require_organiser
from fleet.campaigns.reporting.muster import flyers_of, squadrons_today
from fleet.campaigns.reporting.settling import count
from fleet.campaigns.season.squadron import Force, Squadron, deploy
from fleet.lists.fighting import draw_seed


def assault_in(fixture: Fixture) -> Assault:
    """What changes in its scenario, if it is fought for a system."""
    if fixture.system_id is None:
        return Assault()
    return find_scenario(fixture.campaign.rules, fixture.scenario).assault


def squadrons_in(fixture: Fixture) -> dict[Side, Squadron]:
    """A side with no fleet is left out."""
    return squadrons_today(fixture.campaign, fixture.sides, fixture)


def forces_in(fixture: Fixture) -> dict[Side, Force]:
    """The ships that fly if this fixture is fought now. `deploy` makes a battle's setup of them."""
    both = _both_fleets(fixture)
    return {side: force_of(fixture, side, both) for side in both}


def _both_fleets(fixture: Fixture) -> dict[Side, Squadron]:
    both = squadrons_in(fixture)
    for side, entry in fixture.sides.items():
        if side not in both:
            raise BadInput(f"{entry} has no fleet here, so this game must be played at the table.")
    return both


def force_of(fixture: Fixture, side: Side, both: dict[Side, Squadron]) -> Force:
    """What was committed and can still fly. With no commitment, everything, as it was entered."""
    squadron, commitment = both[side], fixture.commitments.get(side)
    flyers = flyers_of(fixture.campaign, side, both)
    if commitment is None:
        return Force(squadron.fleet(flyers), flyers)
    flyers = [flyer for flyer in flyers if flyer.key not in commitment["benched"]] or flyers
    return Force(squadron.fleet(flyers, Doctrine(**commitment["doctrine"])), flyers)


def require_side(user: User, fixture: Fixture) -> Side:
    if (side := fixture.side_of(user)) is None:
        raise PermissionDenied("Only its two players can commit to a fixture.")
    return side


def require_unfought(fixture: Fixture) -> None:
    if not fixture.is_open:
        raise BadInput(f"This fixture is {fixture.get_status_display().lower()}.")
    if fixture.fought and fixture.in_browser:
        raise BadInput("This fixture is being flown in the browser.")
    if fixture.fought:
        raise BadInput(
            "The engine has fought this fixture once, and never rolls again. Play it at the "
            "table, or have an organiser restore its result."
        )


def _engine_result(fixture: Fixture) -> Result | None:
    return fixture.results.filter(kind=Result.Kind.ENGINE, status=Result.Status.CONFIRMED).first()


@transaction.atomic
def commit(
    *,
    user: User,
    fixture: Fixture,
    doctrine: Doctrine | None = None,
    ships: Sequence[str] | None = None,
) -> Result | None:
    """Commit these ships, or all. The second commitment fights the battle, and gives its result.

    The computer is always committed.
    """
    fixture = hold_part(fixture)
    side = require_side(user, fixture)
    if result := _engine_result(fixture):
        return result
    require_unfought(fixture)
    both = _both_fleets(fixture)
    squadron, flyers = both[side], flyers_of(fixture.campaign, side, both)
    keys = [flyer.key for flyer in flyers]
    chosen = keys if ships is None else ships
    if unknown := [key for key in chosen if key not in keys]:
        raise BadInput(f"{quoted(unknown[0])} cannot fly in this fixture.", field="ships")
    fleet = squadron.fleet([flyer for flyer in flyers if flyer.key in chosen], doctrine)
    if problems := appraise(squadron.rules, fleet).problems:
        raise BadInput(*problems, field="ships")
    if side not in fixture.commitments:
        note(fixture, user, "{actor} committed a fleet for {a} against {b}.")
    benched = [key for key in keys if key not in chosen]
    fixture.commitments[side] = {"benched": benched, "doctrine": asdict(fleet.doctrine)}
    fixture.save(update_fields=["commitments"])
    ready = OPPONENT[side] in fixture.commitments or fixture.against_computer
    return fight_fixture(fixture) if ready else None


@transaction.atomic
def resolve(*, user: User, fixture: Fixture) -> Result:
    """An organiser has the engine play an overdue fixture."""
    fixture = hold_part(fixture)
    require_organiser(user, fixture.campaign)
    if result := _engine_result(fixture):
        return result
    require_unfought(fixture)
    if not fixture.is_overdue:
        raise BadInput("This fixture is not overdue: its players still have time to play it.")
    note(fixture, user, "{actor} had the engine play {a} against {b}.")
    return fight_fixture(fixture)


def fight_fixture(fixture: Fixture) -> Result:
    """With its campaign held. No one sees the seed before the result that it gave is stored."""
    require_unfought(fixture)
    forces = forces_in(fixture)
    setup = deploy(
        fixture.campaign.rules,
        forces["a"],
        forces["b"],
        fixture.scenario,
        assault_in(fixture).options,
    )
    return settle_by_battle(fixture, forces, fight(setup, draw_seed()))


def settle_by_battle(fixture: Fixture, forces: Mapping[Side, Force], report: Report) -> Result:
    """Store the report of a battle between these forces, and count it. Its campaign is held.

    A knockout game that the battle leaves drawn goes to the higher seed.
    """
    winner = report.outcome.winner or ("a" if fixture.knockout else None)
    battle = Battle.of(report, None)
    battle.save(force_insert=True)
    fixture.fought = True
    result = Result(
        campaign=fixture.campaign,
        fixture=fixture,
        a=fixture.a,
        b=fixture.b,
        winner=fixture.sides[winner] if winner else None,
        kind=Result.Kind.ENGINE,
        seed=report.seed % 2**31,  # The most that the column holds.
        sorties=msgspec.to_builtins({s: force.sorties(report, s) for s, force in forces.items()}),
        battle=battle,
    )
    count(result)
    return result
