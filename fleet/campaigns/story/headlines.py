"""What mattered in the latest games. Nothing is stored, so a void takes its headlines with it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.text import get_text_list

from battles.prepared import prepared
from fleet.campaigns.models import Campaign, Career, Entry, Result
from fleet.campaigns.season.careers import ACE_KILLS
from fleet.campaigns.story.upsets import games_of, upsets

LATEST_GAMES = 12
KINDS = ("System taken", "Killed in action", "New ace", "Upset")
"""Within one round, the weightiest first."""


@dataclass(frozen=True)
class Headline:
    kind: str
    text: str
    result: Result


def headlines(campaign: Campaign) -> list[Headline]:
    """The latest round leads."""
    return sorted(_stories(campaign, _latest_games(campaign)), key=_importance)


@prepared
def _latest_games(campaign: Campaign) -> QuerySet[Result]:
    games = games_of(campaign).select_related("a__user", "b__user", "fixture__system")
    return games[:LATEST_GAMES]


@prepared
def _made_or_lost(campaign: Campaign, results: list[str]) -> QuerySet[Career]:
    pilots = campaign.pilots.filter(Q(fell_in__in=results) | Q(ace_in__in=results))
    return pilots.select_related("entry")


def _importance(headline: Headline) -> tuple[int, int, int]:
    game = headline.result
    return -(game.fixture.round or 0), KINDS.index(headline.kind), -(game.place or 0)


def _stories(campaign: Campaign, games: Sequence[Result]) -> Iterator[Headline]:
    taken, killed, ace, upset = KINDS
    by_id = {game.pk: game for game in games}
    for game in games:
        if game.took_system and (system := game.fixture.system):
            holder = "its garrison" if game.b and game.b.is_garrison else game.b
            yield Headline(taken, f"{game.a} took {system.name} from {holder}.", game)
    fates = defaultdict[tuple[str, str, Entry], list[str]](list)
    for career in _made_or_lost(campaign, list(by_id)):
        fates[killed, career.fell_in, career.entry].append(career.name)
        fates[ace, career.ace_in, career.entry].append(career.name)
    for (kind, result, entry), names in fates.items():
        if result in by_id:
            game = by_id[result]
            deed = "fell" if kind == killed else f"reached {ACE_KILLS} kills"
            who = f"{get_text_list(names, 'and')} of {entry.name}"
            yield Headline(kind, f"{who} {deed} against {_enemy(game, entry.pk)}.", game)
    for game, gap in upsets(campaign, games):
        winner, loser = (game.a, game.b) if game.winner_id == game.a_id else (game.b, game.a)
        yield Headline(upset, f"{winner} beat {loser}, who was rated {gap} higher.", game)


def _enemy(game: Result, entry: str) -> Entry | None:
    return game.b if game.a_id == entry else game.a
