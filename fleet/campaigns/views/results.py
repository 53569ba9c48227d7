"""A game's after-action report, and all that can be done to it short of changing what it says."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from battles.forms import cleaned
from battles.ownership import Stale
from battles.presentation import report_context
from fleet.accounts.models import SignedInRequest, User
from fleet.campaigns.careers import biographies
from fleet.campaigns.models import Campaign, Note, Result
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.results import agreeing, disputes, rulings
from fleet.campaigns.results.drafts import Draft
from fleet.campaigns.results.forms import RevisionForm
from fleet.campaigns.results.telling import owes_losses
from fleet.campaigns.views.forms import ReasonForm
from fleet.campaigns.views.frame import asks_first, find, show, sparing_games
from fleet.collection.pictures.uploads import picture_response


def _owes_losses(user: User, result: Result) -> bool:
    side = result.fixture.side_of(user)
    answering = side and result.is_unconfirmed and result.reporter != user
    return bool(side and answering and owes_losses(result, side))


def _choices(user: User, result: Result) -> dict[str, bool]:
    """What this user can do about a report that waits."""
    playing = result.fixture.side_of(user) is not None
    return {
        "may_add": playing,
        "owes_losses": _owes_losses(user, result),
        "may_confirm": agreeing.may_confirm(user, result),
        "may_dispute": playing and result.reporter != user,
        "may_withdraw": agreeing.may_withdraw(user, result),
    }


@require_safe
def result(request: HttpRequest, pk: str) -> HttpResponse:
    result, user = find(Result, request, pk), request.user
    insider = Campaign.objects.joined_by(user).filter(pk=result.campaign_id).exists()
    trail = result.trail.select_related("actor", "a", "b").order_by("created")
    context: dict[str, object] = {
        "result": result,
        "debriefs": biographies.debrief(result),
        "notes": trail if insider else trail.filter(is_news=True),
    }
    if result.is_unconfirmed and isinstance(user, User):
        context |= _choices(user, result)
    if insider and result.status == Result.Status.DISPUTED:
        context["objection"] = trail.filter(text__startswith=Note.DISPUTE).last()
    if insider and result.b and result.status != Result.Status.VOID:
        draft = Draft(result.campaign, result.fixture.sides, result.fixture, result)
        context |= {"unreported": draft.unreported, "sheet": draft.version}
    if result.battle:
        report = result.battle.report
        fought = {"a": result.a_id, "b": result.b_id}.get(report.outcome.winner or "")
        context |= {**report_context(report), "overruled": fought != result.winner_id}
        return show(request, result.campaign, "results/battle", **context)
    return show(request, result.campaign, "results/result", **context)


@require_safe
def photo(request: HttpRequest, pk: str) -> FileResponse:
    return picture_response(find(Result, request, pk).photo)


@require_safe
def battle_file(request: HttpRequest, pk: str) -> HttpResponse:
    """The report as a file, so that anyone can `verify` that it was fought as it says."""
    if not (battle := find(Result, request, pk).battle):
        raise Http404("This battle was not simulated.")
    headers = {"Content-Disposition": f'attachment; filename="report-{pk}.json"'}
    return HttpResponse(battle.report_json, "application/json", headers=headers)


@login_required
@require_POST
def confirm(request: SignedInRequest, pk: str) -> HttpResponse:
    result = find(Result, request, pk)
    if _owes_losses(request.user, result):
        messages.warning(request, "Say which of your ships were destroyed, then send the report.")
        return redirect(result.fixture.report_url)
    try:
        disputes.confirm(user=request.user, result=result, **cleaned(RevisionForm(request.POST)))
    except Stale as error:
        messages.warning(request, error.text)
    return redirect(result)


@login_required
@require_POST
def dispute(request: SignedInRequest, pk: str) -> HttpResponse:
    result = find(Result, request, pk)
    reason = cleaned(ReasonForm(request.POST))["reason"]
    return redirect(disputes.dispute(user=request.user, result=result, reason=reason))


@login_required
@require_POST
def withdraw(request: SignedInRequest, pk: str) -> HttpResponse:
    result = disputes.withdraw(user=request.user, result=find(Result, request, pk))
    messages.success(request, "Your report is withdrawn.")
    return redirect(result.fixture if result.fixture.is_unreported else result.campaign)


@login_required
@require_POST
@asks_first
def void(request: SignedInRequest, pk: str) -> HttpResponse:
    result = find(Result, request, pk)
    require_organiser(request.user, result.campaign)
    reason = cleaned(ReasonForm(request.POST))["reason"]
    with sparing_games(request, result.campaign):
        return redirect(rulings.void(user=request.user, result=result, reason=reason))
