"""What an army book says. Its page and its PDF both start from this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from battles.art import livery, silhouette_of
from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.lists import Ace, ArmyList, Listing
from battles.engine.core.army_lists.refits import Refit
from battles.engine.core.declarations import Rank, Trait
from battles.engine.core.fields import defaults
from battles.engine.core.legality import design_problems
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sheet import Mount, Sheet
from fleet.collection.factions.profile import Profile, profile


@dataclass(frozen=True)
class Extra:
    """An option, and what it adds to the price of a ship that has no others."""

    name: str
    points: int
    instead_of: str = ""
    """If there is no room to add a weapon, it is priced in place of the one named here."""


@dataclass(frozen=True)
class Entry:
    design_id: str
    listing: Listing
    silhouette: str
    points: int
    sheet: Sheet
    traits: list[Trait]
    options: list[Extra]
    by_rank: list[int | None]
    """The ship has a price for each rank, or None where its kind of crew has no such rank."""


@dataclass(frozen=True)
class AceEntry:
    ace: Ace
    rank: Rank
    talents: list[Trait]
    prices: list[Extra]
    """Each ship that the ace may fly is priced whole, with the ace aboard."""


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

    @property
    def livery(self) -> tuple[str, str]:
        return livery(self.army.faction.colours)


def book_of(rules: RuleSet, army: ArmyList, design_ids: Sequence[str]) -> Book:
    named = (rules.traits[key] for key in set(_trait_keys(army)))
    return Book(
        army=army,
        rules=rules,
        profile=profile(rules, army.faction),
        entries=[_entry(rules, army, *pair) for pair in zip(design_ids, army.ships, strict=True)],
        aces=[_ace_entry(rules, army, ace) for ace in army.aces],
        armoury=[mount_of(rules, weapon) for weapon in army.armoury],
        glossary=sorted(named, key=lambda trait: (trait.name, trait.key)),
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


def _entry(rules: RuleSet, army: ArmyList, design_id: str, listing: Listing) -> Entry:
    ship = listing.ship(rules)
    return Entry(
        design_id=design_id,
        listing=listing,
        silhouette=silhouette_of(listing.design, rules),
        points=rules.bill(ship, army.faction).points,
        sheet=rules.sheet(ship, army.faction),
        traits=[rules.traits[key] for key in listing.design.traits],
        options=list(_options(rules, army, listing)),
        by_rank=[_price_at(rules, army, listing, rank) for rank in rules.ranks],
    )


def _options(rules: RuleSet, army: ArmyList, listing: Listing) -> Iterator[Extra]:
    ship, design = listing.ship(rules), listing.design
    plain = rules.bill(ship, army.faction).points

    def cost(refit: Refit) -> int:
        refitted = replace(ship, design=refit.applied_to(rules, design))
        return rules.bill(refitted, army.faction).points - plain

    for weapon in army.weapons_for(listing):
        refit = Refit(add_weapons=(weapon,))
        if design.weapons and any(design_problems(rules, refit.applied_to(rules, design))):
            refit = replace(refit, drop_weapons=(design.weapons[-1].name,))
        yield Extra(weapon.name, cost(refit), "".join(refit.drop_weapons))
    for key in listing.traits:
        yield Extra(rules.traits[key].name, cost(Refit(add_traits=(key,))))


def _price_at(rules: RuleSet, army: ArmyList, listing: Listing, rank: Rank) -> int | None:
    recruit = listing.recruit(rules, "", rank.key)
    if any(rules.pilot_problems(recruit)):
        return None
    crew = dict.fromkeys(rules.seats_of(listing.design), recruit)
    return rules.bill(engine.Ship(design=listing.design, crew=crew), army.faction).points


def ace_aboard(rules: RuleSet, ace: Ace, listing: Listing) -> engine.Ship:
    ship = listing.ship(rules)
    return replace(ship, crew={**ship.crew, "pilot": ace.pilot})


def _ace_entry(rules: RuleSet, army: ArmyList, ace: Ace) -> AceEntry:
    return AceEntry(
        ace=ace,
        rank=rules.rank_of(ace.pilot),
        talents=[rules.traits[key] for key in ace.pilot.traits],
        prices=[
            Extra(listing.name, rules.bill(ace_aboard(rules, ace, listing), army.faction).points)
            for listing in army.ships_for(ace)
        ],
    )
