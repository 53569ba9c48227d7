"""Undoing a round."""

from django.db import transaction
from django.http import Http404

from battles.engine.core.errors import BadInput
from battles.models import Battle
from fleet.accounts.models import User
from fleet.campaigns.fixtures import life
from fleet.campaigns.models import Campaign, Fixture, Result
from fleet.campaigns.permissions import hold_as_organiser, note, require_running
from fleet.campaigns.recompute import recompute
from fleet.campaigns.season.bracket import Pairing
from fleet.collection.pictures.uploads import discard


def obstacle_to_undoing(campaign: Campaign, number: int) -> str:
    if campaign.seeds and number <= campaign.cut_after:
        return "The cut was made after this round. Undo the cut first."
    told = campaign.results.filter(fixture__round=number).exclude(status=Result.Status.VOID)
    played = told.exclude(kind=Result.Kind.BYE).exclude(a__computer=True, b__computer=True)
    if result := played.exclude(fixture__closed_by=Fixture.Closer.DEPARTURE).first():
        return f"{campaign.round_name(number)} has a result: {result}. Reopen that battle first."
    return ""


@transaction.atomic
def undo_round(*, user: User, campaign: Campaign, number: int) -> list[Pairing]:
    """Unpair the latest round, and give the pairings that it had.

    Its bye goes with it, as do the computer's battles with itself, and any walkover that came of
    someone's leaving.
    """
    campaign = hold_as_organiser(user, campaign)
    if not 1 <= number <= (last := campaign.last_round):
        raise Http404("There is no such round.")
    require_running(campaign)
    if number != last:
        raise BadInput(f"Only the latest round can be undone, which is round {last}.")
    if obstacle := obstacle_to_undoing(campaign, number):
        raise BadInput(obstacle)
    drawn = campaign.fixtures.filter(round=number)
    told = campaign.results.filter(fixture__round=number)
    pairings: list[Pairing] = list(drawn.values_list("a", "b"))
    battles = list(told.exclude(battle=None).values_list("battle", flat=True))
    for result in told.exclude(photo=""):
        discard(result.photo)
    # The audit trail outlives the round.
    campaign.notes.filter(result__in=told).update(result=None, is_news=False)
    life.erase(drawn)
    Battle.objects.filter(pk__in=battles).delete()
    campaign.clocks.filter(round=number).delete()
    note(campaign, user, f"{{actor}} undid {campaign.round_phrase(number)}.", news=True)
    campaign.format_rules.forget_round(campaign, number)
    recompute(campaign, [])
    return pairings
