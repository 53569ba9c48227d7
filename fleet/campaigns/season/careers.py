"""Careers, wrecks and requisition, as a fold over one entry's log."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterable
from copy import copy
from typing import Literal, Self

from msgspec import Struct

from battles.engine.core.fleet import Pilot
from fleet.campaigns.season.log import (
    Bought,
    Event,
    Game,
    Pinned,
    Replacing,
    Repriced,
    Sortie,
    Supply,
    Surcharge,
)

XP_FOR_FLYING, XP_FOR_A_WIN, XP_FOR_A_KILL = 1, 1, 2
LEVELS = (6, 16, 32, 54)
"""The experience at which a pilot is promoted, and may pick a talent."""
INCOME = {"won": 60, "drew": 50, "lost": 40}
"""Requisition earned by a game, in percent of the fleet's pinned points."""
GAMES_MISSED = {1: 2, 2: 1}
"""By the die that a crew member rolls when their ship is lost. With permanent death, 1 kills."""
ACE_KILLS = 5
SHIPYARD_PRICE = 75
"""What a ship costs to replace or buy with a shipyard, in percent."""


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
    def ace_in(self) -> str | None:
        """The result that made them an ace."""
        kills = 0
        for step in self.steps:
            if (kills := kills + (step.sortie.kills if step.sortie else 0)) >= ACE_KILLS:
                return step.game.result
        return None

    @property
    def status(self) -> str:
        return "dead" if self.fell_in else "wounded" if self.games_to_miss else "fit"


class Account(Struct, frozen=True):
    """What one game did to the requisition."""

    earned: int
    spent: int
    replaced: int


class Transaction(Struct, frozen=True, gc=False):
    """An event that moved the requisition. `spent` includes the ships that it had replaced."""

    event: Event
    earned: int
    spent: int
    balance: int


class Terms(Struct, frozen=True):
    careers: bool = True
    """Without careers, kills are counted but fleets never change."""
    permadeath: bool = False


def rescue_die(seed: int, pilot: str) -> int:
    """Fixed by the result's seed, so that no recompute or correction rolls it again."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{pilot}".encode()).digest()[:8]) % 6 + 1


class Record:
    """All that has come of an entry's games and purchases."""

    entered: Pinned
    """The fleet as it was last entered or refitted."""
    pinned: Pinned
    """That fleet with what has been bought since."""

    def __init__(self, terms: Terms, log: Iterable[Event]) -> None:
        self.terms = terms
        self.careers: dict[str, Career] = {}
        # What each pilot's stand-in has done, which counts only once they are signed on.
        self.stand_ins: dict[str, Career] = {}
        self.prices: dict[str, int] = {}
        # Income goes by these points. They leave out purchases, so that spending never compounds.
        self.entered_points = 0
        # What a refit gives back, by ship.
        self.invested: dict[str, int] = {}
        self.wrecks: list[str] = []
        self.replaces_losses = True
        self.boons: frozenset[str] = frozenset()
        # The points above leave it out. It outlasts a refit, until the new fleet is measured.
        self.surcharge = Surcharge()
        self.requisition = 0
        self.accounts: dict[str, Account] = {}
        self.statement: list[Transaction] = []
        for event in log:
            self.add(event)

    def add(self, event: Event) -> None:
        if not (self.prices or isinstance(event, Pinned)):
            # A guest may have played before they had a fleet.
            return
        before, earned = self.requisition, 0
        match event:
            case Game():
                earned = self._play(event)
            case Pinned():
                earned = self._refit(event)
            case Repriced():
                self._reprice(event.pinned)
            case Supply() if self.terms.careers:
                earned, self.boons = event.income, event.boons
                self.requisition += earned
                self._replace_wrecks()
            case Bought() if self._has_use_for(event):
                self._buy(event)
            case Replacing():
                self.replaces_losses = event.automatic
                self._replace_wrecks()
            case Surcharge():
                self.surcharge = event
        if (spent := before + earned - self.requisition) or earned:
            self.statement.append(Transaction(event, earned, spent, self.requisition))

    def after(self, event: Bought | Pinned) -> Self:
        """What a purchase or a refit would make of this record, which stays as it is."""
        trial = copy(self)
        trial.careers = {key: copy(career) for key, career in self.careers.items()}
        trial.stand_ins = {key: copy(career) for key, career in self.stand_ins.items()}
        trial.invested, trial.wrecks, trial.statement = dict(self.invested), list(self.wrecks), []
        trial.add(event)
        return trial

    def yard_price(self, points: int) -> int:
        """What it costs today to buy or replace a ship of these points."""
        points = self.surcharge.on(points)
        return -(-points * SHIPYARD_PRICE // 100) if "shipyard" in self.boons else points

    def counts_for(self, points: int) -> int:
        """Add the surcharge to a fleet's points, as far as the limit lets the fleet fly."""
        charged, limit = self.surcharge.on(points), self.surcharge.limit
        return charged if limit is None else min(charged, max(limit, points))

    def _pin(self, pinned: Pinned) -> None:
        self.pinned = pinned
        self.prices = {berth.ship: berth.points for berth in pinned.berths}
        for berth, ship in pinned.ships.values():
            for seat, pilot in ship.crew.items():
                self.careers.setdefault(berth.crew[seat], Career(pilot)).pilot = pilot

    def _refit(self, pinned: Pinned) -> int:
        """What was bought is handed back for what it cost, unless it was lost. Gives that sum."""
        refund = sum(paid for ship, paid in self.invested.items() if ship not in self.wrecks)
        before = {berth.ship: berth.points for berth in self.entered.berths} if self.prices else {}
        self.entered, self.entered_points, self.invested = pinned, pinned.points, {}
        self._pin(pinned)
        # A wreck that is left out must still be paid for, or a refit would replace it for nothing.
        owed = sum(before.get(ship, 0) for ship in self.wrecks if ship not in self.prices)
        self.requisition += refund - self.surcharge.on(owed)
        self.wrecks = [ship for ship in self.wrecks if ship in self.prices]
        self._replace_wrecks()
        return refund

    def _reprice(self, pinned: Pinned) -> None:
        if self.pinned == self.entered:
            self.entered = pinned
        self.entered_points = self.entered_points * pinned.points // self.pinned.points
        self._pin(pinned)
        self._replace_wrecks()

    def _has_use_for(self, bought: Bought) -> bool:
        """A void can undo the wound or the loss that was paid for. Then nothing is charged."""
        if bought.kind == "treatment":
            return bought.target in self.careers and self.careers[bought.target].status == "wounded"
        if bought.kind == "replacement":
            return bought.target in self.wrecks
        return self.terms.careers

    def _buy(self, bought: Bought) -> None:
        """It stands even if a void has taken away the means, and leaves a debt."""
        self.requisition -= bought.cost
        if bought.berth and bought.ship:
            paid = self.invested.get(bought.target, 0)
            self.invested[bought.target] = paid + bought.cost - bought.fee
            if bought.signed and (career := self.stand_ins.pop(bought.signed[1], None)):
                self.careers[bought.signed[0]] = career
            self._pin(self.pinned.with_ship(bought.berth, bought.ship))
        elif bought.kind == "treatment":
            self.careers[bought.target].games_to_miss = 0
        else:
            self.wrecks.remove(bought.target)

    def _play(self, game: Game) -> int:
        """Gives the requisition that it earned."""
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
        for sortie in game.sorties:
            if sortie.stand_ins and sortie.flew:
                self._credit_stand_ins(game, sortie)
        return self._settle_account(game) if self.terms.careers else 0

    def _credit_stand_ins(self, game: Game, sortie: Sortie) -> None:
        for pilot in sortie.stand_ins:
            career = self.stand_ins.setdefault(pilot, Career(Pilot(name="", skill="")))
            career.kills += sortie.kills
            career.steps.append(self._learn(career, Step(game, sortie), sortie))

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
        return self._learn(career, step, sortie)

    def _learn(self, career: Career, step: Step, sortie: Sortie) -> Step:
        step.experience_before, won = career.experience, step.game.verdict == "won"
        step.experience = XP_FOR_FLYING + XP_FOR_A_WIN * won + XP_FOR_A_KILL * sortie.kills
        step.experience += "academy" in self.boons
        career.experience += step.experience
        return step

    def _settle_account(self, game: Game) -> int:
        destroyed = (each for each in game.sorties if each.fate == "destroyed" and not each.hired)
        lost = [sortie for sortie in destroyed if sortie.ship not in self.wrecks]
        wrecked = [sortie.ship for sortie in lost if sortie.ship in self.prices]
        # The rest were refitted away before this battle was confirmed.
        owed = sum(sortie.points for sortie in lost if sortie.ship not in self.prices)
        earned = self.counts_for(self.entered_points) * INCOME[game.verdict] // 100
        if game.is_repeat:
            earned = min(earned, owed + sum(self.yard_price(self.prices[key]) for key in wrecked))
        funds = self.requisition + earned
        self.requisition = funds - owed
        self.wrecks += wrecked
        replaced = self._replace_wrecks()
        self.accounts[game.result] = Account(earned, funds - self.requisition, replaced)
        return earned

    def _replace_wrecks(self) -> int:
        """The longest lost first. A fleet with nothing left gets one ship on credit."""
        wrecks = list(self.wrecks)
        for ship in wrecks if self.replaces_losses else ():
            if self.yard_price(self.prices[ship]) <= self.requisition:
                self._replace(ship)
        if len(self.wrecks) == len(self.prices):
            self._replace(min(self.wrecks, key=self.prices.__getitem__))
        return len(wrecks) - len(self.wrecks)

    def _replace(self, ship: str) -> None:
        self.requisition -= self.yard_price(self.prices[ship])
        self.wrecks.remove(ship)
