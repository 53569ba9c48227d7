"""The result form: reporting a game, adding to its report, and an organiser's correction."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Side
from battles.forms import refusals_in
from battles.ownership import is_id
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.fixtures.finding import fixtures_between, last_meeting, standing_result
from fleet.campaigns.fixtures.life import GamesUnderWay
from fleet.campaigns.models import Campaign, Entry, Fixture, Result
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.results import matching, reporting, rulings
from fleet.campaigns.results.drafts import Draft
from fleet.campaigns.results.forms import CorrectionForm, ResultForm
from fleet.campaigns.results.sheet import NewTicks
from fleet.campaigns.results.telling import Telling, differences
from fleet.campaigns.views.frame import despite, find, show, sparing_games
from fleet.collection.fleets.models import Ship


def _after(request: SignedInRequest) -> int | None:
    """The meeting after which this game was played, if the address says."""
    text = request.GET.get("after", "")
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None


def _mission(request: SignedInRequest) -> str:
    """The mission of a battle that was not arranged, from the form or else from its address."""
    return request.POST.get("scenario", request.GET.get("scenario", ""))


def _fixture_meant(request: SignedInRequest, campaign: Campaign, a: Entry, b: Entry) -> str | None:
    """The game that the form is about. None is one that has no report and was not arranged."""
    key = request.POST.get("key", "")
    known = matching.result_with_key(campaign, key) if key.isprintable() else None
    if known and known.status != Result.Status.VOID:
        return known.fixture_id
    if is_id(named := request.GET.get("fixture")):
        return named
    unreported = fixtures_between(a, b).filter(state__in=Fixture.UNREPORTED)
    arranged = unreported.values_list("pk", flat=True)
    if (after := _after(request)) is not None:
        return matching.meeting_after(a, b, after) or arranged.first()
    recent = matching.recent_games(a, b)
    if waiting := [game for game in recent if game.is_unconfirmed]:
        return waiting[-1].fixture_id
    return arranged.first() or (recent[-1].fixture_id if recent else None)


def _draft(request: SignedInRequest, campaign: Campaign) -> Draft:
    query = request.GET
    a, b = matching.entries_in(
        campaign, query.get("a", ""), query.get("b", ""), query.get("fixture")
    )
    meant = _fixture_meant(request, campaign, a, b)
    fixture = matching.fixture_for(a, b, meant, "") if meant else None
    return Draft(campaign, {"a": a, "b": b}, fixture, standing_result(fixture) if fixture else None)


def _last_reported(draft: Draft) -> int:
    reported = fixtures_between(*draft.sides.values()).exclude(state__in=Fixture.UNREPORTED)
    return max(reported.values_list("meeting", flat=True), default=0)


def _action(request: SignedInRequest, draft: Draft) -> str:
    """The form's address names its game, so that a later game or report cannot change which."""
    if draft.fixture and (draft.fixture.round or draft.fixture.chapter):
        return _address(request, fixture=draft.fixture.pk)
    if draft.fixture and draft.fixture.meeting:
        return _address(request, after=str(draft.fixture.meeting - 1))
    if draft.fixture or _after(request) is not None:
        return _address(request)
    return _address(request, after=str(last_meeting(*draft.sides.values())))


@contextmanager
def _refusing_once(request: SignedInRequest, draft: Draft, form: ResultForm) -> Iterator[None]:
    """A form that comes back with news is ready to be checked and sent again."""
    at_table = [draft.fixture.pk] if draft.fixture and not draft.is_in_browser else []
    try:
        with sparing_games(request, draft.campaign, but=at_table):
            yield
    except GamesUnderWay as refusal:
        form.enter(despite=despite(request, refusal))
        raise BadInput(refusal.text, "Send it again to go ahead.") from None
    except NewTicks as refusal:
        now = Draft(draft.campaign, draft.sides, draft.fixture, draft.result)
        form.enter(**now.ticked(since=form.cleaned_data["sheet"]), sheet=now.version)
        raise BadInput(refusal.text, "That is now below. Check it, and send it again.") from None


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
            f"{result.reporter or 'Someone'} has reported this battle too: {result}. What they "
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
        scenario=_mission(request),
        after=_after(request),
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
    """The address names two entries `a` and `b`, and their `fixture` or the meeting `after`."""
    campaign, query = Campaign.objects.find_visible(request, pk), request.GET
    reporting.require_reporter(request.user, campaign, query.get("a", ""), query.get("b", ""))
    if request.method != "POST" and is_id(named := query.get("fixture")):
        over = campaign.fixtures.exclude(state__in=Fixture.UNSETTLED)
        if closed := over.filter(pk=named).first():
            return redirect(closed)
    draft = _draft(request, campaign)
    result = draft.result
    context: dict[str, Any] = {"earlier": result}
    if result and campaign.format_rules.has_challenges:
        context["another"] = _address(request, fixture=None, after=str(_last_reported(draft)))
    if request.method != "POST" and result and not result.is_unconfirmed:
        if not campaign.format_rules.has_challenges:
            return redirect(result)
        return show(request, campaign, "results/same_game", **context)
    return _form_page(request, draft, context)


def _form_page(request: SignedInRequest, draft: Draft, context: dict[str, Any]) -> HttpResponse:
    query, campaign, fixture = request.GET, draft.campaign, draft.fixture
    # A fleet's own table mode sends its ticks in the address.
    ticked = {n: text for n, text in query.dict().items() if n.endswith(("-fate", "-kills"))}
    form = ResultForm(
        draft.sides,
        draft.sorties,
        request.POST or None,
        request.FILES or None,
        knockout=bool(fixture and fixture.knockout),
        initial=draft.initial | {n: v for n, v in ticked.items() if v != "0"},
    )
    if form.is_valid():
        with refusals_in(form), _refusing_once(request, draft, form):
            return redirect(_send(request, draft, form))
    context |= {
        "is_unarranged": fixture is None and campaign.format_rules.has_challenges,
        "chosen": _mission(request),
        "action": _action(request, draft),
        "ticked": bool(ticked or draft.ticked()),
        "unused": draft.strays + _unused(request, form, ticked),
    }
    return show(request, campaign, "results/report", form=form, **context)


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
        initial=draft.initial,
    )
    if form.is_valid():
        with refusals_in(form), _refusing_once(request, draft, form):
            reason, telling = form.cleaned_data["reason"], form.telling()
            rulings.correct(user=request.user, result=result, telling=telling, reason=reason)
            return redirect(result)
    context = {"earlier": result, "correcting": True, "ticked": bool(draft.ticked())}
    return show(request, result.campaign, "results/report", form=form, **context)
