"""The map, which is a sector's front page, and all that is done from it."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from battles.alphabet import plain
from battles.forms import cleaned
from fleet.accounts.models import SignedInRequest, User
from fleet.campaigns.display.waiting import agenda
from fleet.campaigns.feeds import lines_of
from fleet.campaigns.formats.sector import attacks, forms, mapping, players
from fleet.campaigns.formats.sector.display.chart import Chart
from fleet.campaigns.formats.sector.display.reports import dossier_of, orders_of, powers_of
from fleet.campaigns.formats.sector.ending import verdict_of
from fleet.campaigns.formats.sector.state import Sector, sector_of
from fleet.campaigns.models import Campaign, Entry, Fixture, System
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.rounds.undoing import obstacle_to_undoing, undo_round
from fleet.campaigns.views.frame import asks_first, find, run_by, show, sparing_games


def _drawing(request: HttpRequest, sector: Sector) -> dict[str, Any]:
    """The map and its standings, for the `round` in the address or else the latest."""
    if not sector.ids:
        return {"sector": sector}
    asked, latest = request.GET.get("round", ""), sector.war.round
    number = next((n for n in range(latest) if str(n) == asked), latest)
    own = (e.pk for e in sector.players.values() if e.is_active and e.is_held_by(request.user))
    chart = Chart(sector, number, next(own, ""))
    return {"sector": sector, "chart": chart, "powers": powers_of(chart)}


def _lead(sector: Sector) -> dict[str, Any]:
    """The head of the page names whoever leads alone, and wears their livery."""
    if len(sector.leaders) != 1 or len(sector.blocs) == 1:
        return {}
    (bloc,) = sector.leaders
    livery = sector.players[bloc.members[0]].livery
    return {"lead": bloc, "leader": sector.name_of(bloc), "first_livery": livery}


def front_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    sector, user = sector_of(campaign), request.user
    own = next((entry for entry in sector.players.values() if entry.is_held_by(user)), None)
    unsettled = campaign.fixtures.filter(state__in=Fixture.UNSETTLED)
    playing = [entry for entry in sector.players.values() if entry.is_active]
    return show(
        request,
        campaign,
        "formats/sector/front",
        here="overview",
        **_lead(sector),
        **_drawing(request, sector),
        orders=orders_of(sector, own) if own and own.is_active else None,
        verdict=verdict_of(sector) if campaign.finished and sector.war.round else "",
        playing=playing,
        may_undo=lambda: sector.war.round and not obstacle_to_undoing(campaign, sector.war.round),
        teams=sorted({entry.team for entry in playing if entry.team}, key=plain),
        redraw=forms.RedrawForm(initial={"players": len(playing) or 1}),
        agenda=agenda(user, campaign) if isinstance(user, User) else [],
        fixtures=unsettled.select_related("a__user", "b__user", "system")[:8],
        notes=lines_of(campaign).filter(is_news=True)[:6],
    )


@require_safe
@vary_on_headers("HX-Request")
def past_map(request: HttpRequest, pk: str) -> HttpResponse:
    """Answer the slider with the map of one round."""
    campaign = Campaign.objects.find_visible(request, pk)
    if campaign.format != "sector":
        raise Http404("This campaign has no map.")
    if "HX-Request" not in request.headers:
        return front_page(request, campaign)
    return show(request, campaign, "formats/sector/slid", **_drawing(request, sector_of(campaign)))


@require_safe
@never_cache
def rivals_moving(request: HttpRequest, pk: str) -> HttpResponse:
    """The map asks this while the rivals move, and loads again once they have."""
    moving = sector_of(Campaign.objects.find_visible(request, pk)).rivals_to_move
    return HttpResponse(status=204) if moving else HttpResponseClientRefresh()


def _system_page(
    request: HttpRequest, system: System, form: forms.SystemForm | None
) -> HttpResponse:
    campaign = system.campaign
    return show(
        request,
        campaign,
        "formats/sector/dossier" if "HX-Request" in request.headers else "formats/sector/system",
        dossier=dossier_of(sector_of(campaign), system, request.user),
        form=form,
    )


@require_safe
@vary_on_headers("HX-Request")
def system(request: HttpRequest, pk: str) -> HttpResponse:
    system = find(System, request, pk)
    campaign, user = system.campaign, request.user
    is_draft = not (campaign.round_places or campaign.finished)
    may_edit = is_draft and campaign.is_run_by(user)
    form = forms.SystemForm(system, user) if may_edit and isinstance(user, User) else None
    return _system_page(request, system, form)


@login_required
@require_POST
def edit_system(request: SignedInRequest, pk: str) -> HttpResponse:
    system = find(System, request, pk)
    require_organiser(request.user, system.campaign)
    mapping.require_draft(system.campaign)
    form = forms.SystemForm(system, request.user, request.POST)
    edit = partial(mapping.edit_system, user=request.user, system=system)
    if form.attempt(lambda: edit(**form.changes)):
        messages.success(request, f"{form.cleaned_data['name']} is saved.")
        return redirect(system.campaign)
    return _system_page(request, system, form)


@login_required
@require_POST
def attack(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign, wanted = find(System, request, pk).campaign, cleaned(forms.AttackForm(request.POST))
    return redirect(attacks.attack(user=request.user, campaign=campaign, system=pk, **wanted)[0])


@login_required
@require_POST
def redraw(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign, wanted = run_by(request, pk), cleaned(forms.RedrawForm(request.POST))
    mapping.redraw(user=request.user, campaign=campaign, **wanted)
    return redirect(campaign)


@login_required
@require_POST
@asks_first
def undo(request: SignedInRequest, pk: str, place: int) -> HttpResponse:
    """A page names the round by its place in the log, so it cannot undo one that started since."""
    campaign = run_by(request, pk)
    if campaign.round_places[-1:] == [place]:
        with sparing_games(request, campaign):
            undo_round(user=request.user, campaign=campaign, number=len(campaign.round_places))
        messages.success(request, "The round is undone.")
    else:
        messages.warning(request, "That round is no longer the latest, so nothing was undone.")
    return redirect(campaign)


@login_required
@require_POST
def add_rival(request: SignedInRequest, pk: str) -> HttpResponse:
    rival = players.add_rival(user=request.user, campaign=run_by(request, pk))
    messages.success(request, f"{rival} has entered, and the computer will play them.")
    return redirect(rival.campaign)


@login_required
@require_POST
def dismiss_rival(request: SignedInRequest, pk: str) -> HttpResponse:
    players.dismiss_rival(user=request.user, entry=(entry := find(Entry, request, pk)))
    return redirect(entry.campaign)


@login_required
@require_POST
def team(request: SignedInRequest, pk: str) -> HttpResponse:
    entry = find(Entry, request, pk)
    players.join_team(user=request.user, entry=entry, **cleaned(forms.TeamForm(request.POST)))
    return redirect(entry.campaign)
