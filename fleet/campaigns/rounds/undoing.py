"""Undoing a round, and making or undoing the cut."""

from django.db import transaction
from django.http import Http404

from battles.engine.core.errors import BadInput
from battles.models import Battle
from fleet.accounts.models import User
from fleet.campaigns.fixtures.arranging import fixtures_of, last_round
from fleet.campaigns.formats.sector.rounds import forget_round
from fleet.campaigns.models import CUT_SIZES, Campaign, Entry, Fixture, Result, Scoresheet
from fleet.campaigns.permissions import hold_as_organiser, note, require_running
from fleet.campaigns.recompute import recompute
from fleet.campaigns.season.pairing import Pairing
from fleet.collection.pictures.uploads import discard


def games_under_way(campaign: Campaign, number: int) -> list[Fixture]:
    """Those of that round that have ticks in table mode, or a match in the browser."""
    unplayed = fixtures_of(campaign, number).filter(status=Fixture.Status.OPEN)
    ticked = set(Scoresheet.objects.filter(fixture__in=unplayed).values_list("fixture", flat=True))
    return [f for f in unplayed.select_related("match") if f.pk in ticked or f.in_browser]


@transaction.atomic
def undo_round(*, user: User, campaign: Campaign, number: int) -> list[Pairing]:
    """Unpair the latest round, and give the pairings that it had.

    Its bye goes with it, as does any walkover that came of someone's leaving.
    """
    campaign = hold_as_organiser(user, campaign)
    if not 1 <= number <= (last := last_round(campaign)):
        raise Http404("There is no such round.")
    require_running(campaign)
    if number != last:
        raise BadInput(f"Only the latest round can be undone, which is round {last}.")
    if campaign.seeds and number <= campaign.cut_after:
        raise BadInput("The cut was made after this round. Undo the cut first.")
    drawn, told = (
        campaign.fixtures.filter(round=number),
        campaign.results.filter(fixture__round=number),
    )
    live = told.exclude(status=Result.Status.VOID).exclude(kind=Result.Kind.BYE)
    if result := live.exclude(fixture__closed_by=Fixture.Closer.DEPARTURE).first():
        raise BadInput(f"Round {number} has a result: {result}. Reopen that game first.")
    pairings: list[Pairing] = list(drawn.values_list("a", "b"))
    battles = list(told.exclude(battle=None).values_list("battle", flat=True))
    for result in told.exclude(photo=""):
        discard(result.photo)
    # The audit trail outlives the round.
    campaign.notes.filter(result__in=told).update(result=None, is_news=False)
    drawn.delete()
    Battle.objects.filter(pk__in=battles).delete()
    campaign.clocks.filter(round=number).delete()
    note(campaign, user, f"{{actor}} undid round {number}.", news=True)
    if campaign.is_sector:
        forget_round(campaign, number)
    recompute(campaign, [])
    return pairings


@transaction.atomic
def cut(*, user: User, campaign: Campaign, size: int) -> bool:
    """Whether it is new. The best who are still playing are seeded as the table stands."""
    campaign = hold_as_organiser(user, campaign)
    if not campaign.has_rounds:
        raise BadInput("A ladder has no rounds, so it has no cut.")
    if campaign.is_sector:
        raise BadInput("A sector is won on its map, so it has no cut.")
    if size not in CUT_SIZES:
        raise BadInput("a cut is of 2, 4, 8 or 16.", field="size")
    if len(campaign.seeds) == size:
        return False
    require_running(campaign)
    if campaign.seeds:
        raise BadInput(f"There is already a cut to the top {len(campaign.seeds)}. Undo it first.")
    if game := campaign.fixtures.filter(status__in=Fixture.UNSETTLED).first():
        raise BadInput(f"Settle every game before the cut: {game} is not settled.")
    playing = campaign.standings.filter(entry__status=Entry.Status.ACTIVE)
    seeds = list(playing.values_list("entry", flat=True)[:size])
    if len(seeds) < size:
        raise BadInput(f"a top {size} needs {size} players, not {len(seeds)}.", field="size")
    # The seeds rest on these walkovers, so they stand whoever leaves or returns later.
    campaign.fixtures.filter(closed_by=Fixture.Closer.DEPARTURE).update(closed_by="")
    _seed(campaign, seeds, last_round(campaign))
    note(campaign, user, f"{{actor}} cut to the top {size}.", news=True)
    return True


@transaction.atomic
def undo_cut(*, user: User, campaign: Campaign) -> None:
    campaign = hold_as_organiser(user, campaign)
    if not campaign.seeds:
        return
    require_running(campaign)
    if last_round(campaign) > campaign.cut_after:
        raise BadInput("A knockout round is drawn. Undo it first.")
    _seed(campaign, [], 0)
    note(campaign, user, "{actor} undid the cut.", news=True)


def _seed(campaign: Campaign, seeds: list[str], after: int) -> None:
    campaign.seeds, campaign.cut_after = seeds, after
    campaign.save(update_fields=["seeds", "cut_after"])
    recompute(campaign, [])
