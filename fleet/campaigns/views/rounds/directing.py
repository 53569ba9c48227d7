"""An organiser's hand on a round: its results and its clock."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from battles.forms import cleaned
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.display.rounds import games_of, round_of
from fleet.campaigns.models import Campaign, Fixture
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.results.grid import WINS, set_outcome
from fleet.campaigns.rounds.clock import change_clock
from fleet.campaigns.views.forms import ClockForm, OutcomeForm
from fleet.campaigns.views.frame import asks_first, find, run_by, show, sparing_games


def to_the_round(request: SignedInRequest, campaign: Campaign) -> HttpResponse:
    url = reverse("campaigns:latest_round", args=[campaign.pk])
    return HttpResponse(headers={"HX-Redirect": url}) if _by_htmx(request) else redirect(url)


def _by_htmx(request: SignedInRequest) -> bool:
    return "HX-Request" in request.headers


@login_required
@require_POST
@asks_first
def outcome(request: SignedInRequest, pk: str) -> HttpResponse:
    fixture = find(Fixture, request, pk)
    require_organiser(request.user, campaign := fixture.campaign)
    tapped = cleaned(OutcomeForm(request.POST))["outcome"]
    # A result is how a game at the table is meant to end.
    ends_well = tapped in WINS and fixture.state == Fixture.State.AT_TABLE
    with sparing_games(request, campaign, but=[fixture.pk] if ends_well else []):
        set_outcome(user=request.user, fixture=fixture, outcome=tapped)
    if not _by_htmx(request):
        return redirect(fixture)
    if not (games := games_of(campaign, campaign.fixtures.filter(pk=pk))):
        return to_the_round(request, campaign)
    return show(request, campaign, "rounds/tapped", game=games[0], knockout=fixture.knockout)


@login_required
@require_POST
def clock(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = run_by(request, pk)
    change_clock(user=request.user, campaign=campaign, **cleaned(ClockForm(request.POST)))
    if not _by_htmx(request):
        return to_the_round(request, campaign)
    shown = round_of(campaign, campaign.last_round)
    return show(request, campaign, "rounds/clock", round=shown)
