"""The standard commander can answer any decision, whoever answered those before it."""

import pytest
from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import DOCTRINE_FIELDS, Doctrine
from battles.engine.core.play import Battle, appoint, prepare
from battles.engine.core.sampling import random_fleet, random_values
from battles.engine.registry import VERSIONS

BATTLES = 12


def drawn_setup(rules, dice, number):
    a, b = (
        replace(
            random_fleet(rules, dice, dice.between(1, 4)),
            doctrine=Doctrine(**random_values(DOCTRINE_FIELDS, dice)),
        )
        for _ in "ab"
    )
    options = {"deployment": "players" if number % 3 else "standard"}
    return prepare(rules, a, b, rules.scenarios[number % 2].key, options)


@pytest.mark.parametrize("key", VERSIONS, ids="-".join)
def test_a_new_commander_and_an_interrupted_one_always_answer_legally(key):
    """Each is asked only now and then, and its advice is not always taken."""
    rules, dice, asked = VERSIONS[key], Dice(5), set()
    for number in range(BATTLES):
        setup = drawn_setup(rules, dice, number)
        battle, interrupted = Battle(setup, Dice(number), False), appoint(setup, number)
        while decision := battle.pending:
            asked.add(type(decision))
            commanders = [appoint(setup, number), *[interrupted] * dice.chance(0.5)]
            answers = [each[decision.side].answer(decision) for each in commanders]
            for answer in answers:
                decision.check(answer)
            battle.answer(dice.pick([*answers, *answers, decision.any_answer(dice)]))
    assert len(asked) >= 5
