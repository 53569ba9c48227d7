"""The edits that a faction's page makes to a draft, one ship, ace or weapon at a time."""

from typing import Any

from django.http import Http404
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.core.fleetfile import write_pilot, write_weapon
from battles.engine.core.nodes import Json
from battles.ownership import require_unchanged
from fleet.accounts.models import User
from fleet.collection.army_lists.drafts import editing, read_draft
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import update_design
from fleet.collection.factions.models import Faction


def _place(items: list[Json], key: str, value: str) -> int:
    for place, item in enumerate(items):
        if item[key] == value:
            return place
    raise Http404("That is no longer in this faction.")


def _put(items: list[Json], old_name: str, item: Json, revision: int | None) -> None:
    if old_name:
        place = _place(items, "name", old_name)
        require_unchanged(items[place], revision)
        items[place] = item | {"id": items[place].get("id", old_name)}
    elif item not in items:
        items.append(item)


def list_ship(*, user: User, faction: Faction, design: Design) -> None:
    with editing(user, faction) as parts:
        if all(ship["design"] != design.pk for ship in parts["army_list"]):
            parts["army_list"].append({"design": design.pk, "adjust": design.adjust})


def set_terms(
    *, user: User, faction: Faction, design_id: str, revision: int | None = None, **terms: Any
) -> None:
    """Replace a listed ship's terms, which are its limits, options, crew, story and adjustment."""
    with editing(user, faction) as parts:
        ships = parts["army_list"]
        require_unchanged(ships[place := _place(ships, "design", design_id)], revision)
        ships[place] = {"design": design_id, **terms}


def move_ship(*, user: User, faction: Faction, design_id: str, places: int) -> None:
    with editing(user, faction) as parts:
        ships = parts["army_list"]
        place = _place(ships, "design", design_id)
        ships.insert(max(0, place + places), ships.pop(place))


def unlist_ship(*, user: User, faction: Faction, design_id: str) -> None:
    """Take a ship off the list. Its design stays in the owner's collection."""
    with editing(user, faction) as parts:
        del parts["army_list"][_place(parts["army_list"], "design", design_id)]


def put_ace(
    *,
    user: User,
    faction: Faction,
    pilot: engine.Pilot,
    design_ids: list[str],
    story: str = "",
    old_name: str = "",
    revision: int | None = None,
) -> None:
    """Add an ace, or replace the one with `old_name`."""
    ace = write_pilot(pilot) | {"ships": design_ids, "story": story}
    with editing(user, faction) as parts:
        _put(parts["aces"], old_name, {key: value for key, value in ace.items() if value}, revision)


def remove_ace(*, user: User, faction: Faction, name: str) -> None:
    with editing(user, faction) as parts:
        del parts["aces"][_place(parts["aces"], "name", name)]


def put_weapon(
    *,
    user: User,
    faction: Faction,
    weapon: engine.Weapon,
    old_name: str = "",
    revision: int | None = None,
) -> None:
    """Add a weapon, or replace the one with `old_name` in the armoury and on the list's ships."""
    with editing(user, faction) as parts:
        manuscript = read_draft(faction.locked_for(user))
        _put(parts["armoury"], old_name, write_weapon(weapon), revision)
        for ship in parts["army_list"]:
            ship["weapons"] = [weapon.name if n == old_name else n for n in ship.get("weapons", ())]
        for old in (w for w in manuscript.army.armoury if w.name == old_name and w != weapon):
            for design in manuscript.designs:
                _rearm(user, design, old, weapon)


def _rearm(user: User, design: Design, old: engine.Weapon, new: engine.Weapon) -> None:
    content = design.snapshot()
    if old in content.weapons:
        weapons = tuple(replace(new, id=w.identity) if w == old else w for w in content.weapons)
        update_design(user=user, design=design, content=replace(content, weapons=weapons))


def remove_weapon(*, user: User, faction: Faction, name: str) -> None:
    """Take a weapon out of the armoury and the ships' options. Designs that carry it keep it."""
    with editing(user, faction) as parts:
        del parts["armoury"][_place(parts["armoury"], "name", name)]
        for ship in parts["army_list"]:
            ship["weapons"] = [other for other in ship.get("weapons", ()) if other != name]
