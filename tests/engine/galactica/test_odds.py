"""Exact odds, against the real attack rolled with every face of every die."""

from collections import Counter
from fractions import Fraction

import pytest

from battles.engine.core.dice import OutOfDice, ScriptedDice
from battles.engine.core.events import Log
from battles.engine.core.fields import defaults
from battles.engine.galactica import VERSIONS
from battles.engine.galactica.combat import Combat
from battles.engine.galactica.odds import RESULT_NAMES, posed
from battles.engine.galactica.table import Table
from tests.engine.galactica import RULES

from .bench import Bench, pilot, ship, weapon


def enumerated(attacker, target, situation, house):
    """Replay the attack with one more die whenever it runs out of them."""
    chances, scripts = Counter(), [()]
    while scripts:
        faces = scripts.pop()
        craft, foe = posed(attacker, target, situation, RULES, house)
        table, log = Table([craft, foe], house), Log()
        table.round = 1
        try:
            Combat(table, ScriptedDice(faces), log).attack(craft, craft.arms[1], foe)
        except OutOfDice:
            scripts += [(*faces, face) for face in range(1, 7)]
            continue
        results = [RESULT_NAMES[e["result"]] for e in log.events if e["type"] == "damage"]
        outcome = "Destroyed" if foe.fate else results[0] if results else "Miss"
        chances[outcome] += Fraction(1, 6 ** len(faces))
    return chances


@pytest.mark.parametrize(
    ("arm", "traits", "changes"),
    [
        (weapon(power=3), (), {}),
        (weapon(), ("slim_profile", "volatile_fuel"), {"range": 5, "approach": "head_on"}),
        (weapon(), ("armoured_core",), {"body_hits": 3, "deflectors": 1, "target_speed": 2}),
        (weapon(kind="cobra"), ("backup_systems",), {"range": 9, "snap": True}),
        (weapon(kind="bomb"), (), {"range": 0, "target_speed": 0}),
    ],
)
def test_odds_equal_the_real_rule_over_every_roll(arm, traits, changes):
    bench = Bench(ship(weapon(), arm, flown_by=pilot("trainee")), ship(traits=traits))
    attacker, target = bench.setup.entrants
    situation = {**defaults(RULES.situation_fields), "jinks": 0, **changes}
    houses = {rules.house for rules in VERSIONS}
    by_house = {house: enumerated(attacker, target, situation, house) for house in houses}
    for rules in VERSIONS:
        odds, expected = rules.odds(attacker, 1, target, situation), by_house[rules.house]
        assert {name: p for name, p in odds.distributions[1].chances.items() if p} == expected
        assert odds.kill == expected["Destroyed"]


def test_a_shot_that_cannot_be_made_says_why():
    attacker, target = Bench(ship(weapon(), weapon(kind="boa"))).setup.entrants
    situation = {**defaults(RULES.situation_fields), "range": 0, "target_speed": 8}
    odds = RULES.odds(attacker, 1, target, situation)
    assert (odds.kill, "up to speed 7" in odds.note) == (0, True)
