"""Careers, wrecks and requisition, as a fold over one entry's fleets and confirmed games."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from battles.engine.core.events import Fate
from battles.engine.core.fleet import Fleet, Pilot

XP_FOR_FLYING, XP_FOR_A_WIN, XP_FOR_A_KILL = 1, 1, 2
LEVELS = (6, 16, 32, 54)
"""The experience at which a pilot is promoted, and may pick a talent."""
INCOME = {"won": 60, "drew": 50, "lost": 40}
"""Requisition earned by a game, in percent of the fleet's pinned points."""
GAMES_MISSED = {1: 2, 2: 1}
"""By the die that a crew member rolls when their ship is lost. With permanent death, 1 kills."""
SHIPYARD_PRICE = 75
"""What a ship costs to replace or buy with a shipyard, in percent."""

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


class Supply(Struct, frozen=True):
    """What an entry's systems give at the start of a round. The boons last until the next."""

    round: int
    income: int
    boons: frozenset[str]


class Step(Struct, gc=False):
    """One game in a career. A pilot with no sortie missed it."""

    game: Game
    sortie: Sortie | None = None
    experience: int = 0
    experience_before: int = 0
    die: int = 0
    harm: Literal["", "rescued", "wounded", "killed"] = ""
    games_missed: int = 0

    @property
    def levels(self) -> int:
        after = self.experience_before + self.experience
        return bisect_right(LEVELS, after) - bisect_right(LEVELS, self.experience_before)


class Career(Struct):
    pilot: Pilot
    """As last pinned, without what the campaign has taught them."""
    experience: int = 0
    kills: int = 0
    games_to_miss: int = 0
    fell_in: str | None = None
    steps: list[Step] = []

    @property
    def level(self) -> int:
        return bisect_right(LEVELS, self.experience)

    @property
    def next_level_at(self) -> int | None:
        return LEVELS[self.level] if self.level < len(LEVELS) else None

    @property
    def sorties(self) -> int:
        return sum(step.sortie is not None for step in self.steps)

    @property
    def status(self) -> str:
        return "dead" if self.fell_in else "wounded" if self.games_to_miss else "fit"


class Account(Struct, frozen=True):
    """What one game did to the requisition."""

    earned: int
    spent: int
    replaced: int


class Terms(Struct, frozen=True):
    careers: bool = True
    """Without careers, kills are counted but fleets never change."""
    permadeath: bool = False


def rescue_die(seed: int, pilot: str) -> int:
    """Fixed by the result's seed, so that no recompute or correction rolls it again."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{pilot}".encode()).digest()[:8]) % 6 + 1


class Record:
    """All that has come of an entry's games."""

    def __init__(self, terms: Terms, log: Iterable[Pinned | Game | Supply]) -> None:
        self.terms = terms
        self.careers: dict[str, Career] = {}
        self.prices: dict[str, int] = {}
        self.wrecks: list[str] = []
        self.requisition = 0
        self.accounts: dict[str, Account] = {}
        self.boons: frozenset[str] = frozenset()
        for event in log:
            self.add(event)

    def add(self, event: Pinned | Game | Supply) -> None:
        if isinstance(event, Pinned):
            self._refit(event)
        elif not self.prices:
            # A guest may have played before they had a fleet.
            return
        elif isinstance(event, Game):
            self._play(event)
        elif self.terms.careers:
            self.requisition, self.boons = self.requisition + event.income, event.boons
            self._replace_wrecks()

    def yard_price(self, points: int) -> int:
        """What it costs today to buy or replace a ship of these points."""
        return -(-points * SHIPYARD_PRICE // 100) if "shipyard" in self.boons else points

    def _refit(self, pinned: Pinned) -> None:
        before, self.pinned = self.prices, pinned
        self.prices = {berth.ship: berth.points for berth in pinned.berths}
        # A wreck that is left out must still be paid for, or a refit would replace it for nothing.
        self.requisition -= sum(before[ship] for ship in self.wrecks if ship not in self.prices)
        self.wrecks = [ship for ship in self.wrecks if ship in self.prices]
        self._replace_wrecks()
        for berth, ship in zip(pinned.berths, pinned.fleet.ships, strict=True):
            for seat, pilot in ship.crew.items():
                self.careers.setdefault(berth.crew[seat], Career(pilot)).pilot = pilot

    def _play(self, game: Game) -> None:
        aboard = {pilot: sortie for sortie in game.sorties if sortie.flew for pilot in sortie.crew}
        for pilot, career in self.careers.items():
            # A correction can kill someone who flew later. Those battles stand, but not as theirs.
            if career.fell_in:
                continue
            if pilot in aboard:
                career.steps.append(self._fly(pilot, career, game, aboard[pilot]))
            elif career.games_to_miss:
                career.games_to_miss -= 1
                career.steps.append(Step(game))
        if self.terms.careers:
            self._settle_account(game)

    def _fly(self, pilot: str, career: Career, game: Game, sortie: Sortie) -> Step:
        step = Step(game, sortie)
        career.kills += sortie.kills
        if not self.terms.careers:
            return step
        career.games_to_miss = 0
        if sortie.fate == "destroyed":
            step.die = rescue_die(game.seed, pilot)
            if step.die == 1 and self.terms.permadeath:
                career.fell_in, step.harm = game.result, "killed"
                return step
            missed = GAMES_MISSED.get(step.die, 0) - ("hospital" in self.boons)
            career.games_to_miss = step.games_missed = max(0, missed)
            step.harm = "wounded" if career.games_to_miss else "rescued"
        step.experience_before, won = career.experience, game.verdict == "won"
        step.experience = XP_FOR_FLYING + XP_FOR_A_WIN * won + XP_FOR_A_KILL * sortie.kills
        step.experience += "academy" in self.boons
        career.experience += step.experience
        return step

    def _settle_account(self, game: Game) -> None:
        earned = sum(self.prices.values()) * INCOME[game.verdict] // 100
        self.requisition = funds = self.requisition + earned
        for sortie in game.sorties:
            if sortie.fate != "destroyed" or sortie.hired or sortie.ship in self.wrecks:
                continue
            if sortie.ship in self.prices:
                self.wrecks.append(sortie.ship)
            else:
                # It was refitted away before this game was confirmed.
                self.requisition -= sortie.points
        replaced = self._replace_wrecks()
        self.accounts[game.result] = Account(earned, funds - self.requisition, replaced)

    def _replace_wrecks(self) -> int:
        """The longest lost first. A fleet with nothing left gets one ship on credit."""
        wrecks = list(self.wrecks)
        for ship in wrecks:
            if self.yard_price(self.prices[ship]) <= self.requisition:
                self._replace(ship)
        if len(self.wrecks) == len(self.prices):
            self._replace(min(self.wrecks, key=self.prices.__getitem__))
        return len(wrecks) - len(self.wrecks)

    def _replace(self, ship: str) -> None:
        self.requisition -= self.yard_price(self.prices[ship])
        self.wrecks.remove(ship)
