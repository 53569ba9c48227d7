"""An army list as the rules see it: a frozen snapshot. Its parts refer to each other by name."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from battles.engine.core.fields import defaults
from battles.engine.core.fleet import Design, Faction, Pilot, Ship, TraitRef, Weapon
from battles.engine.core.ruleset import RuleSet

MAX_LISTED = 60
MAX_ACES = 30
MAX_ARMOURY = 60
MAX_STORY = 600


class Listing(Struct, frozen=True, kw_only=True):
    """A ship that the list offers, how many a fleet may hold, and the options that each has."""

    design: Design
    least: int = 0
    most: int | None = None
    per_points: int | None = None
    """A fleet may hold one for every so many points."""
    weapons: tuple[str, ...] = ()
    """Weapons of the armoury that it may add, or take in place of its own."""
    traits: tuple[TraitRef, ...] = ()
    """Ship traits that it may add."""
    crew: dict[str, Any] = {}
    """The game's crew fields for its recruits, where they are not the usual."""
    story: str = ""

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def limits(self) -> str:
        """In words, or nothing for a ship without limits."""
        words = ", ".join(self._limits())
        return words[:1].upper() + words[1:]

    def _limits(self) -> Iterator[str]:
        if self.least and self.least == self.most:
            yield f"exactly {self.least}"
        else:
            if self.least:
                yield f"at least {self.least}"
            if self.most is not None:
                yield f"at most {self.most}"
        if self.per_points:
            yield f"one for every {self.per_points} points"

    def allowance(self, points: int) -> int | None:
        """The most that a fleet of this size may hold. None is any number."""
        caps = (self.most, points // self.per_points if self.per_points else None)
        return min((cap for cap in caps if cap is not None), default=None)

    def recruit(self, rules: RuleSet, name: str, skill: str) -> Pilot:
        return Pilot(name=name, skill=skill, stats=defaults(rules.crew_fields) | self.crew)

    def ship(self, rules: RuleSet) -> Ship:
        """As the list prices it: with no options, and crew of the usual rank where that counts."""
        seats = rules.seats_of(self.design) if self.crew else ()
        crew = {seat: self.recruit(rules, self.name, rules.default_rank) for seat in seats}
        return Ship(design=self.design, crew=crew)


class Ace(Struct, frozen=True, kw_only=True):
    """A named pilot whom a fleet may field once, exactly as written."""

    pilot: Pilot
    ships: tuple[str, ...] = ()
    """What they may fly. With none named, anything in the list."""
    story: str = ""

    @property
    def name(self) -> str:
        return self.pilot.name

    def may_fly(self, name: str) -> bool:
        return not self.ships or name in self.ships


class ArmyList(Struct, frozen=True, kw_only=True):
    game: str
    faction: Faction
    ships: tuple[Listing, ...] = ()
    aces: tuple[Ace, ...] = ()
    armoury: tuple[Weapon, ...] = ()

    @property
    def name(self) -> str:
        return self.faction.name

    def listing(self, name: str) -> Listing | None:
        return next((listing for listing in self.ships if listing.name == name), None)

    def ace(self, name: str) -> Ace | None:
        """However the name is capitalised, so that no look-alike flies beside an ace."""
        return next((ace for ace in self.aces if ace.name.casefold() == name.casefold()), None)

    def weapons_for(self, listing: Listing) -> list[Weapon]:
        return [weapon for weapon in self.armoury if weapon.name in listing.weapons]

    def ships_for(self, ace: Ace) -> list[Listing]:
        return [listing for listing in self.ships if ace.may_fly(listing.name)]
