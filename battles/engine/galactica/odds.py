"""The exact odds of one attack, from the same functions that resolve it in play."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from typing import Any

from msgspec.structs import replace

from battles.engine.core.fields import Field, Option
from battles.engine.core.odds import Distribution, Odds
from battles.engine.core.own_traits.abilities import not_in_odds
from battles.engine.core.ruleset import Entrant, RuleSet
from battles.engine.galactica import gunnery
from battles.engine.galactica.actions import orders_for
from battles.engine.galactica.craft import DAMAGE_DICE, Arm, Craft
from battles.engine.galactica.hexes import EAST, STEP
from battles.engine.galactica.house import HouseRules

RESULT_NAMES = {
    "harmless": "Harmless",
    "body": "Body",
    "engine": "Engine",
    "gun": "Gun",
    "shields": "Shields",
    "steering": "Steering",
    "sk1": "Sk-1",
    "destroyed": "Destroyed",
}
FACES = range(1, 7)
_FACINGS = {"tailing": 0, "crossing": 1, "head_on": 3}


def _number(key: str, label: str, default: int, high: int) -> Field:
    return Field(key=key, label=label, kind="number", default=default, high=high)


SITUATION_FIELDS = (
    _number("range", "Range in hexes", 2, 10),
    Field(
        key="approach",
        label="Approach",
        kind="choice",
        default="tailing",
        options=(
            Option("tailing", "On its tail"),
            Option("crossing", "Crossing, one hex side off"),
            Option("head_on", "Head on"),
        ),
    ),
    _number("attacker_speed", "Attacker’s speed", 7, 18),
    _number("target_speed", "Target’s speed", 7, 18),
    Field(key="snap", label="Snap fire", kind="flag", default=False),
    _number("targeting", "Targeting actions", 0, 2),
    _number("jinks", "Target’s jinks", 1, 2),
    _number("deflectors", "Target’s deflector actions", 0, 2),
    _number("body_hits", "Target’s body hits so far", 0, 3),
)


def posed(
    attacker: Entrant,
    target: Entrant,
    situation: Mapping[str, Any],
    rules: RuleSet,
    house: HouseRules,
) -> tuple[Craft, Craft]:
    """Two craft in the given situation, the target dead ahead of the attacker."""
    craft, foe = Craft(attacker, rules, house), Craft(target, rules, house)
    craft.speed, foe.speed = situation["attacker_speed"], situation["target_speed"]
    foe.hex, foe.facing = STEP[EAST] * situation["range"], _FACINGS[situation["approach"]]
    craft.quarry = foe if situation["approach"] == "tailing" else None
    fire = "snap_fire" if situation["snap"] else "aimed_fire"
    craft.orders = orders_for((fire, *["targeting"] * situation["targeting"]))
    foe.orders = orders_for(
        ("jink",) * situation["jinks"] + ("deflectors",) * situation["deflectors"]
    )
    foe.hits["body"] = min(situation["body_hits"], foe.body - 1)
    return craft, foe


def _chance_on_target(craft: Craft, arm: Arm, foe: Craft, round_: int) -> tuple[Fraction, str]:
    if not gunnery.targets(craft, arm, [foe]):
        if arm.reach:
            return Fraction(0), f"{arm.name} cannot reach beyond {arm.reach} hexes."
        fastest = gunnery.FASTEST_TARGET[arm.kind]
        return Fraction(0), f"{arm.name} can attack only at range 0, and up to speed {fastest}."
    if arm.kind == "bomb":
        return Fraction(1), "An ordinary bomb releases itself, and is always on target."
    pool, number = arm.hand.gunnery, gunnery.gunnery_number(craft, arm, foe, round_)
    note = (
        f"Gunnery of {pool} must meet {number}, with a wild die, and the target’s evasion is "
        f"{gunnery.evasion(craft, arm, foe, round_)}. No system is damaged, and nobody has "
        "fired on it lately."
    )
    chance = gunnery.hit_chance(pool.dice, number - pool.pips)
    if reroll := next(craft.abilities.ready("miss", "reroll"), None):
        return 1 - (1 - chance) ** 2, f"{note} {reroll.name} rolls a miss again."
    return chance, note


def attack_odds(
    attacker: Entrant,
    weapon: int,
    target: Entrant,
    situation: Mapping[str, Any],
    rules: RuleSet,
    house: HouseRules,
) -> Odds:
    craft, foe = posed(attacker, target, situation, rules, house)
    odds = shot_odds(craft, craft.arms[weapon], foe, 1)
    ships = ((each.ship, each.faction) for each in (attacker, target))
    return replace(odds, note=f"{odds.note} {not_in_odds(rules.vocabulary, *ships)}".strip())


def shot_odds(craft: Craft, arm: Arm, foe: Craft, round_: int) -> Odds:
    """Work out the odds of a shot between two craft as they stand."""
    house = craft.house
    on_target, note = _chance_on_target(craft, arm, foe, round_)
    hit = on_target * Fraction(5, 6) ** gunnery.evasion(craft, arm, foe, round_)
    dice, modifier = DAMAGE_DICE[arm.kind], gunnery.damage_modifier(craft, arm, foe, round_)
    damage = {"Miss": 1 - hit} | dict.fromkeys(RESULT_NAMES.values(), Fraction(0))
    throws = product(FACES, repeat=dice)
    rolls = Counter(gunnery.chart_result(roll, modifier, house.criticals) for roll in throws)
    for rolled, ways in rolls.items():
        result = gunnery.result_against(foe, rolled)
        result = "destroyed" if gunnery.is_fatal(foe, result) else result
        damage[RESULT_NAMES[result]] += hit * Fraction(ways, 6**dice)
    hits = Distribution("Hits", {"Miss": 1 - hit, "Hit": hit})
    return Odds(
        distributions=(hits, Distribution("Damage", damage)), kill=damage["Destroyed"], note=note
    )
