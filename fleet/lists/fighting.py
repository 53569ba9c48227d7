"""Friendly battles between stored fleets."""

import secrets
from collections.abc import Mapping

from django.db import transaction

from battles.engine.core.errors import BadInput
from battles.engine.core.play import fight, prepare
from battles.engine.core.ruleset import Setup
from battles.models import Battle
from fleet.accounts.models import User
from fleet.lists.models import Fleet
from fleet.roster.models import Pilot, Sortie


def draw_seed() -> int:
    """Short enough to read out across a table."""
    return secrets.randbelow(10**9)


def field_fleets(
    a: Fleet, b: Fleet, scenario: str | None = None, options: Mapping[str, object] | None = None
) -> Setup:
    """The setup for two stored fleets, or every reason why they cannot fight."""
    if problems := [
        f"{f}: {problem}" for f in dict.fromkeys((a, b)) for problem in f.appraisal.problems
    ]:
        raise BadInput(*problems)
    return prepare(a.rules, a.snapshot(), b.snapshot(), scenario, options)


def fight_fleets(
    *,
    user: User,
    a: Fleet,
    b: Fleet,
    scenario: str | None = None,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
) -> Battle:
    """Fight two fleets that the user can see, and store the report as theirs."""
    report = fight(field_fleets(a, b, scenario, options), draw_seed() if seed is None else seed)
    battle = Battle.of(report, user)
    sorties: dict[str, Sortie] = {}
    for ship, record in zip([*a.ships.all(), *b.ships.all()], report.ships, strict=True):
        for pilot in ship.crew.values():
            # A pilot who flies for both sides, as in a mirror match, is counted once.
            sortie = Sortie(
                pilot=pilot,
                battle=battle,
                ship=record.id,
                design=record.design,
                fate=record.fate,
                kills=record.kills,
            )
            sorties.setdefault(pilot.pk, sortie)
    with transaction.atomic():
        battle.save(force_insert=True)
        own = Pilot.objects.owned_by(user).filter(pk__in=sorties).order_by("pk").select_for_update()
        Sortie.objects.bulk_create(sorties[pk] for pk in own.values_list("pk", flat=True))
    return battle
