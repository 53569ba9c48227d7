"""Exact odds: the rules' own arithmetic, over every face of every die."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod
from typing import Any

from battles.engine.core.fields import Field
from battles.engine.core.odds import Distribution, Odds
from battles.engine.core.own_traits.abilities import not_in_odds
from battles.engine.core.ruleset import Entrant
from battles.engine.core.sheet import Table
from battles.engine.eagles.activation import actions_from, fumbled
from battles.engine.eagles.conditions import Shot
from battles.engine.eagles.effects import Modifier
from battles.engine.eagles.fields import ARC_OPTIONS
from battles.engine.eagles.fighter import DESTROYED, Fighter, damage_state
from battles.engine.eagles.geometry import FORE
from battles.engine.eagles.house import EaglesRules
from battles.engine.eagles.shooting import (
    DODGE,
    FACES,
    MISS,
    Exchange,
    damage_ways,
    result_of,
    saves,
)

GUARD = Field(
    key="guard",
    label="Target on guard",
    kind="flag",
    default=False,
    help="It rolled fewer than three dice when it last activated.",
)
SITUATION_FIELDS: tuple[Field, ...] = (
    Field(key="distance", label="Distance", kind="number", default=6, low=1, high=30, unit="″"),
    Field(
        key="aspect",
        label="Arc of the target",
        kind="choice",
        default=FORE,
        options=ARC_OPTIONS,
        help="Which quarter of the target the shot comes from.",
    ),
    Field(key="aimed", label="Aimed", kind="flag", default=False, help="A second action is spent."),
    Field(key="snap", label="Snap shot", kind="flag", default=False, help="It cannot be aimed."),
    Field(key="cover", label="Through an asteroid", kind="flag", default=False),
    Field(
        key="damage",
        label="Damage on the target",
        kind="number",
        default=0,
        high=6,
        help="Any more than its Durability counts as critical.",
    ),
    GUARD,
)


def odds(
    rules: EaglesRules,
    attacker: Entrant,
    weapon: int,
    target: Entrant,
    situation: Mapping[str, Any],
) -> Odds:
    ship, enemy = Fighter(attacker, rules), Fighter(target, rules)
    gun, snap = ship.guns[weapon], situation["snap"]
    ship.lock = enemy
    enemy.guarded = rules.house.guard and situation.get(GUARD.key, False)
    enemy.take(min(situation["damage"], enemy.durability))
    shot = Shot(
        ship,
        gun,
        enemy,
        situation["distance"],
        situation["aspect"],
        cover=situation["cover"],
        aimed=situation["aimed"] and not snap,
        snap=snap,
    )
    obstacle = _obstacle(shot)
    uncounted = not_in_odds(rules.vocabulary, *((e.ship, e.faction) for e in (attacker, target)))
    hit, damage = (Fraction(), {0: Fraction(1)}) if obstacle else _outcomes(shot)
    return Odds(
        distributions=(
            Distribution("Hits", {"0": 1 - hit, "1": hit}),
            Distribution(
                "Damage", {str(n): damage.get(n, Fraction()) for n in range(max(damage) + 1)}
            ),
        ),
        kill=_fatal(enemy, damage),
        tables=(activation_table(ship.quality),),
        note=obstacle or f"{_assumptions(shot)} {uncounted}".strip(),
    )


def _obstacle(shot: Shot) -> str:
    if shot.distance > shot.gun.range:
        return f"Out of range: {shot.gun.name} reaches {shot.gun.range}″."
    if shot.snap and shot.gun.missile:
        return "A missile cannot be fired as a snap shot."
    if shot.snap and not shot.attacker.reactions:
        return "This ship has no reactions."
    if shot.snap and shot.distance > shot.attacker.snap_range:
        return f"Too far for a snap shot, which reaches {shot.attacker.snap_range}″."
    return ""


def _assumptions(shot: Shot) -> str:
    notes = ["The attacker is undamaged, no friend is near either ship, and no card is played."]
    if shot.attacker.needs_lock:
        notes.append("The target is locked.")
    if shot.gun.missile and shot.target.reactions:
        notes.append("It tries to dodge.")
    if shot.snap:
        notes.append("The Quality roll to react has been passed.")
    if saves(shot.target):
        notes.append("A hit that is saved, by speed or by a screen, counts as a miss.")
    return " ".join(notes)


def shot_chances(
    shot: Shot,
    behind: Sequence[Modifier] = (),
    against: Sequence[Modifier] = (),
    dodging: bool = True,
) -> dict[str, Fraction]:
    """The chances to hit and to destroy, with these cards played on each side."""
    hit, damage = _outcomes(shot, behind, against, dodging)
    return {"hit": hit, "destroy": _fatal(shot.target, damage)}


def reaction_chance(ship: Fighter) -> Fraction:
    return Fraction(sum(die >= ship.reacts_on for die in FACES), 6)


def _fatal(target: Fighter, damage: Mapping[int, Fraction]) -> Fraction:
    fatal = (n for n in damage if damage_state(target.damage + n, target.durability) == DESTROYED)
    return sum((damage[n] for n in fatal), Fraction())


def _outcomes(
    shot: Shot,
    behind: Sequence[Modifier] = (),
    against: Sequence[Modifier] = (),
    dodging: bool = True,
) -> tuple[Fraction, dict[int, Fraction]]:
    """The chance of a hit that is not saved, and the chance of each amount of damage."""
    target = shot.target
    may_dodge = dodging and shot.gun.missile and target.reactions_left
    dodge = reaction_chance(target) if may_dodge else Fraction()
    through = prod((Fraction(n - 1, 6) for n in saves(target).values()), start=Fraction(1))
    hit, chances = Fraction(), defaultdict(Fraction, {0: 1 - through})
    for dodged, chance in (((), 1 - dodge), ((DODGE,), dodge)):
        exchange = Exchange(shot, behind, (*against, *dodged))
        results = [result_of(target.house, a, b, exchange.edge) for a, b in product(FACES, FACES)]
        hit += chance * through * (1 - Fraction(results.count(MISS), len(results)))
        ways = damage_ways(target.house, exchange.edge, exchange.power, exchange.extra)
        rolls = sum(count for _, count in ways)
        for damage, count in ways if chance else ():
            chances[damage] += chance * through * Fraction(count, rolls)
    return hit, chances


@cache
def activation_chances(quality: int, dice: int) -> tuple[Fraction, ...]:
    """E4: the chance of no action, of one, and so on up to `dice`."""
    rolls = [actions_from(roll, quality) for roll in product(FACES, repeat=dice)]
    return tuple(Fraction(rolls.count(actions), len(rolls)) for actions in range(dice + 1))


def activation_table(quality: int) -> Table:
    rows = []
    for dice in (1, 2, 3):
        chances = activation_chances(quality, dice)
        mean = sum(actions * chance for actions, chance in enumerate(chances))
        risk = sum(chance for actions, chance in enumerate(chances) if fumbled(dice, actions))
        cells = [f"{float(chance):.1%}" for chance in chances] + ["–"] * (3 - dice)
        rows.append((str(dice), *cells, f"{float(mean):.2f}", f"{float(risk):.1%}"))
    return Table(
        title=f"Activation dice at Quality {quality}+",
        head=("Dice", "No action", "1 action", "2 actions", "3 actions", "Average", "Penalty"),
        rows=tuple(rows),
    )
