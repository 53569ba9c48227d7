"""The events of one entry's log, which `careers.Record` folds."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.core.events import Fate
from battles.engine.core.fleet import Fleet, Ship

BOUGHT = "bought"
"""What the key of a bought ship begins with."""

Verdict = Literal["won", "drew", "lost"]


class Berth(Struct, frozen=True):
    """What a campaign knows of a pinned ship, beside the ship itself."""

    ship: str
    points: int
    crew: dict[str, str]
    """Roster pilots' ids, by seat."""


class Pinned(Struct, frozen=True):
    """A fleet as it was entered or refitted, with the prices of that day."""

    fleet: Fleet
    berths: tuple[Berth, ...]
    tariff: dict[str, float]

    @property
    def points(self) -> int:
        return sum(berth.points for berth in self.berths)

    @property
    def ships(self) -> dict[str, tuple[Berth, Ship]]:
        pairs = zip(self.berths, self.fleet.ships, strict=True)
        return {berth.ship: (berth, ship) for berth, ship in pairs}

    def with_ship(self, berth: Berth, ship: Ship) -> "Pinned":
        """In place of the ship with that key, or else at the end."""
        berths, ships = zip(*(self.ships | {berth.ship: (berth, ship)}).values(), strict=True)
        return Pinned(replace(self.fleet, ships=ships), berths, self.tariff)


# A long season makes these by the hundred thousand, and none can be in a cycle: hence `gc=False`.
class Sortie(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """One ship's part in a game."""

    ship: str
    design: str
    silhouette: str
    names: str
    points: int
    crew: tuple[str, ...] = ()
    """Those aboard who have careers. Stand-ins have none."""
    stand_ins: tuple[str, ...] = ()
    """The pilots whose seats stand-ins took."""
    hired: bool = False
    fate: Fate | Literal["absent"] = "survived"
    kills: int = 0

    @property
    def flew(self) -> bool:
        return self.fate != "absent"


class Game(Struct, frozen=True, gc=False):
    """A confirmed result, as one of its sides saw it."""

    result: str
    verdict: Verdict
    seed: int
    sorties: tuple[Sortie, ...]
    is_repeat: bool = False
    """It has been played to this end before, so it pays for no more than its own losses."""


class Supply(Struct, frozen=True):
    """What a format gives an entry outside its games. The boons last until the next supply."""

    source: str
    income: int
    boons: frozenset[str]


class Repriced(Struct, frozen=True):
    """The squadron, with all that it has bought, at the prices of another rules version."""

    pinned: Pinned


class Bought(Struct, frozen=True, kw_only=True):
    """A purchase, at the price that was paid."""

    kind: Literal["ship", "improvement", "hire", "treatment", "replacement"]
    label: str
    cost: int
    target: str
    """The key of the ship, or for a treatment, of the pilot."""
    berth: Berth | None = None
    ship: Ship | None = None
    """With `berth`, the ship as the purchase leaves it."""
    fee: int = 0
    """The part of the cost that a refit does not give back."""
    signed: tuple[str, str] | None = None
    """A stand-in who is signed on: their new id, and that of the pilot whose seat they took."""


class Replacing(Struct, frozen=True):
    """Whether lost ships are replaced unasked from here on."""

    automatic: bool


class Surcharge(Struct, frozen=True, omit_defaults=True):
    """What is added to every price from here on, and the limits that those prices must fit."""

    percent: int = 0
    limit: int | None = None
    ceiling: int | None = None
    """The limit for purchases."""

    def on(self, points: int) -> int:
        """Give these points with the surcharge, to the nearest whole point."""
        return (points * (100 + self.percent) + 50) // 100

    @property
    def room(self) -> int | None:
        """The points, before the surcharge, that fit the limit with it."""
        return self.limit and self.limit * 100 // (100 + self.percent)


Event = Pinned | Repriced | Game | Supply | Bought | Replacing | Surcharge
