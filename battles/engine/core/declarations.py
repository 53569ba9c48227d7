"""What a game declares about itself. Games subclass `Trait` and `Scenario` to add their effects."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from battles.engine.core.fields import Field, Option, Value
from battles.engine.core.fleet import Design, Faction, Fleet, OwnTrait, TraitRef
from battles.engine.core.missions.mission import Mission


@dataclass(frozen=True)
class Rule:
    id: str
    title: str
    text: str

    @property
    def house(self) -> bool:
        """House rules (`EH1`) are ours; source rules (`E1`) are the game's authors'."""
        return self.id[1] == "H"


@dataclass(frozen=True, kw_only=True)
class Trait(Option):
    """A trait of a ship, weapon, pilot or faction. Its key is unique within its game."""

    text: str
    price: int = 0
    """What it adds to the price of whatever bears it, in percent. A hindrance is negative.

    A rules version sets this from its price table, so read it from `RuleSet.traits`.
    """
    excludes: tuple[str, ...] = ()
    """It cannot be combined with these traits of the same kind."""
    budget: int = 0
    """A faction trait takes this much of the faction's budget. A drawback's is negative."""
    style: str = ""
    """A faction trait has a clause that completes “This faction …”, for the plain summary."""
    own: OwnTrait | None = None
    """A trait that a player wrote keeps its definition here."""
    parts: tuple[tuple["Trait", float], ...] = field(default=(), compare=False)
    """An own trait is priced in parts: each effect as a trait by itself, with its percentage."""

    @property
    def ref(self) -> TraitRef:
        """Return the value by which a design, pilot or faction refers to this trait."""
        return self.own or self.key

    @property
    def hindrance(self) -> bool:
        return self.price < 0


AnyTrait = TypeVar("AnyTrait", bound=Trait)


@dataclass(frozen=True, kw_only=True)
class Rank(Option):
    stars: int


@dataclass(frozen=True, kw_only=True)
class Assault:
    """How a scenario is played when side a attacks a place that side b holds."""

    text: str = ""
    options: Mapping[str, Value] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, kw_only=True)
class Scenario(Option):
    text: str
    rule: str
    options: tuple[Field, ...] = ()
    mirrored: bool = True
    """Whether both sides have the same task."""
    assault: Assault = Assault()
    mission: Mission | None = field(default=None, hash=False)
    """The mission that it plays. A scenario without one is played by its game's own code."""


@dataclass(frozen=True, kw_only=True)
class Matchup:
    """A ready-made battle. Its id is unique across games."""

    id: str
    name: str
    text: str
    a: Fleet
    b: Fleet
    scenario: str
    options: Mapping[str, Value] = field(default_factory=dict)

    @property
    def game(self) -> str:
        return self.a.game


@dataclass(frozen=True, kw_only=True)
class Stock:
    """Made-up content that ships with a game. Names are unique within each kind."""

    factions: tuple[Faction, ...]
    designs: tuple[Design, ...]
    fleets: tuple[Fleet, ...]
    """Anyone may fight these fleets. The first has four ships, and benchmarks use it."""
    matchups: tuple[Matchup, ...]
    callsigns: tuple[str, ...]
