"""Reporting a game, its after-action report, and all that can then be done to it."""

from collections.abc import Iterator
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.engine.core.fleet import Side
from battles.forms import cleaned, refusals_in
from battles.ownership import is_id
from battles.presentation import report_context
from fleet.accounts.models import SignedInRequest, User
from fleet.campaigns import results
from fleet.campaigns.display import careers
from fleet.campaigns.entries import open_fixtures
from fleet.campaigns.forms import (
    CorrectionForm,
    ReasonForm,
    ResultForm,
    ticked_at_the_table,
)
from fleet.campaigns.models import Campaign, Entry, Fixture, Result
from fleet.campaigns.permissions import playing_entry, require_organiser
from fleet.campaigns.views.frame import find, show
from fleet.lists.models import Fleet
from fleet.pictures import picture_response


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: SignedInRequest, pk: str) -> HttpResponse:
    """The address names two entries `a` and `b`, and their `fixture` if they have one."""
    campaign, query = Campaign.objects.find_visible(request, pk), request.GET
    a, b, fixture = (query.get(name, "") for name in ("a", "b", "fixture"))
    results.require_reporter(request.user, campaign, a, b)
    fixture_id = fixture if is_id(fixture) else None
    if request.method != "POST" and fixture_id:
        over = campaign.fixtures.exclude(status=Fixture.Status.OPEN).filter(pk=fixture_id)
        if settled := over.first():
            return redirect(settled)
    sides: dict[Side, Entry] = {
        "a": playing_entry(campaign, "a", a),
        "b": playing_entry(campaign, "b", b),
    }
    ticked = ticked_at_the_table(query)
    sorties = results.muster(campaign, *sides.values())
    form = ResultForm(sides, sorties, request.POST or None, request.FILES or None, initial=ticked)
    if form.is_valid():
        with refusals_in(form):
            result, _ = results.report(
                user=request.user,
                campaign=campaign,
                a=a,
                b=b,
                telling=form.telling,
                fixture_id=fixture_id,
                key=form.cleaned_data["key"],
                scenario=query.get("scenario", ""),
            )
            return redirect(result)
    return show(request, campaign, "report", form=form, unfolded=bool(ticked or form.errors))


def _ticks(fleet: Fleet, query: QueryDict) -> Iterator[tuple[str, str]]:
    """Table mode counts places in the fleet; a result form knows ships by their ids."""
    lost, kills = query.get("lost", "").split(","), query.get("kills", "").split(",")
    for place, ship in enumerate(fleet.ships.all()):
        if str(place) in lost:
            yield f"{ship.pk}-fate", "destroyed"
        if place < len(kills) and kills[place].isdecimal():
            yield f"{ship.pk}-kills", kills[place]


@login_required
@require_safe
def report_from_table(request: SignedInRequest, pk: str) -> HttpResponse:
    fleet = Fleet.objects.owned_by(request.user).find(pk)
    ticks = dict(_ticks(fleet, request.GET))
    entered = Entry.objects.filter(
        fleet=fleet, user=request.user, status=Entry.Status.ACTIVE, campaign__finished=False
    )
    games, ladders = [], []
    for entry in entered.select_related("campaign"):
        url = reverse("campaigns:report", args=[entry.campaign_id])
        for fixture in open_fixtures(entry):
            side = fixture.side_of(request.user)
            query = {"a": fixture.a_id, "b": fixture.b_id, "fixture": fixture.pk}
            query |= {f"{side}-{name}": value for name, value in ticks.items()}
            games.append((fixture, f"{url}?{urlencode(query)}"))
        if not entry.campaign.has_rounds:
            others = entry.campaign.entries.filter(status=Entry.Status.ACTIVE).exclude(pk=entry.pk)
            ladders.append((entry, others.select_related("user")))
    if len(games) == 1:
        return redirect(games[0][1])
    context = {"fleet": fleet, "games": games, "ladders": ladders, "ticks": ticks}
    return render(request, "campaigns/from_table.html", context)


@require_safe
def result(request: HttpRequest, pk: str) -> HttpResponse:
    result, user = find(Result, request, pk), request.user
    waiting = result.is_unconfirmed and isinstance(user, User)
    playing = result.fixture.side_of(user) is not None
    insider = Campaign.objects.with_member(user).filter(pk=result.campaign_id).exists()
    trail = result.trail.select_related("actor", "a", "b").order_by("created")
    context = {
        "result": result,
        "debriefs": careers.debrief(result),
        "may_confirm": waiting and isinstance(user, User) and results.may_confirm(user, result),
        "may_dispute": waiting and playing and result.reporter != user,
        "may_withdraw": waiting and result.reporter == user,
        "notes": trail if insider else trail.filter(is_news=True),
    }
    if result.battle:
        report = result.battle.report
        fought = {"a": result.a_id, "b": result.b_id}.get(report.outcome.winner or "")
        context |= {**report_context(report), "overruled": fought != result.winner_id}
        return show(request, result.campaign, "battle", **context)
    return show(request, result.campaign, "result", **context)


@require_safe
def photo(request: HttpRequest, pk: str) -> FileResponse:
    return picture_response(find(Result, request, pk).photo)


@require_safe
def battle_file(request: HttpRequest, pk: str) -> HttpResponse:
    """The report as a file, so that anyone can `verify` that it was fought as it says."""
    if not (battle := find(Result, request, pk).battle):
        raise Http404("This game was not fought by the engine.")
    headers = {"Content-Disposition": f'attachment; filename="report-{pk}.json"'}
    return HttpResponse(battle.report_json, "application/json", headers=headers)


@login_required
@require_POST
def confirm(request: SignedInRequest, pk: str) -> HttpResponse:
    return redirect(results.confirm(user=request.user, result=find(Result, request, pk)))


@login_required
@require_POST
def dispute(request: SignedInRequest, pk: str) -> HttpResponse:
    result = find(Result, request, pk)
    reason = cleaned(ReasonForm(request.POST))["reason"]
    return redirect(results.dispute(user=request.user, result=result, reason=reason))


@login_required
@require_POST
def withdraw(request: SignedInRequest, pk: str) -> HttpResponse:
    result = results.withdraw(user=request.user, result=find(Result, request, pk))
    messages.success(request, "Your report is withdrawn.")
    return redirect(result.fixture if result.fixture.is_open else result.campaign)


@login_required
@require_POST
def void(request: SignedInRequest, pk: str) -> HttpResponse:
    result = find(Result, request, pk)
    require_organiser(request.user, result.campaign)
    reason = cleaned(ReasonForm(request.POST))["reason"]
    return redirect(results.void(user=request.user, result=result, reason=reason))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def correct(request: SignedInRequest, pk: str) -> HttpResponse:
    result = find(Result, request, pk)
    require_organiser(request.user, result.campaign)
    form = CorrectionForm(
        result.fixture.sides,
        result.flown if result.kind == Result.Kind.TABLE else {},
        request.POST or None,
        request.FILES or None,
        initial={"winner": result.winner_id or "draw", "notes": result.notes},
    )
    if form.is_valid():
        with refusals_in(form):
            reason = form.cleaned_data["reason"]
            results.correct(user=request.user, result=result, telling=form.telling, reason=reason)
            return redirect(result)
    return show(request, result.campaign, "report", form=form, result=result, unfolded=True)
