"""What the playing screen is told: one-tap orders, joint moves, threats and the score."""

import pytest

from battles.engine.core.matches.progress import Progress
from battles.engine.core.play import appoint, prepare
from battles.engine.woehammer.controls.orders import OrderQuestion
from battles.engine.woehammer.controls.standing import standing
from battles.engine.woehammer.decisions import GiveOrder
from tests.engine.woehammer import RULES
from tests.engine.woehammer.staging import FLEET_ACTION, Stage, entrant

STAY = {"type": "move", "ship": "a1", "turn": 0, "distance": 0}


def asked(stage):
    return OrderQuestion(GiveOrder("a", stage.table), {name: name for name in stage.table.ships})


@pytest.mark.parametrize("matchup", RULES.stock.matchups, ids=lambda matchup: matchup.id)
def test_every_order_of_the_commander_is_a_button_or_can_be_drawn(matchup):
    setup = prepare(RULES, matchup.a, matchup.b, matchup.scenario)
    commanders = appoint(setup, 1)

    def answerer(number, question):
        answer = commanders[question.decision.side].answer(question.decision)
        assert answer in question.listed() or question.offer(answer).draft
        return question.write(answer)

    assert Progress(setup, 1, {}, answerer).over


def test_ships_that_are_steered_together_keep_station_as_far_as_they_can():
    question = asked(Stage(entrant("a2"), entrant("a3", speed=6)))
    [draft] = (o.draft for o in question.describe(1).options if o.label == "Move together")
    preview = question.preview(question.aim(draft, 18 + 24j))
    ends = {each.ship: (each.path[-1].x, each.path[-1].y) for each in preview.followers}
    assert (preview.path[-1].x, ends) == (18, {"a2": (18, 25), "a3": (16, 26)})
    [fewer] = (step.draft for step in preview.steps if step.label == "Drop a2")
    assert [move["ship"] for move in fewer["moves"]] == ["a1", "a3"]


@pytest.mark.parametrize(
    ("apart", "enemy_orders", "threats"),
    [
        (10, 1, [("36%", "as it stands")]),
        (10, 0, [("36%", "next round")]),
        (27, 2, [("17%", "if it moves")]),
        (27, 1, [("17%", "next round")]),
        (29, 2, []),
    ],
)
def test_a_threat_counts_the_orders_that_the_enemy_needs(apart, enemy_orders, threats):
    """A regular passes 26 orders in 36, and one die hits on 4+, or on 5+ at long range."""
    stage = Stage(entrant("a1", speed=4), apart=apart)
    stage.table.orders["b"] = enemy_orders
    assert [(t.chance, t.text) for t in asked(stage).preview(STAY).threats] == threats


def test_a_ship_with_failed_weapons_is_no_threat():
    assert asked(Stage().damage("b1", weapons=2)).preview(STAY).threats == ()


def test_the_scoreboard_counts_damage_as_the_verdict_would():
    now = standing(FLEET_ACTION, Stage().damage("b1", weapons=2, shields=1).table)
    assert (now.scores, now.leader) == ({"a": "75 VP", "b": "0 VP"}, "a")
    assert "1 more hit in the right place would destroy it" in now.effects["b1"]


def test_a_card_promises_no_more_orders_than_its_side_has_left():
    table = Stage().table
    table.round, table.orders["b"] = 1, 0
    effects = standing(FLEET_ACTION, table).effects
    assert effects["a1"][0] == "Can take 2 more orders this round"
    assert effects["b1"][0] == "Can take 0 more orders this round"
