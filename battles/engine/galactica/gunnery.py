"""GH7, GH8, G8 and G9: what a weapon can attack, what it needs to hit, and what a hit does."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from battles.engine.core.own_traits.vocabulary import Moment, conditional_amount
from battles.engine.galactica.craft import SNAP_PENALTY, SYSTEMS, Arm, Craft
from battles.engine.galactica.hexes import ARC, RANGE
from battles.engine.galactica.space import CLOUD_SIGHT

BASE_NUMBER = {"gun": 10, "cobra": 13, "boa": 16, "bomb": 0}
TARGETING_BONUS, TAIL_BONUS, GUN_HIT_PENALTY = 2, 2, 2
FASTEST_TARGET = {"boa": 7, "bomb": 0}
"""G8 and GH8: these weapons cannot attack a craft that flies faster than this."""
SURE_HIT = 5
"""GH7: the least face of the wild die that is on target, whatever the total."""
EVASIVE_ABOVE = 5
"""GH7: each full 2 of speed above this is a point of evasion."""

DAMAGE_CHART = (
    (4, "harmless"),
    (6, "body"),
    (7, "engine"),
    (8, "gun"),
    (9, "shields"),
    (10, "steering"),
    (11, "sk1"),
)
"""The highest total that gives each result. Any higher is “destroyed”."""


def can_bomb(arm: Arm, target: Craft) -> bool:
    return target.speed <= FASTEST_TARGET[arm.kind]


def in_sight(craft: Craft, target: Craft) -> bool:
    """GH15: a cloud hides either craft from the other, except at close range."""
    hidden = craft.space.hides(craft.hex, target.hex)
    return not hidden or RANGE[target.hex - craft.hex] <= CLOUD_SIGHT


def in_range(craft: Craft, arm: Arm, target: Craft) -> bool:
    return RANGE[target.hex - craft.hex] <= arm.reach and in_sight(craft, target)


def targets(craft: Craft, arm: Arm, foes: Sequence[Craft]) -> list[Craft]:
    here, arcs, reach, widest = craft.hex, ARC[craft.facing], arm.reach, arm.widest_arc
    seen = [f for f in foes if RANGE[f.hex - here] <= reach and arcs[f.hex - here] <= widest]
    if craft.space.clouds:
        seen = [foe for foe in seen if in_sight(craft, foe)]
    return seen if reach else [foe for foe in seen if can_bomb(arm, foe)]


def relative_speed(one: Craft, other: Craft) -> int:
    """How many hexes apart a round of straight flight would carry two craft from one hex."""
    match (one.facing - other.facing) % 6:
        case 0:
            return abs(one.speed - other.speed)
        case 1 | 5:
            return max(one.speed, other.speed)
        case _:
            return one.speed + other.speed


def _attacker_has(effect: str, craft: Craft, arm: Arm, target: Craft, round_now: int) -> int:
    """How much of an effect its traits give the attacker, in this attack."""
    amount: int = getattr(arm.effect, effect)
    if arm.conditional:
        amount += conditional_amount(
            arm.conditional, effect, Moment.ATTACKING, craft, target, round_now
        )
    return amount


def _target_has(effect: str, craft: Craft, target: Craft, round_now: int) -> int:
    amount: int = getattr(target.effect, effect)
    if target.conditional:
        amount += conditional_amount(
            target.conditional, effect, Moment.DEFENDING, craft, target, round_now
        )
    return amount


def gunnery_number(craft: Craft, arm: Arm, target: Craft, round_now: int) -> int:
    """What the gunnery roll must meet. G9: a Cobra homes, so relative speed does not count."""
    distance, orders = RANGE[target.hex - craft.hex], craft.orders
    number = BASE_NUMBER[arm.kind] - _target_has("bulk", craft, target, round_now)
    if arm.kind == "cobra":
        number += distance // 2
    else:
        number += distance + relative_speed(craft, target) // 4
    number += GUN_HIT_PENALTY * craft.hits["gun"] - TARGETING_BONUS * orders.targeting
    if orders.snap:
        number += SNAP_PENALTY
    if craft.quarry is target and not target.orders.rolling:
        number -= TAIL_BONUS
    return number - _attacker_has("aim", craft, arm, target, round_now)


def evasion_at(speed: int) -> int:
    return max(0, speed - EVASIVE_ABOVE) // 2


def evasion(craft: Craft, arm: Arm, target: Craft, round_now: int) -> int:
    """How many dice the target rolls against a hit. Any 6 dodges it. G9: none outruns a Cobra."""
    pace = 0 if arm.kind == "cobra" else evasion_at(target.speed)
    return max(0, target.orders.evasion + _target_has("evasion", craft, target, round_now) + pace)


def is_hit(dice: Sequence[int], pips: int, number: int) -> bool:
    """The first die is wild: a 5 or 6 always hits, and a 1 always misses."""
    return dice[0] >= SURE_HIT or (dice[0] != 1 and sum(dice) + pips >= number)


@cache
def ways(dice: int) -> tuple[int, ...]:
    """By total, how many ways there are to roll it."""
    if dice == 0:
        return (1,)
    fewer = ways(dice - 1)
    return tuple(sum(fewer[max(0, total - 6) : total]) for total in range(6 * dice + 1))


def hit_chance(dice: int, needed: int) -> Fraction:
    """The chance of `is_hit`, where `needed` is the number less the pool's pips."""
    rest = ways(dice - 1)
    made = sum(sum(rest[max(0, needed - wild) :]) for wild in range(2, SURE_HIT))
    return Fraction(made + (7 - SURE_HIT) * sum(rest), 6**dice)


def damage_modifier(craft: Craft, arm: Arm, target: Craft, round_now: int) -> int:
    cover = (
        target.shields + target.orders.deflectors + _target_has("armour", craft, target, round_now)
    )
    return arm.power + _attacker_has("damage", craft, arm, target, round_now) - cover


def chart_result(dice: Sequence[int], modifier: int, criticals: bool) -> str:
    """With criticals, a double on the first two dice is one, whatever the total."""
    if criticals and dice[0] == dice[1]:
        return "critical"
    total = sum(dice) + modifier
    for highest, result in DAMAGE_CHART:
        if total <= highest:
            return result
    return "destroyed"


def result_against(target: Craft, rolled: str) -> str:
    """What a result on the chart does to this craft, after its traits."""
    if rolled == "destroyed" and target.reprieves:
        return "body"
    explodes = rolled == "engine" and target.effect.volatile
    if rolled == "critical" or explodes:
        return "destroyed"
    if target.effect.backups and rolled in (*SYSTEMS, "sk1"):
        return "body"
    return rolled


def is_fatal(target: Craft, result: str) -> bool:
    """Every result but a harmless one also ticks a box of the body."""
    ticks_last_box = result != "harmless" and target.hits["body"] + 1 >= target.body
    return result == "destroyed" or ticks_last_box
