"""What mattered in the latest games. Nothing is stored, so a void takes its headlines with it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Q
from django.utils.text import get_text_list

from fleet.campaigns.display.names import named_entries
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
    columns = ("campaign", "a", "b", "winner", "place", "created")
    games = games_of(campaign).select_related("fixture__system")
    latest = games.only(*columns, "fixture__round", "fixture__a", "fixture__system")[:LATEST_GAMES]
    return sorted(_stories(campaign, list(latest)), key=_importance)


def _importance(headline: Headline) -> tuple[int, int, int]:
    game = headline.result
    return -(game.fixture.round or 0), KINDS.index(headline.kind), -(game.place or 0)


def _stories(campaign: Campaign, games: Sequence[Result]) -> Iterator[Headline]:
    taken, killed, ace, upset = KINDS
    by_id = {game.pk: game for game in games}
    players = named_entries(entry for game in games for entry in (game.a_id, game.b_id))

    def enemy(game: Result, entry: str | None) -> Entry:
        return players[game.b_id if game.a_id == entry else game.a_id]

    for game in games:
        if game.took_system and (system := game.fixture.system):
            holder = "its garrison" if players[game.b_id].is_garrison else players[game.b_id]
            yield Headline(taken, f"{players[game.a_id]} took {system.name} from {holder}.", game)
    fates = defaultdict[tuple[str, str, str], list[str]](list)
    pilots = campaign.pilots.filter(Q(fell_in__in=by_id) | Q(ace_in__in=by_id))
    for name, entry, fell_in, ace_in in pilots.values_list("name", "entry", "fell_in", "ace_in"):
        fates[killed, fell_in, entry].append(name)
        fates[ace, ace_in, entry].append(name)
    for (kind, result, entry), names in fates.items():
        if result in by_id:
            game = by_id[result]
            deed = "fell" if kind == killed else f"reached {ACE_KILLS} kills"
            who = f"{get_text_list(names, 'and')} of {players[entry].name}"
            yield Headline(kind, f"{who} {deed} against {enemy(game, entry)}.", game)
    for game, gap in upsets(campaign, games):
        winner, loser = players[game.winner_id], enemy(game, game.winner_id)
        yield Headline(upset, f"{winner} beat {loser}, who was rated {gap} higher.", game)
