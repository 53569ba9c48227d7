"""A fleet as the rules see it: a frozen snapshot. What `stats` hold is up to each game."""

from hashlib import blake2s
from typing import Any, Literal

from msgspec import Struct

from battles.engine.core.fields import Field, Option

Side = Literal["a", "b"]
SIDES: tuple[Side, Side] = ("a", "b")
OPPONENT: dict[Side, Side] = {"a": "b", "b": "a"}

MAX_SHIPS = 50
MAX_NAME = 60
MAX_LORE = 4000
MAX_POINTS = 100_000
MAX_WEAPONS = 12
"""The most weapons that a design can hold at all. Each game allows fewer in play."""
MAX_OWN_TRAITS = 40
"""One fleet, or one army list, may hold this many own traits."""
LEAST_ADJUST, MOST_ADJUST = -50, 200
ALWAYS = "always"
MAX_USES = 3
MAX_ABILITIES = 3
"""One ship may have this many abilities, from its design, crew and faction together."""


class Ability(Struct, frozen=True):
    """A trigger, an effect, and how many times in a battle each ship that bears it may use it."""

    on: str
    do: str
    uses: int = 1


class OwnTrait(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A trait that a player wrote: effects, an ability or both, or else plain text and a surcharge.

    Whatever bears one holds it by value, so it goes wherever that thing goes.
    """

    name: str
    key: str
    """Files refer to the trait by its key, which is also its identity through renames."""
    kind: str
    flavour: str = ""
    when: str = ALWAYS
    effects: tuple[tuple[str, int], ...] = ()
    text: str = ""
    """A plain-text trait has its rule here. The engine cannot play such a rule."""
    surcharge: int = 0
    """A plain-text rule costs this many points for each ship or weapon that bears it."""
    ability: Ability | None = None

    @property
    def id(self) -> str:
        """The id differs from every stock key, and between two definitions with one key."""
        # Ids are stored, so that of a trait with no ability must not depend on that field.
        written = repr(self).replace(", ability=None)", ")")
        return f"own-{blake2s(written.encode(), digest_size=8).hexdigest()}"

    def __str__(self) -> str:
        return self.key

    def __lt__(self, other: "TraitRef") -> bool:
        """Own traits sort by name, after the keys of stock ones."""
        return isinstance(other, OwnTrait) and repr(self) < repr(other)

    def __gt__(self, other: "TraitRef") -> bool:
        return self != other and not self < other


TraitRef = str | OwnTrait
"""A stock trait's key, or an own trait. `RuleSet.traits` gives the `Trait` for either."""


class Weapon(Struct, frozen=True, kw_only=True):
    name: str
    stats: dict[str, Any]
    traits: tuple[TraitRef, ...] = ()
    id: str = ""
    """A weapon that has been renamed keeps its identity here. No rule reads it."""

    @property
    def identity(self) -> str:
        return self.id or self.name

    def __eq__(self, other: object) -> bool:
        """Two weapons that read and play alike are equal, whatever they were once called."""
        if not isinstance(other, Weapon):
            return NotImplemented
        return self.name == other.name and self.stats == other.stats and self.traits == other.traits

    def __ne__(self, other: object) -> bool:
        return not self == other


class Design(Struct, frozen=True, kw_only=True):
    name: str
    ship_class: str = ""
    stats: dict[str, Any]
    traits: tuple[TraitRef, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    silhouette: str = ""
    adjust: int = 0
    """The author of a faction has put this whole percentage on the formula's price."""


class Pilot(Struct, frozen=True, kw_only=True):
    """Anyone who takes a seat: a pilot, a gunner or a captain. `traits` are their talents."""

    name: str
    skill: str
    stats: dict[str, Any] = {}
    traits: tuple[TraitRef, ...] = ()


class Ship(Struct, frozen=True, kw_only=True):
    design: Design
    crew: dict[str, Pilot] = {}
    """The crew are keyed by seat. Every game's first seat is `pilot`."""

    @property
    def pilot(self) -> Pilot | None:
        return self.crew.get("pilot")


class Faction(Struct, frozen=True, kw_only=True):
    name: str = ""
    traits: tuple[TraitRef, ...] = ()
    lore: str = ""
    colours: tuple[str, ...] = ()
    """A faction has no colours, or a main and an accent colour as `#rrggbb`."""
    emblem: str = ""
    pilot_names: tuple[str, ...] = ()
    ship_names: tuple[str, ...] = ()
    """Recruits and new designs are named from these patterns. No rule reads them."""


NO_FACTION = Faction()


class Doctrine(Struct, frozen=True, kw_only=True):
    """A player's standing orders to the computer commander."""

    aggression: str = "balanced"
    target: str = "best"
    withdraw: str = "never"


DOCTRINE_FIELDS = (
    Field(
        key="aggression",
        label="Aggression",
        kind="choice",
        default="balanced",
        options=(
            Option("cautious", "Cautious"),
            Option("balanced", "Balanced"),
            Option("reckless", "Reckless"),
        ),
        help="How much risk the commander takes to get a shot.",
    ),
    Field(
        key="target",
        label="Target priority",
        kind="choice",
        default="best",
        options=(
            Option("best", "Best shot"),
            Option("nearest", "Nearest"),
            Option("weakest", "Most damaged"),
            Option("costliest", "Costliest"),
        ),
        help="Whom to go after when there is a choice.",
    ),
    Field(
        key="withdraw",
        label="Withdraw",
        kind="choice",
        default="never",
        options=(
            Option("never", "Never"),
            Option("crippled", "Each ship, once crippled"),
            Option("half", "Everyone, once half the fleet is lost"),
        ),
        help="When to break off and save the crew.",
    ),
)


class Fleet(Struct, frozen=True, kw_only=True):
    game: str
    name: str
    faction: Faction = NO_FACTION
    points_limit: int | None = None
    doctrine: Doctrine = Doctrine()
    ships: tuple[Ship, ...] = ()
