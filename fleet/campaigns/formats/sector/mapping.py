"""Every write to the map: drawing it, editing it before the start, and handing out homes."""

import secrets
from collections.abc import Sequence
from random import Random
from typing import Any

from django.db import transaction
from msgspec.structs import asdict

from battles.engine.core.errors import BadInput, naming
from battles.engine.core.nodes import clean_text
from battles.ownership import require_unchanged
from fleet.accounts.models import User
from fleet.campaigns.fixtures import missions
from fleet.campaigns.formats.sector.rules.starmap import draw_map, home_on_the_rim
from fleet.campaigns.formats.sector.state import sector_of
from fleet.campaigns.models import (
    MAX_SECTOR_PLAYERS,
    MAX_SYSTEM_NAME,
    Campaign,
    Entry,
    System,
)
from fleet.campaigns.permissions import hold_as_organiser, note, require_running

MAX_SEED = 999_999
LEAST_DEFENCE, MOST_DEFENCE = 25, 200
MOST_POINTS = 10_000
"""Larger fleets do not raise incomes further."""


def garrison_name(system: str) -> str:
    return f"{system} Garrison"


def require_sector(campaign: Campaign) -> None:
    if campaign.format != "sector":
        raise BadInput("This campaign is not a sector, so it has no map.")


def require_draft(campaign: Campaign) -> None:
    require_sector(campaign)
    require_running(campaign)
    if campaign.round_places:
        raise BadInput("The map cannot change once the first round has started.")


def _playing(campaign: Campaign) -> list[Entry]:
    return list(campaign.entries.filter(status=Entry.Status.ACTIVE))


@transaction.atomic
def redraw(
    *, user: User, campaign: Campaign, players: int | None = None, seed: int | None = None
) -> None:
    """Draw a map for that many players, or for those who have entered, in place of any other."""
    require_draft(campaign := hold_as_organiser(user, campaign))
    _draw(campaign, players or max(1, len(_playing(campaign))), seed)
    note(campaign, user, "{actor} drew the map.", f"Seed {campaign.map_seed}")


def _draw(campaign: Campaign, players: int, seed: int | None) -> None:
    if not 1 <= players <= MAX_SECTOR_PLAYERS:
        raise BadInput(f"A sector is for 1 to {MAX_SECTOR_PLAYERS} players, not {players}.")
    campaign.map_seed = secrets.randbelow(MAX_SEED + 1) if seed is None else seed
    campaign.map_edited = False
    campaign.save(update_fields=["map_seed", "map_edited"])
    scenarios = campaign.scenarios or [s.key for s in campaign.rules.scenarios if not s.mission]
    points = campaign.points_limit or campaign.rules.usual_points
    stars = draw_map(players, campaign.map_seed, scenarios, min(points, MOST_POINTS))
    campaign.systems.all().delete()
    System.objects.bulk_create(System(campaign=campaign, **asdict(star)) for star in stars)


def terms_of(system: System) -> dict[str, Any]:
    """What an organiser may change about it."""
    names = ("name", "income", "boon", "scenario", "defence")
    return {name: getattr(system, name) for name in names}


@transaction.atomic
def edit_system(
    *, user: User, system: System, revision: int | None = None, **changes: Any
) -> System:
    """Change any of its terms, and return it as it was."""
    require_draft(campaign := hold_as_organiser(user, system.campaign))
    system = System.find_visible(user, system.pk)
    if "name" in changes:
        changes["name"] = _free_name(system, changes["name"])
    if changes.get("scenario", system.scenario) != system.scenario:
        missions.bring(user, campaign, changes["scenario"])
        changes["scenario"] = missions.choose(campaign, changes["scenario"])["scenario"]
    if all(getattr(system, name) == value for name, value in changes.items()):
        return system
    require_unchanged(terms_of(system), revision)
    campaign.systems.filter(pk=system.pk).update(**changes)
    if "name" in changes:
        name = garrison_name(changes["name"])
        campaign.entries.filter(post=system).update(guest=name, name=name)
    campaign.map_edited = True
    campaign.save(update_fields=["map_edited"])
    note(campaign, user, "{actor} changed a system.", changes.get("name", system.name))
    return system


def _free_name(system: System, name: str) -> str:
    others = system.campaign.systems.exclude(pk=system.pk).values_list("name", flat=True)
    with naming("name"):
        if not (name := clean_text(" ".join(name.split()), MAX_SYSTEM_NAME)):
            raise BadInput("give a name.")
        if name.casefold() in map(str.casefold, others):
            raise BadInput(f"another system is called {name}.")
    return name


def give_homes(campaign: Campaign, number: int) -> None:
    """As that round starts, give a home to everyone who has none. The campaign is held."""
    housed = set(campaign.systems.values_list("home_of", flat=True))
    homeless = [entry for entry in _playing(campaign) if entry.pk not in housed]
    if number == 1:
        homeless = _fill_starts(campaign, homeless)
    for entry in homeless:
        _add_home(campaign, entry, number)


def _fill_starts(campaign: Campaign, players: Sequence[Entry]) -> list[Entry]:
    """House the players, and return any who are left over. Only an edited map leaves some."""
    if not players:
        raise BadInput("A sector needs at least one player.")
    starts = campaign.systems.filter(is_start=True)
    if not (drawn_for := starts.count()):
        _draw(campaign, len(players), None)
    elif drawn_for != len(players) and not campaign.map_edited:
        _draw(campaign, len(players), campaign.map_seed)
    seated, homes = _seating(players, Random(campaign.map_seed)), list(starts)
    count = min(len(seated), len(homes))
    for place, entry in enumerate(seated[:count]):
        homes[place * len(homes) // count].home_of = entry
    System.objects.bulk_update(homes, ["home_of"])
    return seated[count:]


def _seating(players: Sequence[Entry], dice: Random) -> list[Entry]:
    """Seat the players by lot, with each team side by side."""
    blocs: dict[str, list[Entry]] = {}
    for entry in dice.sample(players, len(players)):
        blocs.setdefault(entry.team or entry.pk, []).append(entry)
    return [entry for bloc in blocs.values() for entry in bloc]


def _add_home(campaign: Campaign, entry: Entry, number: int) -> None:
    star = home_on_the_rim(sector_of(campaign).war.stars)
    System.objects.create(campaign=campaign, home_of=entry, since=number, **asdict(star))
    for neighbour in campaign.systems.filter(number__in=star.lanes):
        neighbour.lanes.append(star.number)
        neighbour.save(update_fields=["lanes"])


def take_back_homes(campaign: Campaign, number: int) -> None:
    """Undo `give_homes`."""
    campaign.systems.filter(since=number).delete()
    systems = list(campaign.systems.all())
    for system in systems:
        system.lanes = [other for other in system.lanes if other < len(systems)]
    System.objects.bulk_update(systems, ["lanes"])
    if number == 1:
        campaign.systems.update(home_of=None)
