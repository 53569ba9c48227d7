"""Who did best at what, over a whole season."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from django.db.models import Sum

from fleet.campaigns.display.standings import title_of_first
from fleet.campaigns.models import Campaign, Result, Standing
from fleet.campaigns.recompute import standings_of
from fleet.campaigns.story.upsets import games_of, upsets

MOST_SHARERS = 3
"""A distinction that more would share is none."""
PLACES = 3


class Honour(NamedTuple):
    title: str
    who: str
    why: str


class Place(NamedTuple):
    rank: int
    title: str
    line: Standing


def podium_of(campaign: Campaign) -> list[Place]:
    """The top of the standings. In some formats, several can share a place."""
    titles = (title_of_first(campaign), "Second", "Third")
    podium = []
    for row, line in enumerate(standings_of(campaign), 1):
        is_champion = line.rank == 1 and campaign.finished
        if line.has_played and line.rank <= PLACES and (row <= PLACES or is_champion):
            podium.append(Place(line.rank, titles[line.rank - 1], line))
    return podium


def honours_of(campaign: Campaign) -> list[Honour]:
    games = list(games_of(campaign).defer("told", "scores"))
    if not games:
        return []
    of_the_format = map(Honour._make, campaign.format_rules.honours(campaign))
    return [*of_the_format, *_of_pilots(campaign), *_of_players(campaign, games)]


def _of_pilots(campaign: Campaign) -> Iterator[Honour]:
    pilots = campaign.pilots.select_related("entry")
    for title, column, unit in (
        ("Ace of aces", "kills", "Kills"),
        ("Old hand", "experience", "Experience"),
    ):
        best = pilots.order_by(f"-{column}", "name__plain")[: MOST_SHARERS + 1]
        figures = {str(career.pk): getattr(career, column) for career in best}
        names = {str(career.pk): f"{career.name} of {career.entry.name}" for career in best}
        yield from _best(title, figures, names, unit)


def _of_players(campaign: Campaign, games: Sequence[Result]) -> Iterator[Honour]:
    entries = campaign.entries.select_related("user")
    names = {entry.pk: str(entry) for entry in entries if not entry.is_garrison}
    kills = campaign.pilots.order_by().values_list("entry").annotate(Sum("kills"))
    yield from _best("Deadliest fleet", dict(kills), names, "Its pilots’ kills")
    yield from _best("Longest streak", _streaks(games), names, "Wins in a row", least=2)
    slain = sorted(upsets(campaign, games), key=lambda upset: upset[1])
    gaps = {str(game.winner_id): gap for game, gap in slain}
    yield from _best("Giant killer", gaps, names, "Gap in rating overcome")


def _streaks(games: Sequence[Result]) -> Counter[str]:
    running, longest = Counter[str](), Counter[str]()
    for game in games:
        for entry in (game.a_id, str(game.b_id)):
            running[entry] = running[entry] + 1 if entry == game.winner_id else 0
            longest[entry] = max(longest[entry], running[entry])
    return longest


def _best(
    title: str, figures: Mapping[str, int], names: Mapping[str, str], unit: str, least: int = 1
) -> Iterator[Honour]:
    most = max((figures.get(key, 0) for key in names), default=0)
    sharers = [name for key, name in names.items() if figures.get(key) == most]
    if most >= least and len(sharers) <= MOST_SHARERS:
        yield Honour(title, ", ".join(sharers), f"{unit}: {most}")
