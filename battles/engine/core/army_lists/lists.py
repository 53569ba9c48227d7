"""An army list as the rules see it: a frozen snapshot. Its parts refer to each other by name."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.core.fields import defaults
from battles.engine.core.fleet import Design, Faction, Pilot, Ship, TraitRef, Weapon
from battles.engine.core.ruleset import RuleSet, adjustment_of

MAX_LISTED = 60
MAX_ACES = 30
MAX_ARMOURY = 60
MAX_STORY = 600


def repeated(names: Iterable[str]) -> list[str]:
    """List the names that occur more than once, whatever their capitals."""
    names = list(names)
    counts = Counter(name.casefold() for name in names)
    return list({n.casefold(): n for n in names if counts[n.casefold()] > 1}.values())


class Listing(Struct, frozen=True, kw_only=True):
    """A ship that the list offers, how many a fleet may hold, and the options that each has."""

    design: Design
    least: int = 0
    most: int | None = None
    per_points: int | None = None
    """A fleet may hold one for every so many points."""
    weapons: tuple[str, ...] = ()
    """The ship may add these weapons of the armoury, or take them in place of its own."""
    traits: tuple[TraitRef, ...] = ()
    """The ship may add these traits."""
    crew: dict[str, Any] = {}
    """The ship's recruits take these values for the game's crew fields, not the defaults."""
    story: str = ""

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def adjust(self) -> int:
        """Give the percentage on its price. The design holds it, so that it goes with the ship."""
        return self.design.adjust

    @property
    def adjustment(self) -> str:
        return adjustment_of(self.design)

    @property
    def unadjusted(self) -> Design:
        return replace(self.design, adjust=0)

    @property
    def limits(self) -> str:
        """Put the ship's limits into words. A ship without limits gives an empty string."""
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
        """Count how many of this ship a fleet of this size may hold. None means any number."""
        caps = (self.most, points // self.per_points if self.per_points else None)
        return min((cap for cap in caps if cap is not None), default=None)

    def recruit(self, rules: RuleSet, name: str, skill: str) -> Pilot:
        return Pilot(name=name, skill=skill, stats=defaults(rules.crew_fields) | self.crew)

    def ship(self, rules: RuleSet) -> Ship:
        """Build the ship as the list prices it, with no options and any crew at the usual rank."""
        seats = rules.seats_of(self.design) if self.crew else ()
        crew = {seat: self.recruit(rules, self.name, rules.default_rank) for seat in seats}
        return Ship(design=self.design, crew=crew)


class Ace(Struct, frozen=True, kw_only=True):
    """A named pilot whom a fleet may field once, exactly as written."""

    pilot: Pilot
    ships: tuple[str, ...] = ()
    """The ace may fly only these ships or, if none is named, any ship in the list."""
    story: str = ""
    id: str = ""
    """An ace who has been renamed keeps their identity here."""

    @property
    def name(self) -> str:
        return self.pilot.name

    @property
    def identity(self) -> str:
        return self.id or self.name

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
        """Find an ace by name, whatever its capitals, so that no look-alike flies beside one."""
        return next((ace for ace in self.aces if ace.name.casefold() == name.casefold()), None)

    def ace_known_as(self, identity: str) -> Ace | None:
        return next((ace for ace in self.aces if ace.identity == identity), None)

    def weapons_for(self, listing: Listing) -> list[Weapon]:
        return [weapon for weapon in self.armoury if weapon.name in listing.weapons]

    def ships_for(self, ace: Ace) -> list[Listing]:
        return [listing for listing in self.ships if ace.may_fly(listing.name)]


def recruit_for(rules: RuleSet, listing: Listing | None, name: str, skill: str) -> Pilot:
    """Recruit a listed ship's usual kind of crew if it comes in this rank, or else a plain one."""
    if listing and not any(rules.pilot_problems(usual := listing.recruit(rules, name, skill))):
        return usual
    return Pilot(name=name, skill=skill, stats=defaults(rules.crew_fields))
