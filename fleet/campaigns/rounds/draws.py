"""The pairings that a campaign's next round would have. Nothing here writes."""

from collections.abc import Sequence

from battles.engine.core.errors import BadInput
from fleet.campaigns.models import Campaign, Entry, Fixture, Format, Result
from fleet.campaigns.recompute import fold_bracket
from fleet.campaigns.season import pairing
from fleet.campaigns.season.bracket import Bracket
from fleet.campaigns.season.pairing import Pairing


def players(campaign: Campaign) -> list[str]:
    """Those who are playing, in the order in which they entered."""
    return list(campaign.entries.filter(status=Entry.Status.ACTIVE).values_list("pk", flat=True))


def earlier(campaign: Campaign) -> list[Pairing]:
    # Two whose game was called off have not met, and are still owed it.
    played = campaign.fixtures.exclude(status=Fixture.Status.CANCELLED, b__isnull=False)
    return list(played.values_list("a", "b"))


def propose(campaign: Campaign, number: int) -> list[Pairing]:
    if bracket := fold_bracket(campaign):
        return _knockout(bracket, campaign.stage_of(number))
    if len(playing := players(campaign)) < 2:
        raise BadInput("A round needs at least two players.")
    if campaign.format == Format.LEAGUE:
        return pairing.league(playing, earlier(campaign), number)
    return _swiss(campaign, set(playing))


def _knockout(bracket: Bracket, stage: int) -> list[Pairing]:
    if bracket.is_over:
        raise BadInput("The knockout rounds are over.")
    if not bracket.is_ready(stage):
        raise BadInput("Settle every game of this knockout round before the next is drawn.")
    return bracket.pairings(stage)


def _swiss(campaign: Campaign, playing: set[str]) -> list[Pairing]:
    table = campaign.standings.values_list("entry", "points")
    free = campaign.results.filter(status=Result.Status.CONFIRMED, b=None)
    games = campaign.fixtures.exclude(status=Fixture.Status.CANCELLED).exclude(b=None)
    tried = games.exclude(pk__in=free.values("fixture")).values_list("a", "b")
    return pairing.swiss(
        {entry: points for entry, points in table if entry in playing},
        earlier(campaign),
        walkovers=free.filter(kind=Result.Kind.WALKOVER).values_list("a", flat=True),
        untried=playing.difference(*tried),
    )


def fits(campaign: Campaign, number: int, pairings: Sequence[Pairing]) -> bool:
    """Whether these could be that round: every player once, or just what the bracket says."""
    if campaign.seeds:
        return list(pairings) == propose(campaign, number)
    drawn = [entry for pair in pairings for entry in pair if entry is not None]
    byes = sum(b is None for _, b in pairings)
    most_byes = 1 if campaign.format == Format.SWISS else len(drawn) - 2
    return sorted(drawn) == sorted(players(campaign)) and len(drawn) > 1 and byes <= most_byes
