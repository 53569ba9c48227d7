"""An organiser's hand on a round: its preview, its results, its clock, its undoing and the cut."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from battles.engine.core.errors import BadInput
from battles.forms import cleaned
from battles.ownership import is_id
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.display import preview as previews
from fleet.campaigns.display.rounds import games_of, round_of
from fleet.campaigns.fixtures import arranging
from fleet.campaigns.forms import RoundForm
from fleet.campaigns.models import Campaign, Fixture
from fleet.campaigns.permissions import require_organiser, require_running
from fleet.campaigns.results.grid import set_outcome
from fleet.campaigns.rounds import draws, forms, undoing
from fleet.campaigns.rounds.clock import change_clock
from fleet.campaigns.season.pairing import Pairing
from fleet.campaigns.views.frame import find, run_by, show


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def preview(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign, data = run_by(request, pk), request.POST or request.GET
    require_running(campaign)
    if not campaign.has_rounds:
        raise BadInput("A ladder has no rounds: its players challenge each other.")
    if campaign.is_sector:
        return redirect(campaign)
    number, pairings = arranging.last_round(campaign) + 1, previews.read(data.get("pairings", ""))
    if data.get("number", str(number)) != str(number):
        # A second tap on Publish, or a page from before the latest round was paired or undone.
        return _to_the_round(request, campaign)
    if not draws.fits(campaign, number, pairings):
        if data.get("pairings"):
            messages.warning(request, "The players have changed, so the round is paired afresh.")
        pairings = draws.propose(campaign, number)
    elif "publish" in request.POST:
        wanted = cleaned(RoundForm(request.POST))
        arranging.pair_round(user=request.user, campaign=campaign, pairings=pairings, **wanted)
        messages.success(request, f"{campaign.round_name(number)}: the pairings are published.")
        return _to_the_round(request, campaign)
    elif not campaign.seeds:
        pairings = _rearranged(request, pairings)
    return show(
        request,
        campaign,
        "event/preview",
        number=number,
        name=campaign.round_name(number),
        pairings=previews.written(pairings),
        proposals=previews.proposals(campaign, pairings),
        moved=request.POST.getlist("swap"),
        chosen=data.get("scenario", ""),
        unsettled=campaign.fixtures.filter(status__in=Fixture.UNSETTLED).count(),
    )


def _rearranged(request: SignedInRequest, pairings: list[Pairing]) -> list[Pairing]:
    if "shuffle" in request.POST:
        return previews.shuffled(pairings)
    drawn = {player for pair in pairings for player in pair}
    match [player for player in request.POST.getlist("swap") if player in drawn]:
        case [one, other]:
            return previews.swapped(pairings, one, other)
    return pairings


def _to_the_round(request: SignedInRequest, campaign: Campaign) -> HttpResponse:
    url = reverse("campaigns:latest_round", args=[campaign.pk])
    return HttpResponse(headers={"HX-Redirect": url}) if _by_htmx(request) else redirect(url)


def _by_htmx(request: SignedInRequest) -> bool:
    return "HX-Request" in request.headers


@login_required
@require_POST
def undo(request: SignedInRequest, pk: str, number: int) -> HttpResponse:
    """Leads to the same pairings as a preview, so that the undoing can be undone."""
    campaign = run_by(request, pk)
    if (game := _named_game(request, campaign)) is None:
        messages.warning(request, "That round has already been undone.")
        return _to_the_round(request, campaign)
    if "anyway" not in request.POST and (begun := undoing.games_under_way(campaign, number)):
        name = campaign.round_name(number)
        return show(request, campaign, "event/undo", name=name, game=game, begun=begun)
    pairings = undoing.undo_round(user=request.user, campaign=campaign, number=number)
    messages.success(request, f"{campaign.round_name(number)}: the pairings are withdrawn.")
    if not campaign.seeds and len(draws.players(campaign)) < 2:
        return _to_the_round(request, campaign)
    query = {"pairings": previews.written(pairings), "scenario": game.scenario}
    return redirect(reverse("campaigns:preview", args=[pk], query=query))


def _named_game(request: SignedInRequest, campaign: Campaign) -> Fixture | None:
    """A page names one of its games, so that it cannot undo a round that was paired again."""
    pk = request.POST.get("game", "")
    return campaign.fixtures.filter(pk=pk).first() if is_id(pk) else None


@login_required
@require_POST
def outcome(request: SignedInRequest, pk: str) -> HttpResponse:
    fixture = find(Fixture, request, pk)
    require_organiser(request.user, campaign := fixture.campaign)
    set_outcome(user=request.user, fixture=fixture, **cleaned(forms.OutcomeForm(request.POST)))
    if not _by_htmx(request):
        return redirect(fixture)
    (game,) = games_of(campaign, campaign.fixtures.filter(pk=pk))
    return show(request, campaign, "event/tapped", game=game, knockout=fixture.knockout)


@login_required
@require_POST
def clock(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = run_by(request, pk)
    change_clock(user=request.user, campaign=campaign, **cleaned(forms.ClockForm(request.POST)))
    if not _by_htmx(request):
        return _to_the_round(request, campaign)
    shown = round_of(campaign, arranging.last_round(campaign))
    return show(request, campaign, "event/clock", round=shown)


@login_required
@require_POST
def cut(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = run_by(request, pk)
    undoing.cut(user=request.user, campaign=campaign, **cleaned(forms.CutForm(request.POST)))
    return _to_the_round(request, campaign)


@login_required
@require_POST
def undo_cut(request: SignedInRequest, pk: str) -> HttpResponse:
    undoing.undo_cut(user=request.user, campaign=(campaign := run_by(request, pk)))
    return _to_the_round(request, campaign)
