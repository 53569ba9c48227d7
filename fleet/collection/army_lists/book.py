"""What a faction's book says. Its page and its PDF both start from this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from battles.alphabet import plain
from battles.art import livery, silhouette_of
from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.lists import Ace, ArmyList, Listing
from battles.engine.core.army_lists.refits import options_of
from battles.engine.core.declarations import Rank, Trait
from battles.engine.core.fields import defaults
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sheet import Mount, Sheet
from fleet.collection.factions.profile import Profile, profile

MOST_PRICES = 120
"""A page prices this many options and named pilots' ships. A longer book folds them away."""


@dataclass(frozen=True)
class Extra:
    """An option, and what it adds to the price of a ship that has no others."""

    name: str
    points: int
    instead_of: str = ""
    """If there is no room to add a weapon, it is priced in place of the one named here."""


@dataclass(frozen=True)
class Entry:
    """One ship of a list. Each part is worked out only if a page shows it."""

    rules: RuleSet
    army: ArmyList
    design_id: str
    listing: Listing

    @cached_property
    def silhouette(self) -> str:
        return silhouette_of(self.listing.design, self.rules)

    @cached_property
    def points(self) -> int:
        return self.rules.points(self.listing.ship(self.rules), self.army.faction)

    @cached_property
    def sheet(self) -> Sheet:
        return self.rules.sheet(self.listing.ship(self.rules), self.army.faction)

    @cached_property
    def traits(self) -> list[Trait]:
        return [self.rules.traits[key] for key in self.listing.design.traits]

    @cached_property
    def option_names(self) -> list[str]:
        traits = (self.rules.traits[key].name for key in self.listing.traits)
        return [*self.listing.weapons, *traits]

    @cached_property
    def options(self) -> list[Extra]:
        return list(_options(self.rules, self.army, self.listing))

    @cached_property
    def by_rank(self) -> list[int | None]:
        """Price it with a crew of each rank, or None where its usual crew cannot have that rank."""
        return [_price_at(self.rules, self.army, self.listing, rank) for rank in self.rules.ranks]


@dataclass(frozen=True)
class AceEntry:
    rules: RuleSet
    army: ArmyList
    ace: Ace

    @property
    def rank(self) -> Rank:
        return self.rules.rank_of(self.ace.pilot)

    @property
    def talents(self) -> list[Trait]:
        return [self.rules.traits[key] for key in self.ace.pilot.traits]

    @cached_property
    def prices(self) -> list[Extra]:
        """Each ship that the ace may fly is priced whole, with the ace aboard."""
        rules, flag = self.rules, self.army.faction
        return [
            Extra(listing.name, rules.points(ace_aboard(rules, self.ace, listing), flag))
            for listing in self.army.ships_for(self.ace)
        ]


@dataclass(frozen=True)
class Book:
    army: ArmyList
    rules: RuleSet
    profile: Profile
    entries: list[Entry]
    aces: list[AceEntry]
    armoury: list[Mount]
    glossary: list[Trait]
    """The glossary has every trait that the list's ships, weapons, options and aces name."""

    @cached_property
    def is_long(self) -> bool:
        options = sum(len(listing.weapons) + len(listing.traits) for listing in self.army.ships)
        berths = sum(len(ace.ships or self.army.ships) for ace in self.army.aces)
        return options + berths > MOST_PRICES

    @property
    def livery(self) -> tuple[str, str]:
        return livery(self.army.faction.colours)


def book_of(rules: RuleSet, army: ArmyList, design_ids: Sequence[str]) -> Book:
    named = (rules.traits[key] for key in set(_trait_keys(army)))
    return Book(
        army=army,
        rules=rules,
        profile=profile(rules, army.faction),
        entries=[Entry(rules, army, *pair) for pair in zip(design_ids, army.ships, strict=True)],
        aces=[AceEntry(rules, army, ace) for ace in army.aces],
        armoury=[mount_of(rules, weapon) for weapon in army.armoury],
        glossary=sorted(named, key=lambda trait: (plain(trait.name), trait.key)),
    )


def mount_of(rules: RuleSet, weapon: engine.Weapon) -> Mount:
    """Work out a weapon's own figures, as a card would show them."""
    bare = engine.Design(name="", stats=defaults(rules.ship_fields), weapons=(weapon,))
    return rules.sheet(engine.Ship(design=bare), engine.NO_FACTION).mounts[0]


def figures_of(mount: Mount) -> str:
    """Write a weapon's figures and traits on one line."""
    return ", ".join([*(f"{stat.label} {stat.value}" for stat in mount.stats), *mount.traits])


def _trait_keys(army: ArmyList) -> Iterator[engine.TraitRef]:
    for listing in army.ships:
        yield from (*listing.design.traits, *listing.traits)
    for weapon in (*army.armoury, *(w for listing in army.ships for w in listing.design.weapons)):
        yield from weapon.traits
    for ace in army.aces:
        yield from ace.pilot.traits


def _options(rules: RuleSet, army: ArmyList, listing: Listing) -> Iterator[Extra]:
    ship, design = listing.ship(rules), listing.design
    plain = rules.points(ship, army.faction)
    for name, refit in options_of(rules, army, listing):
        refitted = replace(ship, design=refit.applied_to(rules, design))
        yield Extra(name, rules.points(refitted, army.faction) - plain, "".join(refit.drop_weapons))


def _price_at(rules: RuleSet, army: ArmyList, listing: Listing, rank: Rank) -> int | None:
    recruit = listing.recruit(rules, "", rank.key)
    if any(rules.pilot_problems(recruit)):
        return None
    crew = dict.fromkeys(rules.seats_of(listing.design), recruit)
    return rules.points(engine.Ship(design=listing.design, crew=crew), army.faction)


def ace_aboard(rules: RuleSet, ace: Ace, listing: Listing) -> engine.Ship:
    ship = listing.ship(rules)
    return replace(ship, crew={**ship.crew, "pilot": ace.pilot})
