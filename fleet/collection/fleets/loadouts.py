"""Changing one ship's weapons, traits and crew, and what each such change would cost."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import msgspec
from django.db import transaction
from django.db.models import Q
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.file import write_refit
from battles.engine.core.army_lists.refits import Refit, in_declared_order, refit_of, without
from battles.engine.core.declarations import Trait
from battles.engine.core.errors import BadInput
from battles.engine.core.fields import Option
from battles.engine.core.own_traits.holding import held
from fleet.accounts.models import User
from fleet.collection.army_lists.book import figures_of, mount_of
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.designs.models import Design
from fleet.collection.fleets.models import Fleet, Ship
from fleet.collection.fleets.ships import find_ship
from fleet.collection.pilots.models import Pilot
from fleet.collection.pilots.services import update_pilot
from fleet.collection.traits.models import own_traits

Refs = tuple[engine.TraitRef, ...]

BORROWED_WEAPONS = 24
"""A ship that is in no list is offered this many weapons from other designs."""


@dataclass(frozen=True)
class Choice:
    value: str
    name: str
    chosen: bool
    points: int
    """What it adds to the ship as it stands, whether it is chosen or not."""
    text: str = ""
    fixed: bool = False


@dataclass(frozen=True)
class CrewChoice:
    seat: Option
    pilot: Pilot
    ranks: list[Choice]
    talents: list[Choice]
    most_talents: int
    is_ace: bool
    other_fleets: list[Fleet]


def _toggled(keys: Refs, key: engine.TraitRef) -> tuple[Refs, Refs]:
    """The keys with this one, and without it."""
    rest = tuple(without(keys, [key]))
    return (*rest, key), rest


class Workshop:
    """Everything that one ship may take. A listed ship is offered only its list's options."""

    def __init__(self, ship: Ship) -> None:
        self.ship, self.fleet = ship, ship.fleet
        self.rules, self.flag, self.flown = ship.fleet.rules, ship.fleet.flag, ship.snapshot()

    def _points(self, **changes: object) -> int:
        return self.rules.bill(replace(self.flown, **changes), self.flag).points

    def _points_with(self, **changes: object) -> int:
        return self._points(design=replace(self.flown.design, **changes))

    def _spare_weapons(self) -> list[engine.Weapon]:
        fleet = self.fleet
        if fleet.edition and (listing := self.ship.listing):
            return fleet.edition.army.weapons_for(listing)
        designs = Design.objects.filter(Q(owner=fleet.owner_id) | Q(owner=None), game=fleet.game)
        spare = list(self.ship.standard.weapons)
        for design in designs.order_by("-created")[:BORROWED_WEAPONS]:
            spare += without(design.snapshot().weapons, spare)
        armoury = read_draft(fleet.faction).army.armoury if fleet.faction else ()
        borrowed = without(spare, (*self.ship.standard.weapons, *armoury))
        return [*armoury, *borrowed[:BORROWED_WEAPONS]]

    @cached_property
    def rack(self) -> dict[str, engine.Weapon]:
        """The weapons on offer, each under a value that still names it if the offer changes."""
        weapons = [*self.ship.standard.weapons, *self._spare_weapons()]
        weapons += without(self.flown.design.weapons, weapons)
        rack, seen = {}, Counter[str]()
        for weapon in weapons:
            digest = hashlib.sha256(msgspec.json.encode(weapon)).hexdigest()[:8]
            seen[digest] += 1
            rack[f"{digest}-{seen[digest]}"] = weapon
        return rack

    def weapons(self) -> Iterator[Choice]:
        aboard = self.flown.design.weapons
        unmatched = list(aboard)
        for value, weapon in self.rack.items():
            chosen = weapon in unmatched
            unmatched = without(unmatched, [weapon])
            rest = tuple(without(aboard, [weapon])) if chosen else aboard
            points = self._points_with(weapons=(*rest, weapon)) - self._points_with(weapons=rest)
            yield Choice(
                value, weapon.name, chosen, points, figures_of(mount_of(self.rules, weapon))
            )

    @cached_property
    def fixed_traits(self) -> Refs:
        """The traits that make a listed ship what it is, and so cannot be taken off."""
        aboard = self.flown.design.traits
        listing = self.ship.listing
        return tuple(key for key in listing.design.traits if key in aboard) if listing else ()

    @cached_property
    def _own(self) -> list[engine.OwnTrait]:
        aboard = self.flown, self.ship.standard
        if self.fleet.edition or not self.fleet.owner:
            return held(aboard, self.fleet.edition and self.fleet.edition.army)
        return own_traits(self.fleet.owner, self.rules, aboard)

    def talents_on_offer(self) -> tuple[Trait, ...]:
        return self.rules.traits_of_kind("talent", self._own)

    def traits_on_offer(self) -> list[Trait]:
        if not (listing := self.ship.listing):
            return list(self.rules.traits_of_kind("ship", self._own))
        keys = (*listing.design.traits, *listing.traits, *self.flown.design.traits)
        return [self.rules.traits[key] for key in dict.fromkeys(keys)]

    def traits(self) -> Iterator[Choice]:
        aboard = self.flown.design.traits
        for trait in self.traits_on_offer():
            more, less = (self._points_with(traits=keys) for keys in _toggled(aboard, trait.ref))
            chosen, fixed = trait.ref in aboard, trait.ref in self.fixed_traits
            yield Choice(trait.key, trait.name, chosen, more - less, trait.text, fixed=fixed)

    def _points_as(self, role: str, **changes: object) -> int:
        crew = self.flown.crew
        return self._points(crew={**crew, role: replace(crew[role], **changes)})

    def _ranks(self, role: str) -> Iterator[Choice]:
        pilot, ranks = self.flown.crew[role], self.rules.ranks
        if len({self.rules.rank_of(replace(pilot, skill=rank.key)).key for rank in ranks}) == 1:
            # Their rank comes from their own skills, so there is nothing to choose.
            yield Choice(pilot.skill, self.rules.rank_in_seat(pilot, role).name, True, 0)
            return
        for rank in ranks:
            chosen = rank.key == pilot.skill
            if chosen or not any(self.rules.pilot_problems(replace(pilot, skill=rank.key))):
                points = self._points_as(role, skill=rank.key) - self._points()
                yield Choice(rank.key, rank.name, chosen, points)

    def _talents(self, role: str) -> Iterator[Choice]:
        known = self.flown.crew[role].traits
        for talent in self.talents_on_offer():
            more, less = (self._points_as(role, traits=k) for k in _toggled(known, talent.ref))
            yield Choice(talent.key, talent.name, talent.ref in known, more - less, talent.text)

    def is_ace(self, pilot: Pilot) -> bool:
        ace = self.fleet.edition and self.fleet.edition.army.ace(pilot.name)
        return bool(ace and ace.pilot == pilot.snapshot())

    def crew(self) -> Iterator[CrewChoice]:
        for seat in self.rules.seats:
            if pilot := self.ship.crew.get(seat.key):
                others = Fleet.objects.filter(seats__pilot=pilot).exclude(pk=self.fleet.pk)
                ranks, talents = list(self._ranks(seat.key)), list(self._talents(seat.key))
                most = self.rules.max_talents(pilot.snapshot())
                yield CrewChoice(
                    seat, pilot, ranks, talents, most, self.is_ace(pilot), list(others[:5])
                )


def _require_offered(chosen: Iterable[str], offered: Iterable[str], what: str) -> None:
    if not set(chosen) <= set(offered):
        raise BadInput(f"That {what} is not on offer for this ship. Reload the page.")


def _ticked(chosen: list[str], offered: Iterable[Trait], what: str) -> list[engine.TraitRef]:
    refs = {trait.key: trait.ref for trait in offered}
    _require_offered(chosen, refs, what)
    return [refs[key] for key in chosen]


@transaction.atomic
def refit_ship(*, user: User, fleet: Fleet, ship_id: str, part: str, ticked: list[str]) -> Ship:
    """Set one part of a ship to these `Workshop` choices, and leave the others as they stand.

    A part is `weapons`, `traits`, or `rank-` or `talents-` and the id of a pilot aboard.
    """
    ship = find_ship(fleet.revise(user), ship_id)
    shop, (kind, _, pilot_id) = Workshop(ship), part.partition("-")
    design = shop.flown.design
    match kind:
        case "weapons":
            set_refit(ship, refit_of(ship.standard, _weapons(shop, ticked), design.traits))
        case "traits":
            refs = (*shop.fixed_traits, *_ticked(ticked, shop.traits_on_offer(), "trait"))
            traits = in_declared_order(shop.rules, refs)
            set_refit(ship, refit_of(ship.standard, design.weapons, traits))
        case "rank" | "talents":
            _train(user, shop, _trainee(shop, pilot_id), kind, ticked)
        case _:
            raise BadInput("expected weapons, traits, or a pilot’s rank or talents.", field="part")
    return find_ship(ship.fleet, ship_id)


def _weapons(shop: Workshop, ticked: list[str]) -> list[engine.Weapon]:
    _require_offered(ticked, shop.rack, "weapon")
    aboard = [weapon for value, weapon in shop.rack.items() if value in ticked]
    if len(aboard) > engine.MAX_WEAPONS:
        raise BadInput(f"Even a draft holds at most {engine.MAX_WEAPONS} weapons.")
    return aboard


def set_refit(ship: Ship, refit: Refit) -> None:
    """Inside the transaction that revised its fleet."""
    if (written := write_refit(refit)) != ship.refit:
        ship.refit = written
        ship.save(update_fields=["refit"])


def _trainee(shop: Workshop, pilot_id: str) -> Pilot:
    for pilot in shop.ship.crew.values():
        if pilot.pk == pilot_id and not shop.is_ace(pilot):
            return pilot
    raise BadInput("That pilot cannot be trained aboard this ship. Reload the page.")


def _train(user: User, shop: Workshop, pilot: Pilot, kind: str, ticked: list[str]) -> None:
    if kind == "rank":
        skill = "".join(ticked)
        _require_offered([skill], (rank.key for rank in shop.rules.ranks), "rank")
        content = replace(pilot.snapshot(), skill=skill)
    else:
        talents = _ticked(ticked, shop.talents_on_offer(), "talent")
        content = replace(pilot.snapshot(), traits=in_declared_order(shop.rules, talents))
    if content != pilot.snapshot():
        update_pilot(user=user, pilot=pilot, content=content, status=pilot.status)
