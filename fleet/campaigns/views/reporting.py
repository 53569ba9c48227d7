"""The result form: reporting a game, adding to its report, and an organiser's correction."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Side
from battles.forms import refusals_in
from battles.ownership import is_id
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.models import Campaign, Entry, Fixture, Result
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.results import matching, reporting
from fleet.campaigns.results.drafts import Draft
from fleet.campaigns.results.forms import CorrectionForm, ResultForm
from fleet.campaigns.results.telling import Telling, differences
from fleet.campaigns.views.frame import find, show
from fleet.collection.fleets.models import Fleet, Ship


def _fixture_meant(request: SignedInRequest, campaign: Campaign, a: Entry, b: Entry) -> str | None:
    """The game that the form is about. None is one that has no report and was not arranged."""
    key = request.POST.get("key", "")
    known = matching.result_with_key(campaign, key) if key.isprintable() else None
    if known and known.status != Result.Status.VOID:
        return known.fixture_id
    if is_id(named := request.GET.get("fixture")):
        return named
    recent = [] if "another" in request.GET else matching.recent_games(a, b)
    if waiting := [game for game in recent if game.is_unconfirmed]:
        return waiting[-1].fixture_id
    if arranged := matching.fixtures_between(a, b).filter(status=Fixture.Status.OPEN).first():
        return arranged.pk
    # One who has spoken of that game was asked when they opened the form, and means another.
    if recent and not (request.method == "POST" and matching.has_spoken(request.user, recent[-1])):
        return recent[-1].fixture_id
    return None


def _draft(request: SignedInRequest, campaign: Campaign) -> Draft:
    query = request.GET
    a, b = matching.entries_in(
        campaign, query.get("a", ""), query.get("b", ""), query.get("fixture")
    )
    meant = _fixture_meant(request, campaign, a, b)
    fixture = matching.fixture_for(campaign, a, b, meant, "") if meant else None
    result = matching.standing_result(fixture) if fixture else None
    return Draft(campaign, {"a": a, "b": b}, fixture, result)


def _address(request: SignedInRequest, **changes: str | None) -> str:
    """This page's address, with some of its query changed or taken out."""
    query = {**request.GET.dict(), **changes}
    kept = {name: value for name, value in query.items() if value is not None}
    return reverse("campaigns:report", kwargs=request.resolver_match.kwargs, query=kept)  # type: ignore[union-attr]


def _require_current(
    request: SignedInRequest, draft: Draft, form: ResultForm, told: Telling
) -> None:
    """No one agrees to, or overwrites, what the other sent while their form was open."""
    result = draft.result
    if not result or not result.is_unconfirmed or result.reporter == request.user:
        return
    if told.revision != result.revision and differences(result, told):
        form.catch_up(draft.standing)
        raise BadInput(
            f"{result.reporter or 'Someone'} has reported this game too: {result}. What they "
            "gave is now below, with what you gave. Check it, and send it again."
        )


def _send(request: SignedInRequest, draft: Draft, form: ResultForm) -> Result:
    user, result = request.user, draft.result
    own: Side | None = next((s for s, e in draft.sides.items() if e.is_held_by(user)), None)
    telling = form.telling(own, answering=bool(own and result and result.is_unconfirmed))
    _require_current(request, draft, form, telling)
    # Going Back to the form of a withdrawn report makes a new report.
    used = matching.result_with_key(draft.campaign, key := form.cleaned_data["key"])
    return reporting.report(
        user=user,
        campaign=draft.campaign,
        a=draft.sides["a"].pk,
        b=draft.sides["b"].pk,
        telling=telling,
        fixture_id=draft.fixture.pk if draft.fixture else None,
        key="" if used and used.status == Result.Status.VOID else key,
        scenario=request.GET.get("scenario", ""),
        another="another" in request.GET,
    )[0]


def _unused(request: SignedInRequest, form: ResultForm, ticked: Mapping[str, str]) -> list[str]:
    """The ships of a fleet's own table mode that were ticked, and do not fly in this game."""
    ids = {
        name.split("-")[-2] for name in ticked if name not in form.fields and ticked[name] != "0"
    }
    ships = Ship.objects.filter(pk__in=filter(is_id, ids), fleet__owner=request.user)
    names = [f"{ship.crew.get('pilot', 'No pilot')} in the {ship.design}" for ship in ships]
    return names + ["A ship that has since left your fleet"] * (len(ids) - len(names))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def report(request: SignedInRequest, pk: str) -> HttpResponse:
    """The address names two entries `a` and `b`, and their `fixture` or that this is `another`."""
    campaign, query = Campaign.objects.find_visible(request, pk), request.GET
    reporting.require_reporter(request.user, campaign, query.get("a", ""), query.get("b", ""))
    if request.method != "POST" and is_id(named := query.get("fixture")):
        over = (Fixture.Status.SETTLED, Fixture.Status.CANCELLED)
        if closed := campaign.fixtures.filter(pk=named, status__in=over).first():
            return redirect(closed)
    draft = _draft(request, campaign)
    result = draft.result
    context: dict[str, Any] = {"earlier": result}
    if result and not campaign.has_rounds:
        context["another"] = _address(request, fixture=None, another="1")
    if request.method != "POST" and result and not result.is_unconfirmed:
        if campaign.has_rounds:
            return redirect(result)
        return show(request, campaign, "same_game", **context)
    return _form_page(request, draft, context)


def _form_page(request: SignedInRequest, draft: Draft, context: dict[str, Any]) -> HttpResponse:
    query, campaign, fixture, result = request.GET, draft.campaign, draft.fixture, draft.result
    # A fleet's own table mode sends its ticks in the address.
    ticked = {n: text for n, text in query.dict().items() if n.endswith(("-fate", "-kills"))}
    form = ResultForm(
        draft.sides,
        draft.sorties,
        request.POST or None,
        request.FILES or None,
        knockout=bool(fixture and fixture.knockout),
        initial=draft.standing | draft.ticked | {n: v for n, v in ticked.items() if v != "0"},
    )
    if form.is_valid():
        with refusals_in(form):
            return redirect(_send(request, draft, form))
    context |= {
        "action": _address(
            request, fixture=fixture.pk if result and fixture else query.get("fixture")
        ),
        "ticked": bool(ticked or draft.ticked),
        "unused": draft.strays + _unused(request, form, ticked),
    }
    return show(request, campaign, "report", form=form, **context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def correct(request: SignedInRequest, pk: str) -> HttpResponse:
    result = find(Result, request, pk)
    require_organiser(request.user, result.campaign)
    draft = Draft(result.campaign, result.fixture.sides, result.fixture, result)
    form = CorrectionForm(
        draft.sides,
        draft.sorties,
        request.POST or None,
        request.FILES or None,
        knockout=result.fixture.knockout,
        initial=draft.standing | draft.ticked,
    )
    if form.is_valid():
        with refusals_in(form):
            reason, telling = form.cleaned_data["reason"], form.telling()
            reporting.correct(user=request.user, result=result, telling=telling, reason=reason)
            return redirect(result)
    context = {"earlier": result, "correcting": True, "ticked": bool(draft.ticked)}
    return show(request, result.campaign, "report", form=form, **context)


def _ticks(fleet: Fleet, query: QueryDict) -> Iterator[tuple[str, str]]:
    """Table mode counts places among its `ships`; a result form knows ships by their ids."""
    lost, kills = query.get("lost", "").split(","), query.get("kills", "").split(",")
    shown = query["ships"].split(",") if "ships" in query else [s.pk for s in fleet.ships.all()]  # type: ignore[union-attr]
    for place, ship in enumerate(shown):
        if str(place) in lost:
            yield f"{ship}-fate", "destroyed"
        if place < len(kills) and kills[place].isdecimal():
            yield f"{ship}-kills", kills[place]


def _unsettled(entry: Entry, ticks: Mapping[str, str]) -> Iterator[tuple[Fixture, str]]:
    """Each of its games that can take a report, with the address of its form."""
    unsettled = Q(status=Fixture.Status.OPEN) | Q(status=Fixture.Status.REPORTED)
    fixtures = entry.campaign.fixtures.filter(unsettled, Q(a=entry) | Q(b=entry))
    for fixture in fixtures.select_related("a__user", "b__user"):
        side = "a" if fixture.a_id == entry.pk else "b"
        own = QueryDict(mutable=True)
        own.update({f"{side}-{name}": value for name, value in ticks.items()})
        yield fixture, f"{fixture.report_url}&{own.urlencode()}"


@login_required
@require_safe
def report_from_table(request: SignedInRequest, pk: str) -> HttpResponse:
    """Asks which game a fleet's ticks are from, unless there is only one that it could be."""
    fleet = Fleet.objects.owned_by(request.user).find(pk)
    ticks = dict(_ticks(fleet, request.GET))
    entered = Entry.objects.filter(
        fleet=fleet, user=request.user, status=Entry.Status.ACTIVE, campaign__finished=False
    ).select_related("campaign")
    games = [game for entry in entered for game in _unsettled(entry, ticks)]
    playing = Entry.objects.filter(status=Entry.Status.ACTIVE).select_related("user")
    ladders = [
        (entry, playing.filter(campaign=entry.campaign).exclude(pk=entry.pk))
        for entry in entered
        if not entry.campaign.has_rounds
    ]
    if len(games) == 1 and not ladders:
        return redirect(games[0][1])
    context = {"fleet": fleet, "games": games, "ladders": ladders, "ticks": ticks}
    return render(request, "campaigns/from_table.html", context)
