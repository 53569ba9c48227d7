"""Every combat card, in play (EH8)."""

import pytest

from battles.engine.core.dice import Dice
from battles.engine.core.play import Battle, appoint
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.cards import CARDS, Card, Deck
from tests.engine.eagles import RULES
from tests.engine.eagles.scene import AHEAD, CARD, TIGHT_LEFT, Scene, battle, first, gun, ship
from tests.engine.test_conformance import reachable

MOVES = {"Redline": [AHEAD] * 4, "Full Astern": [AHEAD] * 2, "Perfect Line": [AHEAD, TIGHT_LEFT]}
SHOTS = {
    "Dead to Rights": ("a", (2, 0, 0), {}, None),
    "Weak Spot": ("a", (0, 0, 2), {}, None),
    "Out of the Sun": ("a", (3, 0, 0), {"heading": 90}, {}),
    "Point Blank": ("a", (1, 0, 1), {"distance": 6}, {}),
    "Follow the Smoke": ("a", (3, 0, 0), {"hurt": 1}, {}),
    "Barrel Roll": ("b", (0, 2, 0), {}, None),
    "Chaff": ("b", (0, 3, 0), {"distance": 10}, {}),
    "Break Hard": ("b", (0, 4, 0), {"heading": 0}, {}),
    "Glancing Blow": ("b", (0, 0, -2), {}, None),
}


def test_eh8_there_are_at_least_twelve_cards_and_all_are_tested_and_printed():
    assert {"Second Wind", *MOVES, *SHOTS} == set(CARD) == {card.name for card in RULES.deck}
    assert len(CARD) >= 12


def test_second_wind_adds_an_action_as_an_exception():
    scene = Scene(dice=[1])
    scene.deal("a", "Second Wind")
    scene.activate(sticks=[AHEAD] * 4, PlayActivationCard=first)
    activation = scene.last("activation")
    assert (activation["actions"], activation["exception"]) == (1, "Second Wind")
    assert "exception" not in scene.last("move")
    assert (scene.game.hands["a"], scene.game.deck.discards) == ([], [CARD["Second Wind"]])


@pytest.mark.parametrize(("name", "sticks"), MOVES.items())
def test_a_card_pays_for_part_of_a_move_as_an_exception(name, sticks):
    scene = Scene(dice=[1])
    scene.deal("a", name)
    scene.activate(sticks=sticks, PlayActivationCard=first)
    assert (scene.last("move")["cost"], scene.last("move")["exception"]) == (0, name)
    assert "exception" not in scene.last("activation")


@pytest.mark.parametrize("name", SHOTS)
def test_a_card_changes_the_shots_that_it_suits(name):
    side, change, when, but_not = SHOTS[name]

    def result(hand, hurt=0, **shot):
        scene = Scene(a1=ship(combat=20, guns=[gun(power=3)]), b1=ship(durability=6))
        scene.b1.take(hurt)
        scene.deal(side, *hand)
        attack = scene.shoot(rolls=[5, 6], PlayShotCard=first, **shot)
        return attack["attack"]["total"], attack["defence"]["total"], scene.b1.damage

    assert (
        tuple(a - b for a, b in zip(result([name], **when), result([], **when), strict=True))
        == change
    )
    assert but_not is None or result([name], **but_not) == result([], **but_not)


def test_eh8_a_fourth_card_forces_a_discard():
    scene = Scene()
    scene.deal("a", "Chaff", "Redline", "Weak Spot")
    scene.play(scene.game.draw("a", "E5"), Discard=CARD["Redline"])
    assert len(scene.questions(ask.Discard)[0].options) == 4
    assert (len(scene.game.hands["a"]), scene.last("discard")["card"]) == (3, "Redline")


def test_eh8_the_deck_holds_each_copy_and_is_remade_from_its_discards():
    deck = Deck(Dice(1))
    drawn = [deck.draw() for _ in range(sum(card.copies for card in CARDS))]
    assert [drawn.count(card) for card in CARDS] == [card.copies for card in CARDS]
    deck.discards.append(drawn[0])
    assert deck.draw() is drawn[0]


def test_a_decision_shows_no_card_but_those_in_the_sides_own_hand():
    setup = battle(*RULES.stock.fleets[:2])
    commanders, fight = appoint(setup, 2), Battle(setup, Dice(2))
    shown = 0
    while decision := fight.pending:
        drawn = {
            e["card"]
            for e in fight.log.events
            if e["type"] == "draw" and e["side"] == decision.side
        }
        cards = {thing.name for thing in reachable(decision) if isinstance(thing, Card)}
        played = {card.name for card in getattr(decision, "behind", ())}
        assert played <= {e["card"] for e in fight.log.events if e["type"] == "card"}
        assert cards - played <= drawn
        shown += len(cards)
        fight.answer(commanders[decision.side].answer(decision))
    assert shown
