"""Wins against the odds, read from the ratings that the standings keep."""

from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from fleet.campaigns.models import Campaign, Result
from fleet.campaigns.season.glicko import Rating

UPSET = 150
"""How far below the loser the winner was rated."""
GAMES_TO_BE_FAVOURITE = 2


def games_of(campaign: Campaign) -> QuerySet[Result]:
    """The games that count, newest first."""
    games = campaign.results.filter(status=Result.Status.CONFIRMED, b__isnull=False)
    return games.defer("sorties", "notes").order_by("-place")


def upsets(campaign: Campaign, games: Sequence[Result]) -> Iterator[tuple[Result, int]]:
    """Each upset in the latest of `games_of`, with the gap in rating before it."""
    players = {entry for game in games for entry in (game.a_id, game.b_id)}
    trails = dict(campaign.standings.filter(entry__in=players).values_list("entry", "trail"))
    for game in games:
        if game.a_id not in trails or game.b_id not in trails:
            continue
        a, b = trails[game.a_id], trails[game.b_id]
        # Each trail ends with this game, unless it goes back too far for one of them.
        if not (a and b and a[-1][0] == b[-1][0]):
            continue
        a.pop(), b.pop()
        winner, loser = (a, b) if game.winner_id == game.a_id else (b, a)
        if game.winner_id and len(loser) >= GAMES_TO_BE_FAVOURITE:
            gap = loser[-1][1] - (winner[-1][1] if winner else round(Rating().value))
            if gap >= UPSET:
                yield game, gap
