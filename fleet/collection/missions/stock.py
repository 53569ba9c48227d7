"""Keeps each game's stock missions in the database: public, ownerless, and at stable addresses."""

from datetime import datetime, timedelta

from battles.engine.registry import GAMES
from battles.ownership import Visibility
from fleet.collection.army_lists.stock import stock_id
from fleet.collection.missions.models import Mission


def install_missions(newest: datetime) -> None:
    """Rewrite the rows in place, so that they stay on clubs' shelves."""
    stock = {
        stock_id(rules.key, "mission", scenario.key): scenario.mission
        for rules in GAMES.values()
        for scenario in rules.scenarios
        if scenario.mission
    }
    Mission.objects.filter(owner=None).exclude(pk__in=stock).delete()
    Mission.objects.bulk_create(
        [
            Mission(
                id=pk,
                visibility=Visibility.PUBLIC,
                created=newest - timedelta(seconds=place),
                **Mission.columns(mission),
            )
            for place, (pk, mission) in enumerate(stock.items())
        ],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["name", "content", "created"],
    )
