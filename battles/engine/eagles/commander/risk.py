"""How many activation dice to roll (E4, E5, EH13). Everything here is weighed in points."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb, sqrt
from operator import mul

from battles.engine.core.fleet import OPPONENT
from battles.engine.eagles.activation import fumbled
from battles.engine.eagles.commander.gunnery import envelope, expected_harm
from battles.engine.eagles.commander.repertoire import feelers, feelers_facing
from battles.engine.eagles.fighter import MOST_DICE, Fighter, Form
from battles.engine.eagles.geometry import HAIR, arc_of
from battles.engine.eagles.sticks import LENGTH
from battles.engine.eagles.tabletop import Tabletop

CRUISING = (0.0, 0.03, 0.05, 0.06)
"""What no action, one, two and three are worth in shots, far from any enemy."""
CLOSING = (0.0, 0.1, 0.3, 0.5)
JOSTLING = (0.0, 0.4, 0.85, 1.1)
"""The same near an enemy and nearer still, where a bold move may still find a shot."""
LOCKING = (0.0, 0.8, 1.2, 1.4)
"""The same to a ship that needs a lock."""
ERRAND = (0.0, 0.4, 0.6, 0.7)
"""The same in scans, to a ship that is making for a beacon or a jump point."""
FADE = 8
"""The inches, past an enemy's move and range, over which its threat fades."""


@cache
def _rolls(quality: int) -> list[tuple[int, list[float], float]]:
    """List each number of dice, with the chance of each number of actions and of a fumble."""
    success, rolls = (7 - quality) / 6, []
    for dice in range(1, MOST_DICE + 1):
        chances = [
            comb(dice, actions) * success**actions * (1 - success) ** (dice - actions)
            for actions in range(dice + 1)
        ]
        fumble = sum(chance for actions, chance in enumerate(chances) if fumbled(dice, actions))
        rolls.append((dice, chances, fumble))
    return rolls


def dice_to_risk(quality: int, worth: Sequence[float], penalty: float, guard: float = 0) -> int:
    """The number of dice whose actions and guard gain most, less the risk of a fumble."""
    gains = []
    for dice, chances, fumble in _rolls(quality):
        gain = sum(map(mul, chances, worth), guard if dice < MOST_DICE else 0) - penalty * fumble
        gains.append(round(gain * 1e9))
    return 1 + gains.index(max(gains))


def opening_worth(enemies: Sequence[Fighter], table: Tabletop) -> float:
    """An average ship's points, by how often these enemies win an action to use an opening with."""
    acting = (7 - sum([enemy.quality for enemy in enemies]) / len(enemies)) / 6
    return acting * table.points / len(table.fighters)


@lru_cache(maxsize=8192)
def shot_worth(attacker: Form, target: Form, guarded: bool) -> float:
    """What a typical shot takes off a target."""
    edge = attacker.combat + attacker.usual_attack + 1 - target.combat - target.usual_defence
    harm = expected_harm(target.house, edge - guarded, attacker.power, 0, target.left)
    return harm * target.points / (target.durability + 2)


def _unforeseen(ship: Fighter, enemy: Fighter, near: list[Fighter], table: Tabletop) -> list[float]:
    """What each number of actions is worth to a ship that sees no shot to take."""
    if table.unscanned[ship.side] or ship.under_escort:
        return [table.beacon_worth * share for share in ERRAND]
    turning_point = ship.position + ship.facing * LENGTH * (ship.speed - 1)
    if ship.needs_lock and ship.lock is None:
        shots = LOCKING
    elif abs(enemy.position - turning_point) < ship.reach + LENGTH:
        shots = JOSTLING
    else:
        shots = CLOSING if enemy in near else CRUISING
    shot = shot_worth(ship.form, enemy.form, False)
    return [shot * count for count in shots]


def prospects(
    ship: Fighter, enemies: Sequence[Fighter], table: Tabletop
) -> tuple[list[float], complex]:
    """What each number of actions is worth, and where the ship is likely to end its move.

    The nearest enemy comes first, here and in `guard_worth`.
    """
    near = within_reach(ship, enemies)
    worth = _unforeseen(ship, enemies[0], near, table)
    speed, waived = ship.speed, tuple(ship.waivers)
    move = complex(LENGTH * speed)
    for enemy in near:
        target = (enemy.position - ship.position) / ship.facing
        guns = envelope(ship, enemy, table.round)
        flights = (
            feelers_facing(speed, waived, target) if guns.fore_only else feelers(speed, waived)
        )
        points = 0.0
        for cost, offset, facing in flights:
            if (distance := abs(line := target - offset) + HAIR) >= guns.reach:
                continue
            arc, band = arc_of(line / facing), int(distance * 2)
            if not guns.volleys[MOST_DICE][arc][band]:
                continue
            points = points or shot_worth(ship.form, enemy.form, enemy.guarded)
            for actions in range(cost + 1, MOST_DICE + 1):
                if (gain := points * guns.volleys[actions - cost][arc][band]) > worth[actions]:
                    worth[actions], move = gain, offset if actions == 2 else move
    return worth, ship.position + move * ship.facing


def within_reach(ship: Fighter, enemies: Sequence[Fighter]) -> list[Fighter]:
    """List the enemies that a move with thrust could bring into range."""
    here, reach = ship.position, ship.reach + LENGTH * (ship.speed + 1.01)
    return [enemy for enemy in enemies if abs(enemy.position - here) < reach]


def exposure(enemy: Fighter, point: complex) -> float:
    """Roughly, the shots that an enemy will have at a point: most of all if it faces that way."""
    bearing = (point - enemy.position) / enemy.facing
    distance = abs(bearing) + HAIR
    near = (enemy.reach + LENGTH * enemy.speed + FADE - distance) / FADE
    if near <= 0.0 or not enemy.guns:
        return 0
    ahead = 0.8 if enemy.outfit.turreted else (1 + bearing.real / distance) / 2
    return (near if near < 1.0 else 1.0) * (0.13 + 0.65 * ahead**2) * (7 - enemy.quality) / 4


def _share_of_fire(ship: Fighter, enemy: Fighter) -> float:
    """Fire is spread over a wing, but falls most on the ships that are best worth shooting."""
    gunner = enemy.form
    if len(ship.wing) == 1:
        return 1
    others = [shot_worth(gunner, f.form, f.guarded) for f in ship.wing[:8] if f is not ship]
    own = shot_worth(gunner, ship.form, False) + HAIR
    return own * (1 + len(others)) / (own + sum(others)) / sqrt(len(ship.wing))


@lru_cache(maxsize=4096)
def _guard_saves(attacker: Form, target: Form) -> float:
    return shot_worth(attacker, target, False) - shot_worth(attacker, target, True)


def guard_worth(
    ship: Fighter, point: complex, enemies: Sequence[Fighter], table: Tabletop
) -> float:
    """What a guard would save a ship that stands at a point until it activates again."""
    saved, waiting = 0.0, table.waiting[OPPONENT[ship.side]]
    for enemy in enemies:
        if shots := exposure(enemy, point):
            if table.initiative == ship.side and enemy not in waiting:
                shots *= 0.4  # It will probably activate again before that enemy does.
            saved += shots * _guard_saves(enemy.form, ship.form)
    return saved and saved * _share_of_fire(ship, enemies[0])
