"""The protocol between a game and everything else. The site knows a game by this alone."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import Self

from msgspec.structs import replace

from battles.engine.core.decisions import Asking, Commander
from battles.engine.core.declarations import Rank, Rule, Scenario, Stock, Trait
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fields import Field, Option, Value
from battles.engine.core.fleet import Design, Doctrine, Faction, Fleet, OwnTrait, Pilot, Ship, Side
from battles.engine.core.guide import Guide
from battles.engine.core.matches.questions import Controls
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.missions.mission import Group, Mission
from battles.engine.core.odds import Odds
from battles.engine.core.own_traits.rates import Rates
from battles.engine.core.own_traits.table import TraitTable
from battles.engine.core.own_traits.vocabulary import KINDS, Vocabulary
from battles.engine.core.pricing import Bill, Tally, Tariff, in_points
from battles.engine.core.report import Report
from battles.engine.core.sheet import DeckCard, Sheet, Stick, Table
from battles.engine.core.story import Story


@dataclass(frozen=True, eq=False)
class Entrant:
    """A ship as it enters a battle. Ids run `a1`, `a2` … `b1` … in fleet order."""

    id: str
    side: Side
    ship: Ship
    faction: Faction
    points: int
    group: Group | None = None
    """A ship that the mission brings has its group. It is numbered after its side's fleet."""


@dataclass(frozen=True, eq=False)
class Setup:
    """Two legal fleets and a scenario. One setup serves any number of seeds."""

    rules: "RuleSet"
    fleets: Mapping[Side, Fleet]
    scenario: Scenario
    options: Mapping[str, Value]
    entrants: tuple[Entrant, ...]
    pinned: bool = False

    @property
    def mission(self) -> Mission | None:
        return self.scenario.mission


def adjustment_of(design: Design) -> str:
    """Name the adjustment to a design's price, or give an empty string if it has none."""
    return f"Price adjusted by {design.adjust:+}%".replace("-", "−") if design.adjust else ""


def _adjusted(worth: float, adjust: int) -> float:
    return in_points(worth) * (100 + adjust) / 100


class RuleSet(ABC):
    key: str
    name: str
    tagline: str
    credit: str
    version: str
    """Once released, a version never changes its play or prices."""
    rulebook: tuple[Rule, ...]
    charts: tuple[Table, ...] = ()
    """Tables that the rulebook prints."""

    ship_fields: tuple[Field, ...]
    weapon_fields: tuple[Field, ...]
    crew_fields: tuple[Field, ...] = ()
    """A pilot has these fields besides a name, a skill and talents.

    No key is used twice across the three kinds of field.
    """
    skill_only_when: tuple[str, tuple[str, ...]] | None = None
    """A crew field, and the values of it for which a rank is chosen and not worked out."""
    seats: tuple[Option, ...] = (Option("pilot", "Pilot"),)
    skill_label: str = "Skill"
    ranks: tuple[Rank, ...]
    """The ranks run from worst to best."""
    default_rank: str
    rolls_crew: bool = False
    """Whether `roll_crew` has a table to roll on."""
    classes: tuple[str, ...]
    """These are suggestions for a design's class, which is free text."""

    ship_traits: tuple[Trait, ...]
    weapon_traits: tuple[Trait, ...] = ()
    talents: tuple[Trait, ...] = ()
    faction_traits: tuple[Trait, ...]
    vocabulary = Vocabulary()
    """What players may compose their own traits from."""
    rates: Rates = MappingProxyType({})
    """The fitted prices of that vocabulary."""
    max_weapons: int
    max_ship_traits: int
    max_weapon_traits: int = 0
    faction_budget: int
    max_drawbacks: int
    usual_points: int
    """The points limit that a new fleet or campaign starts with."""

    constants: Mapping[str, float]
    """The fitted constants of the price formula. Each is above zero."""
    formula: tuple[str, ...]
    """The price formula in a few lines, with `{name}` for each constant."""

    scenarios: tuple[Scenario, ...]
    """The first scenario is the default, and gives both sides the same task."""
    mission_kit: MissionKit | None = None
    """Rules without a kit refuse every mission."""
    situation_fields: tuple[Field, ...]
    """What `odds` needs to know about a shot."""
    sticks: tuple[Stick, ...] = ()
    deck: tuple[DeckCard, ...] = ()
    stock: Stock
    controls: Controls = Controls()
    """The controls put decisions to people. Without them, only commanders can play the game."""

    def guide(self) -> Guide:
        """Give the rules in order of play, with their diagrams and the print-and-play kit."""
        return Guide()

    @abstractmethod
    def play(self, setup: Setup, dice: Dice, log: Log) -> Asking[None]:
        """Play the whole battle, and finish by calling `log.end`."""

    @abstractmethod
    def commander(self, side: Side, doctrine: Doctrine, dice: Dice) -> Commander:
        """Make the `standard` commander. The dice are its own, and not the battle's."""

    def mission_commander(self, side: Side, doctrine: Doctrine, dice: Dice) -> Commander:
        """Make the `standard` commander of a mission, in a game where that is another class."""
        return self.commander(side, doctrine, dice)

    @abstractmethod
    def tally(self, ship: Ship, faction: Faction, tariff: Tariff) -> Tally:
        """Price any ship, even an illegal one. An empty seat is priced at the default rank."""

    @abstractmethod
    def sheet(self, ship: Ship, faction: Faction) -> Sheet:
        """Give the contents of a ship's card, even if the ship is illegal or has no crew."""

    @abstractmethod
    def tell(self, report: Report) -> Story: ...

    @abstractmethod
    def odds(
        self, attacker: Entrant, weapon: int, target: Entrant, situation: Mapping[str, Value]
    ) -> Odds:
        """Work out the exact odds of one attack with the attacker's weapon of that index."""

    def worth(self, ship: Ship, faction: Faction, tariff: Tariff) -> float:
        """Give the tally's final worth. A fit asks for millions, so a game may skip the steps."""
        return self.tally(ship, faction, tariff).worth

    def seats_of(self, design: Design) -> tuple[str, ...]:
        """List the seats that this design has, all of which must be filled."""
        return ("pilot",)

    def max_talents(self, pilot: Pilot) -> int:
        return self.rank_of(pilot).stars - 1

    def design_problems(self, design: Design) -> Iterator[str]:
        """Yield a sentence for each fault that the declared ranges and counts cannot catch."""
        return iter(())

    def price_doubts(self, design: Design) -> Iterator[str]:
        """Yield a clause for each part of a design that this game's formula prices roughly."""
        return iter(())

    def pilot_problems(self, pilot: Pilot) -> Iterator[str]:
        return iter(())

    def fleet_problems(self, fleet: Fleet) -> Iterator[str]:
        return iter(())

    def setup_problems(self, setup: Setup) -> Iterator[str]:
        """Yield the faults in a scenario's options. The defaults must suit any two legal fleets."""
        return iter(())

    def rank_of(self, pilot: Pilot) -> Rank:
        return next(rank for rank in self.ranks if rank.key == pilot.skill)

    def rank_in_seat(self, pilot: Pilot, seat: str) -> Rank:
        """Give the pilot's rank in the skill that counts in this seat."""
        return self.rank_of(pilot)

    def promote(self, pilot: Pilot) -> Pilot:
        """Return the pilot one rank up, or unchanged if they can rise no further."""
        place = min(self.ranks.index(self.rank_of(pilot)) + 1, len(self.ranks) - 1)
        return replace(pilot, skill=self.ranks[place].key)

    def roll_crew(self, pilot: Pilot, dice: Dice) -> Pilot:
        """Return the pilot with skills that are rolled on the game's table."""
        return pilot

    def draft_design(self, dice: Dice, design: Design) -> Design:
        """Mend a random design, where few of those drawn from the declared ranges are legal."""
        return design

    def traits_of_kind(self, kind: str, own: Iterable[OwnTrait] = ()) -> tuple[Trait, ...]:
        """List the stock traits of one kind, such as `weapon`, and then those of `own`."""
        stock = self.talents if kind == "talent" else getattr(self, f"{kind}_traits")
        return (*stock, *(self.traits[each] for each in sorted(own) if each.kind == kind))

    @cached_property
    def traits(self) -> TraitTable:
        """Every stock trait of every kind, by key. It takes an own trait in place of a key, too."""
        stock = (trait for kind in KINDS for trait in self.traits_of_kind(kind.key))
        return TraitTable(stock, self.vocabulary, self.rates, self.faction_budget)

    def with_rates(self, rates: Rates) -> Self:
        """Copy the rules with other prices for own traits, for a fit to try."""
        trial = copy(self)
        trial.rates = rates
        vars(trial).pop("traits", None)
        return trial

    @cached_property
    def tariff(self) -> Tariff:
        return {**self.constants, **{key: trait.price for key, trait in self.traits.items()}}

    def scenario_name(self, key: str) -> str:
        """Name a scenario. One that the game no longer has is named by its key."""
        return next((each.name for each in self.scenarios if each.key == key), key)

    def bill(self, ship: Ship, faction: Faction) -> Bill:
        tally = self.tally(ship, faction, self.tariff)
        if adjust := ship.design.adjust:
            tally.set(adjustment_of(ship.design), _adjusted(tally.worth, adjust))
        return tally.bill()

    def points(self, ship: Ship, faction: Faction, tariff: Tariff | None = None) -> int:
        """Give the total of a ship's bill, without the work of itemising it."""
        worth = self.worth(ship, faction, tariff or self.tariff)
        return in_points(_adjusted(worth, ship.design.adjust) if ship.design.adjust else worth)

    def __repr__(self) -> str:
        return f"<{self.name} rules, version {self.version}>"
