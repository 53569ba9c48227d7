"""What shots are worth, and how to spend actions on them."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from battles.engine.eagles.conditions import Shot
from battles.engine.eagles.decisions import Act, Scan
from battles.engine.eagles.effects import always
from battles.engine.eagles.fighter import Fighter, Gun
from battles.engine.eagles.geometry import ARC_HEADINGS, ARCS, FORE, direction
from battles.engine.eagles.house import HouseRules
from battles.engine.eagles.shooting import LONG_RANGE, Exchange, damage_ways
from battles.engine.eagles.tabletop import Marker

MOST_ACTIONS = 4
MOST_WEIGHED = 8


class Barrel(NamedTuple):
    """One shot that a ship could fire, with the bonuses that it always has."""

    arcs: tuple[str, ...]
    range: int
    attack: int
    power: int
    extra: int
    actions: int
    house: HouseRules

    def harm(self, bonus: int) -> float:
        return expected_harm(self.house, self.attack + bonus, self.power, self.extra, 4)


@cache
def expected_harm(house: HouseRules, edge: int, power: int, extra: int, left: int) -> float:
    """A shot's mean damage to a ship that `left` more would destroy. A kill counts for one more."""
    ways = damage_ways(house, edge, power, extra)
    harm = sum(count * (left + 1 if damage >= left else damage) for damage, count in ways)
    return harm / sum(count for _, count in ways)


def harm_of(shot: Shot) -> float:
    exchange, target = Exchange(shot), shot.target.form
    return expected_harm(target.house, exchange.edge, exchange.power, exchange.extra, target.left)


class Envelope:
    """Where a ship's weapons bear, and how hard, against an enemy as good as itself."""

    def __init__(self, armament: tuple[Barrel, ...]) -> None:
        self.reach = max((gun.range for gun in armament), default=0)
        self.fore_only = all(gun.arcs == (FORE,) for gun in armament)
        self.volleys = [
            {arc: [0.0] * (2 * self.reach) for arc in ARCS} for _ in range(MOST_ACTIONS + 1)
        ]
        """By actions, arc and half inch: the worth of a volley, where the best one shot is 1."""
        self.best = [0.0] * (MOST_ACTIONS + 1)
        unit = max((gun.harm(1) for gun in armament), default=1)
        for arc in ARCS:
            bearing = [gun for gun in armament if arc in gun.arcs]
            start = 0
            bands = {gun.range * halves for gun in bearing for halves in (1, 2)}
            for end in sorted(bands | {2 * min(LONG_RANGE, self.reach)}):
                for actions, harm in enumerate(_volleys(bearing, end)):
                    self.volleys[actions][arc][start:end] = [harm / unit] * (end - start)
                    self.best[actions] = max(self.best[actions], harm / unit)
                start = end
        totals = {arc: sum(self.volleys[2][arc]) for arc in ARCS}
        totals[FORE] *= 1.3
        self.axis = direction(ARC_HEADINGS[max(ARCS, key=totals.__getitem__)])
        """The middle of the arc that it would rather show an enemy."""


def _volleys(guns: Sequence[Barrel], half_inches: int) -> list[float]:
    """The most harm that each number of actions can do at this distance."""
    best = [0.0] * (MOST_ACTIONS + 1)
    for gun in guns:
        if half_inches > 2 * gun.range:
            continue
        bonus = (half_inches <= gun.range) - (half_inches > 2 * LONG_RANGE)
        plain, aimed = gun.harm(bonus), gun.harm(bonus + 1)
        for actions in range(MOST_ACTIONS, gun.actions - 1, -1):
            rest = actions - gun.actions
            best[actions] = max(best[actions], best[rest] + plain, rest and best[rest - 1] + aimed)
    return best


_envelope = lru_cache(maxsize=256)(Envelope)


def envelope(ship: Fighter, quarry: Fighter | None, round_: int) -> Envelope:
    """That of the weapons which are loaded. A missile that lacks its lock takes two actions."""
    return _envelope_of(ship.house, ship.loaded_guns(round_) or ship.guns, ship.lock is quarry)


@lru_cache(maxsize=256)
def _envelope_of(house: HouseRules, guns: tuple[Gun, ...], locked: bool) -> Envelope:
    """All sets of guns that are alike share an envelope."""
    armament = []
    for gun in guns:
        attack = extra = 0
        for modifier in gun.modifiers:
            if modifier.when is always:
                attack, extra = attack + modifier.attack, extra + modifier.damage
        actions = 2 if gun.missile and not locked else 1
        barrel = Barrel(gun.arcs, gun.range, attack, gun.power, extra, actions, house)
        armament += [barrel] * gun.bursts
    return _envelope(tuple(armament))


def best_shot(shots: Sequence[Shot], appeal: Callable[[Fighter, Fighter], float]) -> Shot:
    if len(shots) == 1:
        return shots[0]
    return max(
        shots,
        key=lambda shot: harm_of(shot) * appeal(shot.attacker, shot.target),
    )


def minds_quarry(act: Act) -> bool:
    """Whether `next_action` has a lock to choose, or too many shots to weigh them all."""
    return act.ship.needs_lock or len(act.options) > MOST_WEIGHED


def next_action(
    act: Act, quarry: Fighter | None, appeal: Callable[[Fighter, Fighter], float]
) -> Shot | Scan | None:
    """Beacons first. Then lock on if that pays, and aim only with actions to spare."""
    shots = [option for option in act.options if isinstance(option, Shot)]
    scans = [option for option in act.options if isinstance(option, Scan)]
    if scans and (scan := _worthwhile_scan(act, scans, shots, quarry)):
        return scan
    if not shots:
        return None
    aim = act.actions > sum(gun.bursts for gun in {shot.gun for shot in shots})
    shots = [shot for shot in shots if shot.aimed == aim]
    if len(shots) > MOST_WEIGHED:
        shots.sort(key=lambda shot: (shot.target is not quarry, shot.distance))
    return best_shot(shots[:MOST_WEIGHED], appeal)


def _worthwhile_scan(
    act: Act, scans: Sequence[Scan], shots: Sequence[Shot], quarry: Fighter | None
) -> Scan | None:
    if isinstance(scans[0].subject, Marker):
        return scans[0]
    ship = act.ship
    better_to_fire = act.actions == 1 or any(shot.target is ship.lock for shot in shots)
    if shots and better_to_fire:
        return None
    guided = [gun for gun in ship.guns if gun.shots != 0 and (gun.missile or ship.sights_lock)]
    in_sights = []
    for scan in scans:
        enemy = scan.subject
        distance, arc = abs(enemy.position - ship.position), ship.arc_to(enemy.position)
        if any(arc in gun.arcs and distance <= gun.range for gun in guided):
            in_sights.append(scan)
    wanted = Scan(quarry) if quarry else None
    if in_sights and act.actions > 1:
        return wanted if wanted in in_sights else in_sights[0]
    return wanted if not shots and wanted in scans else None
