"""A round that is not yet published. It is stored nowhere: its page carries it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import SystemRandom

from django.db import transaction

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.display.rounds import names_in
from fleet.campaigns.formats.paired import draws
from fleet.campaigns.formats.paired.format import pairing_rules
from fleet.campaigns.models import Campaign
from fleet.campaigns.permissions import hold_as_organiser
from fleet.campaigns.rounds.starting import is_next_round
from fleet.campaigns.season.bracket import Pairing


def written(pairings: Sequence[Pairing]) -> str:
    return ".".join(f"{a}-{b or ''}" for a, b in pairings)


def read(text: str) -> list[Pairing]:
    pairs = (pair.partition("-") for pair in text.split("."))
    return [(a, b or None) for a, _, b in pairs]


def _reseated(pairings: Sequence[Pairing], moves: dict[str, str]) -> list[Pairing]:
    return [(moves.get(a, a), b and moves.get(b, b)) for a, b in pairings]


def swapped(pairings: Sequence[Pairing], one: str, other: str) -> list[Pairing]:
    return _reseated(pairings, {one: other, other: one})


def shuffled(pairings: Sequence[Pairing]) -> list[Pairing]:
    players = [player for pair in pairings for player in pair if player]
    drawn = SystemRandom().sample(players, len(players))
    return _reseated(pairings, dict(zip(players, drawn, strict=True)))


@dataclass(frozen=True)
class Seat:
    entry: str
    name: str
    points: int


@dataclass(frozen=True)
class Proposal:
    seats: list[Seat]
    warning: str


def proposals(campaign: Campaign, pairings: Sequence[Pairing]) -> list[Proposal]:
    names, points = names_in(campaign), dict(campaign.standings.values_list("entry", "points"))
    met = set() if campaign.seeds else {frozenset(pair) for pair in draws.earlier(campaign)}
    return [
        Proposal(
            [Seat(entry, names[entry], points[entry]) for entry in pair if entry],
            ("They have met before" if pair[1] else "Not their first")
            if frozenset(pair) in met
            else "",
        )
        for pair in pairings
    ]


@transaction.atomic
def publish(
    *, user: User, campaign: Campaign, pairings: list[Pairing], number: int, scenario: str
) -> None:
    """Start the round with the organiser's own pairings. Publishing it again changes nothing."""
    rules = pairing_rules(campaign := hold_as_organiser(user, campaign), lacks="preview")
    if is_next_round(campaign, number):
        if not rules.fits(campaign, number, pairings):
            raise BadInput("The players have changed since these pairings were drawn.")
        rules.publish(user, campaign, number, scenario, pairings)
