"""The scoreboard, the threats beside a move, and the plans that one tap fills in."""

import pytest

from battles.engine.core.dice import Dice
from battles.engine.core.matches.progress import Progress
from battles.engine.core.play import commander_named
from battles.engine.galactica.actions import orders_for
from battles.engine.registry import GAMES
from tests.engine.matches.flights import stock_setup, stopped_at


def flown(game, seed, look):
    """Has the standard commander fly a match, and calls `look` with each question and answer."""
    setup = stock_setup(GAMES[game])

    def answerer(number, question):
        commander = commander_named("standard", setup, question.decision.side, Dice(0))
        answer = commander.answer(question.decision)
        look(question, answer)
        return question.write(answer)

    return Progress(setup, seed, {}, answerer)


def test_every_snap_shot_in_eagles_was_shown_as_a_threat():
    shown, snaps = {}, []

    def look(question, answer):
        if question.kind == "plot":
            threats = question.preview(question.offer(answer).draft).threats
            shown["now"] = {threat.ship for threat in threats if "snap" in threat.text}
            shown["spoilt"] = False
        elif question.kind == "spoil_turn":
            shown["spoilt"] = True
        elif question.kind == "snap_shot" and not shown["spoilt"]:
            snaps.append(question.ship in shown["now"])

    flown("eagles", 1, look)
    assert snaps
    assert all(snaps)


def test_every_gun_that_fires_on_a_craft_after_its_move_was_shown_as_a_threat():
    shown, shots = {}, []

    def look(question, answer):
        table = question.decision.table
        if question.kind == "course":
            shown[table.round, question.ship] = {t.ship for t in question.preview(answer).threats}
        elif question.kind == "target" and (table.round, answer) in shown:
            shots.append(question.ship in shown[table.round, answer])

    flown("galactica", 1, look)
    assert len(shots) > 3
    assert all(shots)


def test_each_intent_does_what_it_says_and_the_last_plan_can_be_flown_again():
    last, repeated = {}, []

    def look(question, answer):
        if question.kind != "plan":
            return
        plans = {preset.label: question.read(preset.draft) for preset in question.presets()}
        assert orders_for(plans["Attack"].actions).fires
        assert orders_for(plans["Evade"].actions).evasion
        assert orders_for(plans["Turn about"].actions).loop
        assert ("As last round" in plans) == (question.ship in last)
        if question.ship in last and not question.fault(last[question.ship]):
            repeated.append(plans["As last round"] == last[question.ship])
        last[question.ship] = answer

    flown("galactica", 2, look)
    assert repeated
    assert all(repeated)


def test_a_craft_ends_in_a_hex_that_its_plan_lit():
    lit, inside = {}, []

    def look(question, answer):
        if question.kind == "plan":
            lit[question.ship] = question.preview(question.write(answer)).spots
        elif question.kind == "course":
            end = question.preview(answer).path[-1]
            inside.append((end.x, end.y) in lit[question.ship])

    events = flown("galactica", 3, look).seen_by(None).events
    assert inside.count(False) <= sum(event["type"] == "mishap" for event in events) < len(inside)


def test_a_tap_on_an_action_doubles_it_drops_it_or_replaces_its_rival():
    _, progress = stopped_at(stock_setup(GAMES["galactica"]), "plan", "a")
    question = next(iter(progress.seen_by("a").questions.values()))

    def tap(draft, key):
        return sorted(next(t.draft for t in question.preview(draft).ticks if t.key == key))

    assert tap(["jink"], "jink") == ["jink", "jink"]
    assert tap(["jink", "jink", "bank"], "jink") == ["bank"]
    assert tap(["aimed_fire", "jink"], "snap_fire") == ["jink", "snap_fire"]


@pytest.mark.parametrize("game", ["eagles", "galactica"])
def test_the_scoreboard_ends_with_the_winner_ahead(game):
    progress = flown(game, 4, lambda *_: None)
    assert progress.standing().leader == progress.seen_by(None).events[-1]["winner"]


def test_the_scoreboard_explains_a_score_that_starts_above_nothing():
    for handicap, said in ((0, ()), (2, ("As a handicap, the score starts at 2 VP to 0.",))):
        _, progress = stopped_at(stock_setup(GAMES["galactica"], vp_a=handicap), "plan", "a")
        assert progress.standing().objectives == said


def test_a_hint_for_one_die_does_not_speak_of_a_third():
    reasons = set()

    def look(question, answer):
        if question.kind == "risk_dice":
            commander = commander_named("standard", setup, question.decision.side, Dice(0))
            reasons.add(GAMES["eagles"].controls.reason(commander, question, 1))

    setup = stock_setup(GAMES["eagles"])
    flown("eagles", 1, look)
    assert any("guard" in reason for reason in reasons)
    assert not any("third" in reason for reason in reasons)
