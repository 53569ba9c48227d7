"""A club's campaigns and its shelf."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.engine.registry import GAMES
from battles.forms import refusals_in
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.display.tiles import led
from fleet.campaigns.models import Campaign
from fleet.campaigns.organising.forms import NewCampaignForm
from fleet.campaigns.views import frame as campaign_frame
from fleet.clubs.pages import forms
from fleet.clubs.pages.frame import own_club, run_by, show
from fleet.clubs.seasons import opening, shelf
from fleet.collection.shelves import kind_named


@login_required
@require_safe
def campaigns(request: SignedInRequest, pk: str) -> HttpResponse:
    club, run = own_club(request, pk), Campaign.objects.run_by(request.user)
    seen = Campaign.objects.with_member(request.user).filter(club=club)
    return show(
        request,
        club,
        "campaigns",
        tiles=led(seen.order_by("finished", "-created")),
        run=set(run.filter(club=club).values_list("pk", flat=True)),
        movable=run.filter(club=None),
        shelf=shelf.shown_on(club),
        missions=shelf.missions_on(club),
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_campaign(request: SignedInRequest, pk: str, game: str) -> HttpResponse:
    club = run_by(request, pk)
    if not (rules := GAMES.get(game)):
        raise Http404("There is no such game.")
    form = NewCampaignForm(rules, request.POST or None, user=request.user)
    if form.is_valid():
        with refusals_in(form):
            settings = {**form.cleaned_data, "revision": 0}
            campaign = opening.open_campaign(user=request.user, club=club, game=game, **settings)
            messages.success(request, f"It is open, and every member of {club} can enter.")
            return redirect(campaign)
    return render(request, "campaigns/organising/new.html", {"form": form, "rules": rules})


@login_required
@require_POST
def move_in(request: SignedInRequest, pk: str) -> HttpResponse:
    club = run_by(request, pk)
    campaign = Campaign.objects.run_by(request.user).find(request.POST.get("campaign"))
    opening.move_in(user=request.user, club=club, campaign=campaign)
    messages.success(request, f"{campaign} is now in the club.")
    return redirect("clubs:campaigns", pk)


@login_required
@require_POST
def move_out(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    opening.move_out(user=request.user, campaign=campaign)
    messages.success(request, f"{campaign} is no longer in a club.")
    if campaign.is_run_by(request.user) or not campaign.club_id:
        return redirect(campaign)
    return redirect("clubs:campaigns", campaign.club_id)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def next_season(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = campaign_frame.run_by(request, pk)
    form = forms.SeasonForm(request.POST or None, initial={"name": opening.name_after(campaign)})
    if form.is_valid():
        with refusals_in(form):
            season = opening.next_season(user=request.user, campaign=campaign, **form.cleaned_data)
            messages.success(request, "The new season is open, and its players are invited.")
            return redirect(season)
    return render(request, "clubs/next_season.html", {"campaign": campaign, "form": form})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def shelve(request: SignedInRequest, pk: str) -> HttpResponse:
    club = run_by(request, pk)
    form = forms.ShelfForm(request.user, request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            shelf.shelve(user=request.user, club=club, edition=form.chosen)
            return redirect("clubs:campaigns", pk)
    return show(request, club, "shelve", form=form)


@login_required
@require_POST
def unshelve(request: SignedInRequest, pk: str, edition_id: str) -> HttpResponse:
    shelf.unshelve(user=request.user, club=run_by(request, pk), edition_id=edition_id)
    return redirect("clubs:campaigns", pk)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def shelve_mission(request: SignedInRequest, pk: str) -> HttpResponse:
    club = run_by(request, pk)
    form = forms.MissionShelfForm(request.user, request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            shelf.shelve_mission(user=request.user, club=club, thing=form.chosen)
            return redirect("clubs:campaigns", pk)
    return show(request, club, "shelve_mission", form=form)


@login_required
@require_POST
def unshelve_mission(request: SignedInRequest, pk: str, kind: str, thing_id: str) -> HttpResponse:
    club = run_by(request, pk)
    shelf.unshelve_mission(user=request.user, club=club, kind=kind_named(kind), pk=thing_id)
    return redirect("clubs:campaigns", pk)
