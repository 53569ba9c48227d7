"""What the controls promise is what the rules then do."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from battles.engine.core.matches.progress import Progress, report_so_far
from battles.engine.galactica.controls.reach import destinations
from battles.engine.galactica.courses import Helm, course_fault, trace
from battles.engine.registry import GAMES
from tests.engine.matches.flights import answers_of, at_random, stock_setup, stopped_at


@pytest.mark.parametrize(("game", "kind"), [("eagles", "plot"), ("galactica", "course")])
def test_a_ship_ends_where_its_ghost_stood(game, kind):
    setup = stock_setup(GAMES[game])
    seed, progress = stopped_at(setup, kind, "a")
    [(number, question)] = progress.seen_by("a").questions.items()
    preview = question.preview(question.aim(question.first_draft(), 20 + 30j))
    after = Progress(setup, seed, answers_of(progress) | {number: preview.answer})
    beats = setup.rules.tell(report_so_far(setup, after.seen_by("a"))).beats
    end, ghost = [beat.path[-1] for beat in beats if beat.path][-1], preview.path[-1]
    assert (end.x, end.y, end.heading) == pytest.approx((ghost.x, ghost.y, ghost.heading), abs=0.01)


@pytest.mark.parametrize(
    "helm", [Helm(0, 1), Helm(4, 1), Helm(5, 2), Helm(5, 3, overturns=1), Helm(4, 2, slips=1)]
)
def test_a_tap_reaches_every_hex_that_a_legal_course_does(helm):
    moves = "F<>" if helm.slips else "F"
    hexes = product([turn + move for turn in ("", "L", "R") for move in moves], repeat=helm.speed)
    legal = [steps for steps in map("".join, hexes) if not course_fault(steps, helm)]
    assert not any(course_fault(steps, helm) for steps in destinations(helm))
    assert {trace(s, 2).offset for s in destinations(helm)} >= {trace(s, 2).offset for s in legal}


def test_the_odds_shown_in_galactica_are_those_that_the_dice_give():
    """Within four standard errors, over every shot and plan of some random matches."""
    shown, spread, happened = Counter(), Counter(), Counter()
    for seed in range(12):
        play = at_random(seed)

        def answerer(number, question, play=play):
            answer = play(number, question)
            if question.kind in ("target", "plan"):
                for deed, chance in question.offer(question.read(answer)).odds.items():
                    shown[deed] += Fraction(chance)
                    spread[deed] += Fraction(chance) * (1 - Fraction(chance))
            return answer

        events = Progress(stock_setup(GAMES["galactica"]), seed, {}, answerer).seen_by(None).events
        happened["hit"] += sum(e["hit"] for e in events if e["type"] == "attack")
        happened["mishap"] += sum(e["mishaps"] > 0 for e in events if e["type"] == "piloting")
    for deed in ("hit", "mishap"):
        assert abs(happened[deed] - shown[deed]) <= 4 * spread[deed] ** 0.5
    assert happened["mishap"] > 20


def test_the_odds_of_an_eagles_card_count_the_card():
    _, progress = stopped_at(stock_setup(GAMES["eagles"]), "shot_card")
    [question] = progress.seen_by(progress.waiting_on[0]).questions.values()
    *cards, none = (question.offer(answer).odds for answer in question.listed())
    better = 1 if question.attacking else -1
    for odds, deed in product(cards, ("hit", "destroy")):
        assert better * (Fraction(odds[deed]) - Fraction(none[deed])) >= 0
    assert any(odds != none for odds in cards)
