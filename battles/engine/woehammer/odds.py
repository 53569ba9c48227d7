"""The exact odds of one weapon's attack, worked out die by die."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb, prod

from msgspec.structs import replace

from battles.engine.core.fields import Field, Value
from battles.engine.core.odds import Distribution, Odds
from battles.engine.core.own_traits.abilities import not_in_odds
from battles.engine.core.ruleset import Entrant, RuleSet
from battles.engine.woehammer.captains import two_dice_reach
from battles.engine.woehammer.scenarios import whole
from battles.engine.woehammer.ships import Gun, Warship
from battles.engine.woehammer.shooting import Shot, hits_on, picks_on, saves_on, stopped_on
from battles.engine.woehammer.systems import (
    FAILED,
    SYSTEM_NAMES,
    SYSTEM_TABLE,
    SYSTEMS,
    WEAPONS,
    deadliest,
)

RANGE = Field(key="distance", label="Range", kind="number", default=10, low=1, high=48, unit="″")
OWN_WEAPONS = Field(
    key="attacker_weapons", label="Hits on the attacker’s weapons", kind="number", default=0, high=2
)
TARGET_SYSTEMS = {
    system: Field(
        key=f"target_{system}",
        label=f"Hits on the target’s {name.lower()}",
        kind="number",
        default=0,
        high=FAILED,
    )
    for system, name in SYSTEM_NAMES.items()
}
INITIATIVE = Field(
    key="initiative",
    label="The attacker has the initiative",
    kind="flag",
    default=False,
    help="Its side won the bid, and has not failed an order since.",
)
SITUATION_FIELDS: tuple[Field, ...] = (RANGE, INITIATIVE, OWN_WEAPONS, *TARGET_SYSTEMS.values())

ASSUMED = (
    "The order has passed and the target is in arc. When the attacker picks, it picks the most "
    "damaged system that has not failed. Traits that absorb hits are unspent only while the target "
    "is undamaged."
)

State = tuple[int, ...]
"""The hits on each system, in the order of `SYSTEMS`."""


def odds(
    rules: RuleSet, attacker: Entrant, weapon: int, target: Entrant, situation: Mapping[str, Value]
) -> Odds:
    ship, enemy, distance = (
        Warship(attacker, rules),
        Warship(target, rules),
        whole(situation, RANGE),
    )
    ship.has_initiative = bool(situation.get(INITIATIVE.key))
    ship.mark(WEAPONS, whole(situation, OWN_WEAPONS))
    for system, field in TARGET_SYSTEMS.items():
        enemy.mark(system, whole(situation, field))
    found = attack_odds(ship, ship.mounts[weapon], enemy, distance)
    left_out = not_in_odds(rules.vocabulary, *((e.ship, e.faction) for e in (attacker, target)))
    return replace(found, note=f"{found.note} {left_out}".rstrip())


def attack_odds(ship: Warship, gun: Gun, enemy: Warship, distance: float) -> Odds:
    """Work out the odds of an attack between two ships as they stand."""
    obstacle = _obstacle(ship, gun, enemy, distance)
    dice = 0 if obstacle else gun.firepower

    ways = _ways(Shot(ship, gun, enemy, distance))
    hits, damage, kill = [Fraction(0)] * (dice + 1), [Fraction(0)] * (dice + 1), Fraction(0)
    for share, needs in ways:
        for count, chance in enumerate(_binomial(dice, _hit_chance(gun, needs))):
            hits[count] += share * chance
        for dealt, destroyed, chance in _outcomes(Shot(ship, gun, enemy, distance), dice, needs):
            damage[dealt] += share * chance
            kill += share * chance if dice and destroyed else 0
    rolls = f"Hits on {ways[0][1]}+"
    if len(ways) > 1:
        rolls += f", or {ways[1][1]}+ if the target evades ({enemy.evades_on}+ on 2d6)"
    return Odds(
        distributions=(_counts("Hits", hits), _counts("Damage", damage)),
        kill=kill,
        note=obstacle or f"{rolls}. {ASSUMED}",
    )


def chance_through(volley: Iterable[Shot]) -> Fraction:
    """Work out the chance that a volley gets at least one hit past armour and flak."""
    return 1 - prod(map(_chance_foiled, volley), start=Fraction(1))


def _chance_foiled(shot: Shot) -> Fraction:
    """Work out the chance that every die of an attack misses, or is saved or stopped."""
    gun, through = shot.gun, _through(shot)
    foiled = (
        share * (1 - _hit_chance(gun, needs) * through) ** gun.firepower
        for share, needs in _ways(shot)
    )
    return sum(foiled, Fraction())


def _ways(shot: Shot) -> list[tuple[Fraction, int]]:
    """Give the chance and the hit roll needed if the target fails to evade, and if it evades."""
    evasion = two_dice_reach(shot.target.evades_on)
    return [
        (chance, hits_on(*shot, evaded))
        for evaded, chance in ((False, 1 - evasion), (True, evasion))
        if chance
    ]


def _through(shot: Shot) -> Fraction:
    return Fraction((saves_on(*shot) - 1) * (stopped_on(*shot) - 1), 36)


def _obstacle(ship: Warship, gun: Gun, enemy: Warship, distance: float) -> str:
    if not enemy.margin:
        return "With two failed systems, the target is destroyed already."
    if ship.damage[WEAPONS] == FAILED:
        return "The attacker’s weapons have failed, so it cannot fire."
    if distance > gun.longest:
        return f"The target is out of range: this weapon reaches {gun.longest}″."
    return ""


def _binomial(dice: int, chance: Fraction) -> list[Fraction]:
    return [comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1)]


def _counts(title: str, chances: list[Fraction]) -> Distribution:
    return Distribution(title, {str(count): chance for count, chance in enumerate(chances)})


def _destroyed(state: State) -> bool:
    return state.count(FAILED) >= 2


def _hit_chance(gun: Gun, needs: int) -> Fraction:
    """A rerolled 1 adds a sixth to the chance of every other face."""
    return (7 - needs) * (Fraction(7, 36) if gun.effect.reroll else Fraction(1, 6))


def _outcomes(shot: Shot, dice: int, needs: int) -> Iterator[tuple[int, bool, Fraction]]:
    """Each way for the attack to end: the damage dealt, whether it kills, and its chance."""
    gun, enemy = shot.gun, shot.target
    unsaved = _binomial(dice, _hit_chance(gun, needs) * _through(shot))
    picked = Fraction(7 - max(needs, picks_on(gun)), 7 - needs)
    screens = 0 if enemy.damaged else enemy.screens
    ends = _ends(tuple(enemy.damage.values()), picked, dice)
    for count, chance in enumerate(unsaved):
        for (dealt, destroyed), share in ends[max(0, count - screens)].items():
            yield dealt, destroyed, chance * share


@lru_cache(maxsize=1024)
def _ends(start: State, picked: Fraction, most: int) -> list[dict[tuple[int, bool], Fraction]]:
    """For each number of hits up to `most`, the chance of each damage dealt, with or without a
    kill. A match asks for the same few with every order."""
    # Whole-number weights over one denominator are many times faster than fractions.
    weights, total, tables = Counter({start: 1}), 1, []
    for hits in range(most + 1):
        if hits:
            weights, total = _strike(weights, picked), total * 6 * picked.denominator
        ends: Counter[tuple[int, bool]] = Counter()
        for state, weight in weights.items():
            ends[sum(state) - sum(start), _destroyed(state)] += weight
        tables.append({end: Fraction(weight, total) for end, weight in ends.items()})
    return tables


def _strike(before: Counter[State], picked: Fraction) -> Counter[State]:
    """W2, W3: every way in which one more hit can fall."""
    after: Counter[State] = Counter()
    rolled = picked.denominator - picked.numerator
    for state, weight in before.items():
        if _destroyed(state):
            after[state] += weight * 6 * picked.denominator
            continue
        choice = deadliest(dict(zip(SYSTEMS, state, strict=True)))
        after[_hit(state, choice)] += weight * 6 * picked.numerator
        for system in SYSTEM_TABLE.values():
            after[_hit(state, system)] += weight * rolled
    return after


def _hit(state: State, system: str) -> State:
    place = SYSTEMS.index(system)
    return (*state[:place], min(FAILED, state[place] + 1), *state[place + 1 :])
