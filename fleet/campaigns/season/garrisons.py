"""Fleets that the computer raises to a number of points."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle
from random import Random

from msgspec.structs import replace

from battles.engine.core.fleet import MAX_SHIPS, Fleet, Ship
from battles.engine.core.legality import appraise
from battles.engine.core.ruleset import RuleSet
from fleet.campaigns.season.careers import Record, Terms
from fleet.campaigns.season.log import Berth, Pinned
from fleet.campaigns.season.squadron import Squadron

Priced = tuple[Ship, int]

TRIES = 8
CLOSE_ENOUGH = 0.06
"""A fleet this near to the points wanted keeps its own faction. Otherwise others are tried."""


class Garrison(Squadron):
    """It is raised afresh for each game, so it has no careers and hires no one."""

    def bonus_against(self, other: Squadron, odds: float = 1) -> int:
        return 0


def garrison(
    rules: RuleSet, name: str, points: int, seed: str, model: Fleet | None = None
) -> Garrison:
    record = Record(Terms(careers=False), [raise_fleet(rules, name, points, seed, model)])
    return Garrison(rules, record, {})


def raise_fleet(
    rules: RuleSet, name: str, points: int, seed: str, model: Fleet | None = None
) -> Pinned:
    """Pick ships worth up to these points, or failing that the cheapest ship.

    They are copies of the ships of the `model`, or else of one stock fleet.
    """
    dice, offers = Random(seed), []
    callsigns = dice.sample(rules.stock.callsigns, len(rules.stock.callsigns))
    yards = [(model, _priced(rules, model))] if model else _yards(rules)
    for stock, ships in dice.sample(yards, len(yards)):
        picks = max((_pick(ships, points, dice) for _ in range(TRIES)), key=_cost)
        fleet = _crewed(replace(stock, name=name, points_limit=None), picks, callsigns)
        # A model is the only choice, so ships are dropped from it until its rules allow the rest.
        while model and len(picks) > 1 and not appraise(rules, fleet).legal:
            picks, fleet = picks[:-1], replace(fleet, ships=fleet.ships[:-1])
        if model or appraise(rules, fleet).legal:
            offers.append((_cost(picks) > points, abs(points - _cost(picks)), fleet, picks))
            if 0 <= points - _cost(picks) <= points * CLOSE_ENOUGH:
                break
    *_, fleet, picks = min(offers, key=lambda offer: offer[:2])
    berths = tuple(
        Berth(f"ship{n}", cost, {seat: f"{seat}{n}" for seat in ship.crew})
        for n, (ship, cost) in enumerate(picks, 1)
    )
    return Pinned(fleet, berths, dict(rules.tariff))


@cache
def _yards(rules: RuleSet) -> list[tuple[Fleet, list[Priced]]]:
    """Each stock fleet, with its ships and their prices."""
    return [(fleet, _priced(rules, fleet)) for fleet in rules.stock.fleets]


def _priced(rules: RuleSet, fleet: Fleet) -> list[Priced]:
    bills = appraise(rules, fleet).bills
    return [(ship, bill.points) for ship, bill in zip(fleet.ships, bills, strict=True)]


def _cost(ships: Sequence[Priced]) -> int:
    return sum(cost for _, cost in ships)


def _pick(ships: Sequence[Priced], points: int, dice: Random) -> list[Priced]:
    picks: list[Priced] = []
    while len(picks) < MAX_SHIPS and (fits := [s for s in ships if s[1] <= points - _cost(picks)]):
        picks.append(dice.choice(fits))
    return picks or [min(ships, key=lambda ship: ship[1])]


def _crewed(fleet: Fleet, picks: Sequence[Priced], callsigns: Sequence[str]) -> Fleet:
    names = cycle(callsigns)
    ships = tuple(
        replace(ship, crew={seat: replace(p, name=next(names)) for seat, p in ship.crew.items()})
        for ship, _ in picks
    )
    return replace(fleet, ships=ships)
