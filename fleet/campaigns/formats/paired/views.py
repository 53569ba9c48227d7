"""The preview of a round, undoing one, and the cut."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from battles.forms import cleaned
from battles.ownership import is_id
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.formats.paired import cut as cutting
from fleet.campaigns.formats.paired import draws
from fleet.campaigns.formats.paired import preview as previews
from fleet.campaigns.formats.paired.format import pairing_rules
from fleet.campaigns.models import CUT_SIZES, Campaign, Fixture
from fleet.campaigns.permissions import require_running
from fleet.campaigns.rounds.undoing import undo_round
from fleet.campaigns.season.bracket import Pairing
from fleet.campaigns.views.forms import RoundForm
from fleet.campaigns.views.frame import asks_first, run_by, show, sparing_games
from fleet.campaigns.views.rounds.directing import to_the_round


class CutForm(forms.Form):
    size = forms.TypedChoiceField(choices=[(size, size) for size in CUT_SIZES], coerce=int)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign, data = run_by(request, pk), request.POST or request.GET
    require_running(campaign)
    rules = pairing_rules(campaign, lacks="preview")
    number, pairings = campaign.last_round + 1, previews.read(data.get("pairings", ""))
    if data.get("number", str(number)) != str(number):
        # A second tap on Publish, or a page from before the latest round was paired or undone.
        return to_the_round(request, campaign)
    if not rules.fits(campaign, number, pairings):
        if data.get("pairings"):
            messages.warning(request, "The players have changed, so the round is paired afresh.")
        pairings = rules.propose(campaign, number)
    elif "publish" in request.POST:
        wanted = cleaned(RoundForm(request.POST))
        previews.publish(user=request.user, campaign=campaign, pairings=pairings, **wanted)
        messages.success(request, f"{campaign.round_name(number)}: the pairings are published.")
        return to_the_round(request, campaign)
    elif not campaign.seeds:
        pairings = _rearranged(request, pairings)
    return show(
        request,
        campaign,
        "formats/paired/preview",
        number=number,
        name=campaign.round_name(number),
        pairings=previews.written(pairings),
        proposals=previews.proposals(campaign, pairings),
        moved=request.POST.getlist("swap"),
        chosen=data.get("scenario"),
        unsettled=campaign.fixtures.filter(state__in=Fixture.UNSETTLED).count(),
    )


def _rearranged(request: SignedInRequest, pairings: list[Pairing]) -> list[Pairing]:
    if "shuffle" in request.POST:
        return previews.shuffled(pairings)
    drawn = {player for pair in pairings for player in pair}
    match [player for player in request.POST.getlist("swap") if player in drawn]:
        case [one, other]:
            return previews.swapped(pairings, one, other)
    return pairings


@login_required
@require_POST
@asks_first
def undo(request: SignedInRequest, pk: str, number: int) -> HttpResponse:
    """Leads to the same pairings as a preview, so that the undoing can be undone."""
    campaign = run_by(request, pk)
    if (game := _named_game(request, campaign)) is None:
        messages.warning(request, "That round has already been undone.")
        return to_the_round(request, campaign)
    with sparing_games(request, campaign):
        pairings = undo_round(user=request.user, campaign=campaign, number=number)
    messages.success(request, f"{campaign.round_name(number)}: the pairings are withdrawn.")
    if not campaign.seeds and len(draws.players(campaign)) < 2:
        return to_the_round(request, campaign)
    query = {"pairings": previews.written(pairings), "scenario": game.scenario}
    return redirect(reverse("campaigns:preview", args=[pk], query=query))


def _named_game(request: SignedInRequest, campaign: Campaign) -> Fixture | None:
    """A page names one of its games, so that it cannot undo a round that was paired again."""
    pk = request.POST.get("game", "")
    return campaign.fixtures.filter(pk=pk).first() if is_id(pk) else None


@login_required
@require_POST
def cut(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = run_by(request, pk)
    cutting.cut(user=request.user, campaign=campaign, **cleaned(CutForm(request.POST)))
    return to_the_round(request, campaign)


@login_required
@require_POST
def undo_cut(request: SignedInRequest, pk: str) -> HttpResponse:
    cutting.undo_cut(user=request.user, campaign=(campaign := run_by(request, pk)))
    return to_the_round(request, campaign)
