"""A round that is not yet published. It is stored nowhere: its page carries it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import SystemRandom

from fleet.campaigns.display.rounds import names_in
from fleet.campaigns.models import Campaign
from fleet.campaigns.rounds import draws
from fleet.campaigns.season.pairing import Pairing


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
