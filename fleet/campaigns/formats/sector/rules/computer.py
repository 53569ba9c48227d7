"""The computer's part: the fleets of garrisons and rivals, and where a rival attacks."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle
from random import Random

from msgspec.structs import replace

from battles.engine.core.fleet import MAX_SHIPS, Fleet, Ship
from battles.engine.core.legality import appraise
from battles.engine.core.ruleset import RuleSet
from fleet.campaigns.formats.sector.rules.war import War
from fleet.campaigns.season.careers import Record, Terms
from fleet.campaigns.season.log import Berth, Pinned
from fleet.campaigns.season.squadron import Squadron

Priced = tuple[Ship, int]

TRIES = 8
CLOSE_ENOUGH = 0.06
"""A fleet this near to the points wanted keeps its own faction. Otherwise others are tried."""


class Garrison(Squadron):
    """It is raised afresh for each attack, so it has no careers and hires no one."""

    def bonus_against(self, other: Squadron) -> int:
        return 0


def garrison(rules: RuleSet, name: str, points: int, seed: str) -> Garrison:
    record = Record(Terms(careers=False), [raise_fleet(rules, name, points, seed)])
    return Garrison(rules, record, {})


def raise_fleet(rules: RuleSet, name: str, points: int, seed: str) -> Pinned:
    """Stock ships of one faction, worth up to these points; failing that, the cheapest ship."""
    dice, offers = Random(seed), []
    callsigns = dice.sample(rules.stock.callsigns, len(rules.stock.callsigns))
    for stock, ships in dice.sample(_yards(rules), len(_yards(rules))):
        picks = max((_pick(ships, points, dice) for _ in range(TRIES)), key=_cost)
        fleet = _crewed(replace(stock, name=name, points_limit=None), picks, callsigns)
        if appraise(rules, fleet).legal:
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
    return [
        (f, [(s, b.points) for s, b in zip(f.ships, appraise(rules, f).bills, strict=True)])
        for f in rules.stock.fleets
    ]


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


def choose_target(war: War, entry: str, dice: Random) -> int | None:
    """A rival likes income, a boon that it lacks and a weak garrison, and is a little wayward."""
    richest = max(star.income for star in war.stars) or 1

    def appeal(system: int) -> float:
        star = war.stars[system]
        new_boon = star.boon not in ("", *war.boons_of(entry))
        weakness = 0 if war.defender_of(system) else 100 - star.defence
        return star.income / richest + new_boon / 2 + weakness / 30 + dice.random()

    return max(war.targets(entry), key=appeal, default=None)
