"""Every decision of every version describes itself, and all that it offers is legal."""

import importlib
import re
from collections import Counter

import pytest

from battles.engine.core.decisions import Choice, Decision
from battles.engine.core.dice import Dice
from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.matches.progress import Progress
from battles.engine.core.matches.questions import OPENING
from battles.engine.core.play import commander_named, prepare, run
from battles.engine.core.sampling import random_fleet
from battles.engine.registry import GAMES
from tests.engine.matches.flights import every_version, stock_setup, through_json

NONSENSE = [None, True, -1, 2.5, 10**30, "", "\x00", "z9", [], [[]], [None], {}, {"type": "move"}]
EACH_KIND = 4
"""How many questions of each kind are examined for sure. One in twenty of the rest is."""


def words_in(value):
    if isinstance(value, dict):
        spoken = ("label", "detail", "prompt", "notes", "text", "fault", "group")
        yield from (str(value[key]) for key in spoken if key in value)
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from words_in(item)


def examine_draft(question, draft, dice):
    """Walks some steps, ticks and drags from a draft. Whatever has no fault is legal."""
    for _ in range(3):
        preview = question.preview(through_json(draft))
        assert not preview.fault
        question.accept(through_json(preview.answer))
        assert not re.search(r"\b[ab]\d+\b", " ".join(words_in(through_json(preview))))
        ticks = [tick.draft for tick in preview.ticks]
        steps = [step.draft for step in preview.steps if not step.fault]
        drag = question.aim(draft, complex(dice.between(-9, 60), dice.between(-9, 60)))
        draft = dice.pick(ticks or steps or [drag]) if dice.chance(0.7) else drag


def examine(rules, question, dice):
    prompt = through_json(question.describe(1, with_spread=True))
    assert prompt["prompt"].endswith("?")
    assert prompt["rule"] in {rule.id for rule in rules.rulebook}
    assert not re.search(r"\b[ab]\d+\b|\w_\w", " ".join(words_in(prompt)))
    assert prompt["options"]
    for option in prompt["options"]:
        assert option["label"]
        assert question.accept(option["answer"]) == option["answer"]
    for preset in prompt["presets"]:
        assert question.accept(preset["draft"]) == preset["draft"]
    drafts = [option["draft"] for option in prompt["options"] if "draft" in option]
    for draft in (question.first_draft(), *drafts[:1]):
        if draft is not None:
            examine_draft(question, draft, dice)
    for nonsense in NONSENSE:
        for attempt in (question.accept, question.preview, lambda d: question.aim(d, 0j)):
            try:
                attempt(nonsense)
            except IllegalAnswer as refusal:
                assert str(refusal)  # noqa: PT017


def setups(rules, dice):
    for number in range(30):
        yield stock_setup(rules, number, deployment="players")
        yield prepare(rules, *(random_fleet(rules, dice, 3) for _ in "ab"))


@every_version
def test_every_decision_describes_itself_and_offers_only_what_is_legal(rules):
    """Plays stock and random fleets, by commander and at random, until every kind comes up."""
    met, dice = Counter(), Dice(7)
    kinds = {question.kind for question in rules.controls.questions.values()}
    for seed, setup in enumerate(setups(rules, dice)):

        def answerer(number, question, setup=setup):
            met[question.kind] += 1
            if met[question.kind] <= EACH_KIND or dice.chance(0.05):
                examine(rules, question, dice)
            name = dice.pick(("standard", "random"))
            commander = commander_named(name, setup, question.decision.side, dice)
            answer = commander.answer(question.decision)
            if name == "standard":
                reason = rules.controls.reason(commander, question, answer)
                assert not re.search(r"\b[ab]\d+\b", reason)
            return question.accept(through_json(question.offer(answer).answer))

        progress = Progress(setup, seed, {}, answerer)
        assert progress.over
        assert progress.standing().ending.endswith(".")
        if seed >= 3 and set(met) == kinds:
            break
    assert set(met) == kinds


@pytest.mark.parametrize("game", ["eagles", "woehammer"])
def test_a_missions_deployment_offers_only_places_inside_the_zone(game):
    rules, dice, met = GAMES[game], Dice(7), []
    mission = rules.mission_kit.scenarios[0].key
    setup = prepare(rules, *rules.stock.fleets[:2], mission, {"deployment": "players"})

    def answerer(number, question):
        if question.kind != "deploy":
            return None
        examine(rules, question, dice)
        met.append(question.reach().radius)
        return question.accept(through_json(question.write(question.decision.any_answer(dice))))

    assert Progress(setup, 1, {}, answerer).standing().ending
    assert set(met) == {rules.mission_kit.start_of(setup.mission, side).radius for side in "ab"}


def test_every_class_of_decision_has_a_question(rules):
    module = importlib.import_module(f"battles.engine.{rules.key}.decisions")
    classes = {c for c in vars(module).values() if isinstance(c, type) and issubclass(c, Decision)}
    assert classes - {Decision, Choice} == set(rules.controls.questions)


def test_every_lesson_cites_a_rule_and_can_come_up(rules):
    logs = (run(stock_setup(rules, n), n, ("standard", "random"), record=True) for n in range(6))
    topics = {event["type"] for log in logs for event in log.events}
    topics |= {question.kind for question in rules.controls.questions.values()}
    assert set(rules.controls.lessons) - topics == {OPENING}
    cited = {lesson.rule for lesson in rules.controls.lessons.values()}
    assert cited <= {rule.id for rule in rules.rulebook}


@pytest.mark.parametrize("game", GAMES)
def test_the_cadet_is_gentler_than_the_standard_commander(game):
    rules = GAMES[game]
    mirror = prepare(rules, rules.stock.fleets[0], rules.stock.fleets[0])
    winners = Counter(run(mirror, seed, ("standard", "cadet")).outcome.winner for seed in range(60))
    assert winners["a"] > 2 * winners["b"] > 0
