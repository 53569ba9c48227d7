"""Friendly battles between stored fleets."""

import secrets
from collections.abc import Mapping, Sequence

from django.db import transaction

from battles.engine.analysis.yard import price_of
from battles.engine.core import fleet as engine
from battles.engine.core.errors import BadInput
from battles.engine.core.missions.mission import Mission
from battles.engine.core.play import fight, prepare
from battles.engine.core.report import ShipRecord
from battles.engine.core.ruleset import RuleSet, Setup
from battles.engine.registry import find_game
from battles.models import Battle
from fleet.accounts.models import User
from fleet.collection.fleets.models import Fleet, FleetQuerySet
from fleet.collection.fleets.versions import unknown_to
from fleet.collection.pilots.models import Pilot, Sortie

LATEST_TRIED = 4

AnyFleet = Fleet | engine.Fleet
"""A stored fleet, or one that is not: a ready-made battle's, or one sized to a mission."""


def content_of(fleet: AnyFleet, rules: RuleSet) -> engine.Fleet:
    return fleet.snapshot_under(rules) if isinstance(fleet, Fleet) else fleet


def points_of(fleet: AnyFleet, rules: RuleSet) -> int:
    return fleet.totals.points if isinstance(fleet, Fleet) else price_of(rules, fleet)


def latest_ready(fleets: FleetQuerySet) -> Fleet | None:
    """Find a fleet that is no draft. Each has to be priced, so only the latest few are tried."""
    return next((fleet for fleet in fleets.whole()[:LATEST_TRIED] if fleet.totals.legal), None)


def draw_seed() -> int:
    """Draw a seed that is short enough to read out across a table."""
    return secrets.randbelow(10**9)


def _problems(fleet: Fleet, rules: RuleSet) -> tuple[str, ...]:
    if rules is fleet.rules or fleet.game != rules.key:
        return fleet.totals.problems
    unknown = unknown_to(rules, fleet.snapshot_under(rules))
    return unknown or fleet.appraisal_under(rules, itemised=False).problems


def field_fleets(
    a: AnyFleet,
    b: AnyFleet,
    scenario: str | None = None,
    options: Mapping[str, object] | None = None,
    rules_version: str | None = None,
    mission: Mission | None = None,
) -> Setup:
    """Set up a battle between two fleets, or raise every reason why they cannot fight."""
    rules = find_game(a.game, rules_version)
    stored = dict.fromkeys(fleet for fleet in (a, b) if isinstance(fleet, Fleet))
    if problems := [f"{fleet}: {each}" for fleet in stored for each in _problems(fleet, rules)]:
        raise BadInput(*problems)
    one, other = content_of(a, rules), content_of(b, rules)
    return prepare(rules, one, other, scenario, options, mission=mission)


def fight_fleets(
    *,
    user: User,
    a: AnyFleet,
    b: AnyFleet,
    scenario: str | None = None,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
    rules_version: str | None = None,
    mission: Mission | None = None,
) -> Battle:
    """Fight two fleets that the user can see, and store the report as theirs."""
    setup = field_fleets(a, b, scenario, options, rules_version, mission)
    report = fight(setup, draw_seed() if seed is None else seed)
    battle = Battle.of(report, user)
    flown = [
        (record, pilot.pk)
        for side, fleet in zip(engine.SIDES, (a, b), strict=True)
        if isinstance(fleet, Fleet)
        for ship, record in zip(fleet.ships.all(), report.fleet_ships(side), strict=True)
        for pilot in ship.crew.values()
    ]
    with transaction.atomic():
        battle.save(force_insert=True)
        record_sorties(battle, flown)
    return battle


def record_sorties(battle: Battle, flown: Sequence[tuple[ShipRecord, str]]) -> None:
    """Add a stored battle to its owner's pilots' histories. `flown` pairs ships with crew ids."""
    own = Pilot.objects.filter(owner=battle.owner_id, pk__in=[pilot for _, pilot in flown])
    kept = set(own.order_by("pk").select_for_update().values_list("pk", flat=True))
    Sortie.objects.bulk_create(
        Sortie(
            pilot_id=pilot,
            battle=battle,
            ship=ship.id,
            design=ship.design,
            fate=ship.fate,
            kills=ship.kills,
        )
        for ship, pilot in flown
        if pilot in kept
    )
