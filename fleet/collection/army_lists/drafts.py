"""Reading and writing a faction's draft list. One that cannot be published yet is still kept.

A draft is three lists, as the API shows them: an army list file's `ships` (as `army_list`), `aces`
and `armoury`, except that ships are named by the ids of the owner's designs.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from msgspec.structs import replace

from battles.engine.core.army_lists.file import write_ace, write_army, write_listing
from battles.engine.core.army_lists.identities import identified
from battles.engine.core.army_lists.limits import army_problems
from battles.engine.core.army_lists.lists import MAX_ACES, MAX_ARMOURY, MAX_LISTED, ArmyList
from battles.engine.core.errors import BadInput, Problem, quoted
from battles.engine.core.fleetfile import write_design, write_weapon
from battles.engine.core.nodes import Json
from battles.engine.registry import read_army
from battles.ownership import is_id
from fleet.accounts.models import User
from fleet.collection.army_lists.listed import published_design
from fleet.collection.army_lists.models import Draft
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import adopt_design
from fleet.collection.factions.models import Faction

PARTS = ("army_list", "aces", "armoury")


@dataclass(frozen=True)
class Manuscript:
    """A draft that has been read: the list, and the owner's design behind each of its ships."""

    army: ArmyList
    designs: tuple[Design, ...]

    @property
    def design_ids(self) -> list[str]:
        return [design.pk for design in self.designs]

    def problems(self, faction: Faction) -> list[str]:
        return list(army_problems(faction.rules, self.army))

    def succeeding(self, before: "Manuscript") -> "Manuscript":
        """Give its aces and its armoury the identities that they had before an edit."""
        aces = identified(before.army.aces, self.army.aces)
        armoury = identified(before.army.armoury, self.army.armoury)
        return Manuscript(replace(self.army, aces=aces, armoury=armoury), self.designs)

    def parts(self) -> Json:
        return parts_of(self.army, self.design_ids)


def parts_of(army: ArmyList, design_ids: list[str]) -> Json:
    listed = list(zip(army.ships, design_ids, strict=True))
    aces = [write_ace(ace) for ace in army.aces]
    for ace in aces:
        if "ships" in ace:
            ace["ships"] = [pk for listing, pk in listed if listing.name in ace["ships"]]
    return {
        "army_list": [write_listing(listing) | {"design": pk} for listing, pk in listed],
        "aces": aces,
        "armoury": [write_weapon(weapon, ids=True) for weapon in army.armoury],
    }


def read_draft(faction: Faction) -> Manuscript:
    """Read the faction's draft list, leaving out any ship whose design has been deleted."""
    draft = getattr(faction, "draft", None) or Draft()
    designs = Design.objects.in_bulk([ship["design"] for ship in draft.army_list])
    ships = [ship for ship in draft.army_list if ship["design"] in designs]
    return read_parts(
        faction, {"army_list": ships, "aces": draft.aces, "armoury": draft.armoury}, designs
    )


def read_parts(faction: Faction, parts: Json, designs: Mapping[str, Design]) -> Manuscript:
    listed = {ship["design"]: designs[ship["design"]] for ship in parts["army_list"]}

    def by_name(ace: Json) -> Json:
        if not isinstance(ships := ace.get("ships"), list):
            return ace
        return ace | {"ships": [listed[pk].name for pk in ships if pk in listed]}

    def unadjusted(pk: str) -> Json:
        """The list says how a ship's price is adjusted, whatever its design was copied from."""
        return write_design(replace(listed[pk].snapshot(), adjust=0), ids=True)

    data = write_army(ArmyList(game=faction.game, faction=faction.snapshot())) | {
        "ships": [ship | {"design": unadjusted(ship["design"])} for ship in parts["army_list"]],
        "aces": [by_name(ace) for ace in parts["aces"]],
        "armoury": parts["armoury"],
    }
    try:
        return Manuscript(read_army(data), tuple(listed.values()))
    except BadInput as error:
        raise BadInput(*map(_as_in_a_draft, error.details)) from None


def _as_in_a_draft(problem: Problem) -> Problem:
    if not problem.field.startswith("ships"):
        return problem
    field = problem.field.replace("ships", "army_list", 1)
    return Problem(problem.cause, field, field)


def _objects(parts: Json, key: str, what: str, most: int) -> list[Json]:
    items = parts[key]
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise BadInput(f"expected a list of objects, not {quoted(items)}.", field=key)
    if len(items) > most:
        raise BadInput(f"a faction holds at most {most} {what}.", field=key)
    return items


def _own_designs(user: User, faction: Faction, ships: list[Json]) -> dict[str, Design]:
    """Find the user's design for each id, copying any that is stock, public or published."""
    found: dict[str, Design] = {}
    wanted = [ship.get("design") for ship in ships]
    visible = Design.objects.visible_to(user).in_bulk(filter(is_id, wanted))
    for place, pk in enumerate(wanted):
        field = f"army_list[{place}].design"
        if not isinstance(pk, str) or not (
            design := visible.get(pk) or published_design(user=user, design_id=pk)
        ):
            raise BadInput(
                f"there is no design {quoted(pk)}." if pk else "is missing.", field=field
            )
        if design.game != faction.game:
            raise BadInput(
                f"{design} is for {design.rules.name}, and games never mix.", field=field
            )
        own = design if design.is_owned_by(user) else adopt_design(user=user, design=design)
        if own in found.values():
            raise BadInput(f"{design} is in this faction already.", field=field)
        found[pk] = own
    return found


@transaction.atomic
def save_draft(*, user: User, faction: Faction, parts: Json) -> Manuscript:
    """Replace whichever of the three `PARTS` are given."""
    faction = faction.revise(user)
    before = read_draft(faction)
    return _save(user, faction, before, before.parts() | parts)


def _save(user: User, faction: Faction, before: Manuscript, parts: Json) -> Manuscript:
    designs = _own_designs(user, faction, _objects(parts, "army_list", "ships", MAX_LISTED))
    for place, ace in enumerate(_objects(parts, "aces", "named pilots", MAX_ACES)):
        _check_ships(ace, f"aces[{place}].ships", designs, faction)
    _objects(parts, "armoury", "weapons", MAX_ARMOURY)
    manuscript = read_parts(faction, parts, designs).succeeding(before)
    Draft.objects.update_or_create(faction=faction, defaults=manuscript.parts())
    return manuscript


def _check_ships(ace: Json, field: str, designs: Mapping[str, Design], faction: Faction) -> None:
    """An ace may name a design that has just left the list, and then simply stops flying it."""
    ships = ace.get("ships")
    own = Design.objects.filter(owner=faction.owner_id)
    for pk in ships if isinstance(ships, list) else ():
        if not is_id(pk) or not (pk in designs or own.filter(pk=pk).exists()):
            raise BadInput(f"{quoted(pk)} is not a design of this faction.", field=field)


@contextmanager
def editing(user: User, faction: Faction) -> Iterator[dict[str, list[Any]]]:
    """Lend the draft's parts to be changed in place, and then check and save them."""
    with transaction.atomic():
        before = read_draft(faction := faction.revise(user))
        yield (parts := before.parts())
        _save(user, faction, before, parts)
