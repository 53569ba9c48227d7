"""What a player is sent does not change when only the other side's secrets do."""

import re
from contextlib import contextmanager

import pytest
from django.db import transaction
from django.urls import reverse

from battles.engine.eagles import cards
from battles.engine.eagles.game import Game
from battles.engine.registry import GAMES
from fleet.play.matches import autopilot, playing
from fleet.play.matches.models import Match
from fleet.play.matches.people import Person
from tests.fleet.play.matches.tables import Bot, against, between

EAGLES = GAMES["eagles"]


@contextmanager
def another_world():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def all_that_is_sent(match, browser, bot=None, query=""):
    """Pages, the screen's JSON, the API and hints, less the tokens that are new on every page."""
    routes = ("play", "view", "hint") if bot else ("play", "view")
    sent = [browser.get(reverse(f"matches:{r}", args=[match.pk]) + query).text for r in routes]
    sent += [bot.client.get(bot.url + route).text for route in ("", "hint/")] if bot else []
    assert str(match.seed) not in "".join(sent)
    return [re.sub(r'\b[A-Za-z0-9]{64}\b|name="once" value="\w+"', "", text) for text in sent]


@pytest.mark.parametrize("game", ["galactica", "woehammer"])
def test_a_sealed_answer_shows_nowhere(game, owner, fellow, visit, api):
    match = between(owner, fellow, GAMES[game], hints=True)
    match = playing.set_preferences(person=Person(owner), match=match, spectators=True)
    a, b, browser = Bot(api(owner), match.pk), Bot(api(fellow), match.pk), visit(owner)
    worlds = []
    for choice in (0, 3):
        with another_world():
            while decision := b.get()["decision"]:
                b.answer(decision["number"], decision["options"][choice]["answer"])
            watched = all_that_is_sent(match, visit(), query=f"?key={match.watch_key}")
            worlds.append((all_that_is_sent(match, browser, a), watched))
            secrets = list(match.answers.values_list("value", flat=True))
            worlds[-1] += (secrets,)
    (played, watched, secrets), (played_again, watched_again, other_secrets) = worlds
    assert secrets != other_secrets
    assert (played, watched) == (played_again, watched_again)


class Hoarder:
    """Never plays a card, so that its hand stays a secret."""

    def __init__(self, commander):
        self.commander = commander

    def answer(self, decision):
        kind = EAGLES.controls.questions[type(decision)].kind
        if kind == "penalty":
            return "card"
        return None if kind.endswith("_card") else self.commander.answer(decision)


def test_the_other_hand_shows_nowhere_not_even_in_the_numbers(owner, visit, api, monkeypatch):
    """One computer draws only cards that it is asked about, and the other only some that it
    seldom is. The threats beside each move and the reason for each hint are compared too."""
    named, draw = autopilot.commander_named, Game.draw
    monkeypatch.setattr(autopilot, "commander_named", lambda *terms: Hoarder(named(*terms)))
    match, browser = against(owner, EAGLES, options={"deployment": "standard"}), visit(owner)
    bot, worlds = Bot(api(owner), match.pk), []
    hints = reverse("matches:hint", args=[match.pk])
    for name in ("Second Wind", "Break Hard"):
        [card] = (card for card in cards.CARDS if card.name == name)

        def stacked(game, side, rule, card=card):
            game.deck.cards = [card if side == "b" else cards.CARDS[4]] * len(game.deck.cards)
            return draw(game, side, rule)

        monkeypatch.setattr(Game, "draw", stacked)
        with another_world():
            decision = bot.get()["decision"]
            dangers = []
            for _ in range(30):
                dangers += (decision["preview"] or {}).get("threats", ())
                dangers += (hint["reason"] for hint in browser.get(hints).json()["hints"])
                rash = {"risk_dice": 3}.get(decision["kind"], decision["options"][0]["answer"])
                seen = bot.answer(decision["number"], rash)
                decision, events = seen["decision"], seen["events"]
            assert {type(each) for each in dangers} == {dict, str}
            assert all(dangers)
            sent = all_that_is_sent(match, browser, bot), dangers
            worlds.append((sent, match.answers.count()))
            ended = bot.post("resign").json()["events"]
        draws = [e for e in events if e["type"] == "draw" and e["side"] == "b"]
        assert draws
        assert all(set(event) == {"type", "round", "rule", "side"} for event in draws)
        assert draws[0] | {"card": name} in ended
    (sent, answers), (sent_again, other_answers) = worlds
    assert answers != other_answers
    assert sent == sent_again


def test_a_hot_seat_hides_secrets_until_the_device_is_passed(owner, visit):
    match, browser = against(owner, opponent="hotseat"), visit(owner)
    view, answer = (reverse(f"matches:{name}", args=[match.pk]) for name in ("view", "answer"))

    def bid(side, number):
        body = {"answers": [{"number": number, "answer": 1}]}
        return browser.post(f"{answer}?side={side}", body, "application/json").json()

    assert browser.get(view).json()["curtain"]["side"] == "a"
    assert browser.get(view, {"side": "a"}).json()["decisions"][0]["kind"] == "bid"
    passing = bid("a", 1)
    assert (passing["curtain"]["side"], passing["decisions"], passing["side"]) == ("b", [], None)
    assert browser.get(view, {"side": "b"}).json()["take_back"] is None
    ordering = bid("b", 2)
    assert (ordering["curtain"], ordering["decisions"][0]["kind"]) == (None, "give_order")


def test_a_link_to_watch_can_be_revoked_and_never_lets_anyone_move(owner, stranger, visit):
    match, spectator = against(owner), visit(stranger)
    match = playing.set_preferences(person=Person(owner), match=match, spectators=True)
    view = spectator.get(match.watch_url).context["view"]
    assert (view["decisions"], view["side"]) == ([], None)
    assert spectator.get(view["urls"]["view"]).json() == spectator.get(view["urls"]["view"]).json()
    assert spectator.get(view["urls"]["hint"]).status_code == 404
    assert spectator.post(view["urls"]["answer"], {}, "application/json").status_code == 404
    playing.set_preferences(person=Person(owner), match=match, spectators=False)
    assert spectator.get(match.watch_url).status_code == 404
    assert spectator.get(Match.objects.get().watch_url).status_code == 404
