"""Matches played inside the engine, for every version of every game."""

import msgspec
import pytest

from battles.engine.core.dice import Dice
from battles.engine.core.matches.progress import Progress
from battles.engine.core.play import prepare
from battles.engine.registry import VERSIONS

every_version = pytest.mark.parametrize(
    "rules", VERSIONS.values(), ids=[f"{game}-{version}" for game, version in VERSIONS]
)


def through_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def stock_setup(rules, number=0, **options):
    matchup = rules.stock.matchups[number % len(rules.stock.matchups)]
    return prepare(rules, matchup.a, matchup.b, matchup.scenario, {**matchup.options, **options})


def at_random(seed, until=lambda number, question: False):
    """An answerer that leaves open any question for which `until` is true."""
    dice = Dice(seed, 9)

    def answerer(number, question):
        if not until(number, question):
            return through_json(question.write(question.decision.any_answer(dice)))
        return None

    return answerer


def answers_of(progress):
    return {step.number: step.answer for step in progress.answered}


def stopped_at(setup, kind, side=None, seeds=range(40)):
    """A seed and a match in which a question of this kind is open."""

    def reached(number, question):
        return question.kind == kind and side in (None, question.decision.side)

    for seed in seeds:
        if not (progress := Progress(setup, seed, {}, at_random(seed, reached))).over:
            return seed, progress
    raise AssertionError(f"No match reached {kind}.")
