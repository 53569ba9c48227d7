"""Matches to test with, and a way to play them through the API."""

from random import Random

from msgspec.structs import replace

from battles.engine.registry import GAMES
from fleet.play.matches import playing, starting
from fleet.play.matches.models import Match
from fleet.play.matches.people import Person

WOEHAMMER = GAMES["woehammer"]


def invite(host, rules):
    fleet = rules.stock.fleets[0]
    return starting.start(person=Person(host), rules=rules, a=fleet, b=None, opponent="invite")


def between(host, friend, rules=WOEHAMMER, hints=False):
    """In Woehammer, it opens with a bid from each: the host's is number 1, the friend's 2."""
    fleet = rules.stock.fleets[1]
    match = starting.join(person=Person(friend), match=invite(host, rules), fleet=fleet)
    for user in (host, friend) if hints else ():
        playing.set_preferences(person=Person(user), match=match, hints=True)
    return Match.objects.get(pk=match.pk)


def against(user, rules=WOEHAMMER, opponent="computer", **terms):
    a, b = rules.stock.fleets[:2]
    return starting.start(person=Person(user), rules=rules, a=a, b=b, opponent=opponent, **terms)


def duel(user, rules, opponent="computer", ships=1, **options):
    """The smallest match that has every part."""
    a, b = (replace(fleet, ships=fleet.ships[:ships]) for fleet in rules.stock.fleets[:2])
    person = Person(user)
    return starting.start(person=person, rules=rules, a=a, b=b, opponent=opponent, options=options)


class Bot:
    """One user's end of a match, through the API."""

    def __init__(self, client, match_id):
        self.client, self.url = client, f"/api/v1/matches/{match_id}/"

    def get(self, route=""):
        reply = self.client.get(self.url + route)
        assert reply.status_code == 200, reply.content
        return reply.json()

    def post(self, route, **body):
        return self.client.post(f"{self.url}{route}/", body)

    def answer(self, number, answer):
        reply = self.post("answers", number=number, answer=answer)
        assert reply.status_code == 200, reply.content
        return reply.json()

    def play(self, seed=0, until=lambda decision: False):
        """Picks options at random, for as long as it has a decision. Returns the match."""
        pick, match = Random(seed).choice, self.get()
        while (decision := match["decision"]) and not until(decision):
            match = self.answer(decision["number"], pick(decision["options"])["answer"])
        return match
