"""Keeps each game's stock content in the database: public, ownerless, and at stable addresses.

Players only ever hold copies of stock, so it can be rewritten whenever a release changes it.
"""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import transaction
from msgspec.structs import asdict

from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from battles.ownership import Visibility
from fleet.collection.army_lists.stock import install_editions, stock_id
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import launch
from fleet.collection.missions.stock import install_missions
from fleet.collection.pilots.models import Pilot

# Lists run newest first, so stock is dated long ago, and backwards in its declared order.
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


@transaction.atomic
def install_stock() -> None:
    hidden = {
        model: list(model.objects.filter(owner=None, hidden=True).values_list("pk", flat=True))
        for model in (Fleet, Design, Faction)
    }
    for model in (Fleet, Design, Faction, Pilot):
        model.objects.filter(owner=None).delete()
    for number, rules in enumerate(GAMES.values()):
        _install(rules, LONG_AGO - timedelta(days=number))
    install_editions()
    install_missions(LONG_AGO)
    for model, ids in hidden.items():
        model.objects.filter(pk__in=ids).update(hidden=True)


def _install(rules: RuleSet, date: datetime) -> None:
    def row(kind: str, name: str, place: int) -> dict[str, Any]:
        return {
            "id": stock_id(rules.key, kind, name),
            "game": rules.key,
            "visibility": Visibility.PUBLIC,
            "created": date - timedelta(seconds=place),
        }

    factions = {
        faction.name: Faction(**row("faction", faction.name, n), **Faction.columns(faction))
        for n, faction in enumerate(rules.stock.factions)
    }
    designs = {
        design.name: Design(**row("design", design.name, n), **Design.columns(design))
        for n, design in enumerate(rules.stock.designs)
    }
    Faction.objects.bulk_create(factions.values())
    Design.objects.bulk_create(designs.values())
    for n, content in enumerate(rules.stock.fleets):
        fleet = Fleet.objects.create(
            **row("fleet", content.name, n),
            name=content.name,
            faction=factions[content.faction.name],
            points_limit=content.points_limit,
            doctrine=asdict(content.doctrine),
            edited_under=rules.version,
        )
        crews = [
            {role: Pilot(game=rules.key, **Pilot.columns(pilot)) for role, pilot in s.crew.items()}
            for s in content.ships
        ]
        Pilot.objects.bulk_create(pilot for crew in crews for pilot in crew.values())
        hulls = (designs[ship.design.name] for ship in content.ships)
        launch(fleet, list(zip(hulls, crews, strict=True)))
