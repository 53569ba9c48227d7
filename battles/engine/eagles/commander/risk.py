"""How many activation dice to roll (E4, E5, EH13). Everything here is weighed in points."""

from collections.abc import Sequence
from functools import cache
from math import comb, sqrt
from statistics import fmean

from battles.engine.core.fleet import OPPONENT
from battles.engine.eagles.activation import fumbled
from battles.engine.eagles.commander.gunnery import envelope, expected_harm
from battles.engine.eagles.commander.repertoire import feelers
from battles.engine.eagles.fighter import MOST_DICE, Fighter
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
def action_chances(quality: int, dice: int) -> tuple[float, ...]:
    success = (7 - quality) / 6
    return tuple(
        comb(dice, actions) * success**actions * (1 - success) ** (dice - actions)
        for actions in range(dice + 1)
    )


def dice_to_risk(quality: int, worth: Sequence[float], penalty: float, guard: float = 0) -> int:
    """The number of dice whose actions and guard gain most, less the risk of a fumble."""

    def gain(dice: int) -> float:
        total = guard if dice < MOST_DICE else 0
        for actions, chance in enumerate(action_chances(quality, dice)):
            total += chance * (worth[actions] - penalty * fumbled(dice, actions))
        return round(total, 9)

    return max((1, 2, 3), key=gain)


def opening_worth(enemies: Sequence[Fighter], table: Tabletop) -> float:
    """An average ship's points, by how often these enemies win an action to use an opening with."""
    acting = fmean((7 - enemy.quality) / 6 for enemy in enemies)
    return acting * table.points / len(table.fighters)


def shot_worth(attacker: Fighter, target: Fighter, guarded: bool) -> float:
    """What a typical shot takes off a target."""
    edge = attacker.combat + attacker.usual_attack + 1 - target.combat - target.usual_defence
    left = target.durability + 1 - target.damage
    harm = expected_harm(target.house, edge - guarded, attacker.power, 0, left)
    return harm * target.points / (target.durability + 2)


def _unforeseen(ship: Fighter, enemy: Fighter, table: Tabletop) -> list[float]:
    """What each number of actions is worth to a ship that sees no shot to take."""
    if table.unscanned[ship.side] or ship.under_escort:
        return [table.beacon_worth * share for share in ERRAND]
    turning_point = ship.position + ship.facing * LENGTH * (ship.speed - 1)
    if ship.needs_lock and ship.lock is None:
        shots = LOCKING
    elif abs(enemy.position - turning_point) < ship.reach + LENGTH:
        shots = JOSTLING
    else:
        shots = CLOSING if within_reach(ship, enemy) else CRUISING
    shot = shot_worth(ship, enemy, guarded=False)
    return [shot * count for count in shots]


def prospects(
    ship: Fighter, enemies: Sequence[Fighter], table: Tabletop
) -> tuple[list[float], complex]:
    """What each number of actions is worth, and where the ship is likely to end its move.

    The nearest enemy comes first, here and in `guard_worth`.
    """
    near = [enemy for enemy in enemies if within_reach(ship, enemy)]
    worth = _unforeseen(ship, enemies[0], table)
    move, flights = complex(LENGTH * ship.speed), feelers(ship.speed, tuple(ship.waivers))
    for enemy in near:
        target = (enemy.position - ship.position) / ship.facing
        guns, points = envelope(ship, enemy, table.round), shot_worth(ship, enemy, enemy.guarded)
        for cost, offset, facing in flights:
            if (distance := abs(line := target - offset) + HAIR) >= guns.reach:
                continue
            arc, band = arc_of(line / facing), int(distance * 2)
            if not guns.volleys[MOST_DICE][arc][band]:
                continue
            for actions in range(cost + 1, MOST_DICE + 1):
                if (gain := points * guns.volleys[actions - cost][arc][band]) > worth[actions]:
                    worth[actions], move = gain, offset if actions == 2 else move
    return worth, ship.position + move * ship.facing


def within_reach(ship: Fighter, enemy: Fighter) -> bool:
    """Whether a move with thrust could bring the enemy into range."""
    return abs(enemy.position - ship.position) < ship.reach + LENGTH * (ship.speed + 1.01)


def exposure(enemy: Fighter, point: complex) -> float:
    """Roughly, the shots that an enemy will have at a point: most of all if it faces that way."""
    bearing = (point - enemy.position) / enemy.facing
    distance = abs(bearing) + HAIR
    near = min(1, (enemy.reach + LENGTH * enemy.speed + FADE - distance) / FADE)
    if near <= 0 or not enemy.guns:
        return 0
    ahead = 0.8 if enemy.turreted else (1 + bearing.real / distance) / 2
    return near * (0.13 + 0.65 * ahead**2) * (7 - enemy.quality) / 4


def _share_of_fire(ship: Fighter, enemy: Fighter) -> float:
    """Fire is spread over a wing, but falls most on the ships that are best worth shooting."""
    others = [shot_worth(enemy, each, each.guarded) for each in ship.wing[:8] if each is not ship]
    own = shot_worth(enemy, ship, guarded=False) + HAIR
    return own * (1 + len(others)) / (own + sum(others)) / sqrt(len(ship.wing))


def guard_worth(
    ship: Fighter, point: complex, enemies: Sequence[Fighter], table: Tabletop
) -> float:
    """What a guard would save a ship that stands at a point until it activates again."""
    saved, waiting = 0.0, table.waiting[OPPONENT[ship.side]]
    for enemy in enemies:
        if shots := exposure(enemy, point):
            if table.initiative == ship.side and enemy not in waiting:
                shots *= 0.4  # It will probably activate again before that enemy does.
            saved += shots * (shot_worth(enemy, ship, False) - shot_worth(enemy, ship, True))
    return saved and saved * _share_of_fire(ship, enemies[0])
