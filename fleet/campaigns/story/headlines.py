"""What mattered in the latest games. Nothing is stored, so a void takes its headlines with it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Q
from django.utils.text import get_text_list

from fleet.campaigns.models import Campaign, Entry, Result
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
    games = games_of(campaign).select_related("a__user", "b__user", "fixture__system")
    found = list(_stories(campaign, list(games[:LATEST_GAMES])))
    return sorted(found, key=_importance)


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
    pilots = campaign.pilots.filter(Q(fell_in__in=by_id) | Q(ace_in__in=by_id))
    fates = defaultdict[tuple[str, str, Entry], list[str]](list)
    for career in pilots.select_related("entry"):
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
