"""A match is its answers: replaying, sealed runs, taking back, and reports that verify."""

import msgspec
import pytest
from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import NO_FACTION
from battles.engine.core.matches.progress import Progress, report_so_far
from battles.engine.core.missions.sampling import random_mission
from battles.engine.core.play import fight, prepare
from battles.engine.core.report import read_report
from battles.engine.registry import GAMES
from battles.engine.verify import first_difference
from tests.engine.matches.flights import (
    answers_of,
    at_random,
    every_version,
    stock_setup,
    stopped_at,
)

PLAYERS = ("player", "player")


def stored(progress):
    return read_report(progress.report(PLAYERS).to_json())


@every_version
def test_a_report_holds_its_answers_and_verifies_with_no_commander(rules):
    setup = stock_setup(rules)
    played = Progress(setup, 3, {}, at_random(3))
    report = stored(played)
    newest = max(2, *(fleet["version"] for fleet in report.fleets.values()))
    assert (report.version, first_difference(report)) == (newest, None)
    assert stored(Progress(setup, 3, answers_of(played))) == report


def test_a_battle_that_uses_nothing_new_is_still_a_version_1_report(rules):
    plain = replace(rules.stock.fleets[0], faction=NO_FACTION)
    written = msgspec.json.decode(fight(prepare(rules, plain, plain), 1).to_json())
    assert written["version"] == 1
    assert not {"answers", "resigned", "mission"} & set(written)


@pytest.mark.parametrize("seed", range(3))
def test_a_mission_is_played_as_a_match_with_its_score_in_view(rules, seed):
    mission = random_mission(rules, Dice(seed))
    fleets = rules.stock.fleets[:2]
    setup = prepare(rules, *fleets, options=rules.controls.options, mission=mission)
    played = Progress(setup, seed, {}, at_random(seed))
    assert first_difference(stored(played)) is None

    begun = Progress(setup, seed, {}, at_random(seed, lambda number, question: number > 4))
    standing = begun.standing()
    assert standing.round_limit == mission.rounds
    assert len(standing.objectives) >= len(mission.objectives)
    for number, question in begun.seen_by(begun.waiting_on[0]).questions.items():
        assert question.describe(number, with_spread=True).prompt
    begun.resign("a")
    assert first_difference(stored(begun)) is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda answers: answers[:-1], "do not end where the battle does"),
        (lambda answers: [*answers, "pass"], "do not end where the battle does"),
        (lambda answers: ["warp", *answers[1:]], "answer 1 is illegal"),
    ],
)
def test_a_report_with_doctored_answers_is_refused(rules, change, cause):
    report = stored(Progress(stock_setup(rules), 3, {}, at_random(3)))
    with pytest.raises(BadInput, match=cause):
        first_difference(replace(report, answers=change(report.answers)))


@every_version
@pytest.mark.parametrize("moves", [0, 1, 4, 25])
def test_a_match_can_be_told_and_resigned_at_any_point(rules, moves):
    setup = stock_setup(rules, 1, deployment="players")
    progress = Progress(setup, 5, {}, at_random(5, lambda number, _: number > moves))
    rules.tell(report_so_far(setup, progress.seen_by(None)))
    progress.resign("a")
    report = stored(progress)
    assert (report.outcome.winner, report.resigned, first_difference(report)) == ("b", "a", None)
    assert "resigned" in rules.tell(report).beats[-1].text
    assert set(fight(setup, 5).events[-1]) <= set(report.events[-1])


@pytest.mark.parametrize(("game", "kind"), [("galactica", "plan"), ("woehammer", "bid")])
def test_both_sides_answer_a_sealed_run_at_once_and_in_any_order(game, kind):
    setup = stock_setup(GAMES[game], 1)
    start = Progress(setup, 1, {})
    asked = {**start.seen_by("a").questions, **start.seen_by("b").questions}
    assert sorted(start.waiting_on) == ["a", "b"]
    assert len(asked) == (len(setup.entrants) if kind == "plan" else 2)
    answers = {}
    for number in sorted(asked, reverse=True):
        assert Progress(setup, 1, answers).seen_by(None).events == start.seen_by(None).events
        answers[number] = at_random(number)(number, asked[number])
    assert len(Progress(setup, 1, answers).seen_by(None).events) > len(start.seen_by(None).events)


def test_a_sealed_answer_can_be_taken_back_until_it_is_revealed():
    setup = stock_setup(GAMES["woehammer"])
    assert Progress(setup, 1, {1: 2}).can_take_back("a", {1}) == [1]
    assert Progress(setup, 1, {1: 2}).can_take_back("b", {1}) == []
    assert Progress(setup, 1, {1: 2, 2: 0}).can_take_back("a", {1, 2}) == []


def test_a_move_can_be_taken_back_until_a_die_is_rolled():
    setup = stock_setup(GAMES["eagles"], 1)
    seed, progress = stopped_at(setup, "pick_ship", "a")
    [(number, question)] = progress.seen_by("a").questions.items()
    answers = answers_of(progress) | {number: question.write(question.listed()[0])}
    assert Progress(setup, seed, answers).can_take_back("a", answers) == [number]
    answers[number + 2] = 1
    assert Progress(setup, seed, answers).can_take_back("a", answers) == []


def test_a_move_stands_once_the_other_side_is_asked_about_a_card():
    setup = stock_setup(GAMES["eagles"], 1)

    def defending(number, question):
        return question.kind == "shot_card" and question.ship[0] == question.decision.side == "b"

    matches = (Progress(setup, seed, {}, at_random(seed, defending)) for seed in range(40))
    stopped = [progress for progress in matches if not progress.over]
    assert stopped
    assert not any(progress.can_take_back("a", answers_of(progress)) for progress in stopped)


def test_whether_a_move_can_be_taken_back_does_not_betray_a_card_that_was_kept():
    """After a fumble, the computer is asked about a card only if it holds one that fits."""
    setup = stock_setup(GAMES["eagles"])
    for seed in range(200):
        play, asked = at_random(seed), []

        def answerer(number, question, play=play, asked=asked):
            if asked[-2:] == [("a", "penalty"), ("b", "activation_card")]:
                return None
            asked.append((question.decision.side, question.kind))
            plain = {"risk_dice": 3, "penalty": "initiative", "activation_card": "pass"}
            return plain.get(question.kind) or play(number, question)

        if not (progress := Progress(setup, seed, {}, answerer)).over:
            break
    *_, penalty, kept = progress.answered
    assert kept.question.kind == "activation_card"
    assert progress.can_take_back("a", {penalty.number}) == [penalty.number, kept.number]
