"""What everyone in the hall reads: a round, the projector and the printed sheets."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from fleet.campaigns.display import rounds, standings
from fleet.campaigns.models import Campaign, Note
from fleet.campaigns.rounds.undoing import obstacle_to_undoing
from fleet.campaigns.views.frame import show

UNCHANGED = 204


def _round(campaign: Campaign, number: int) -> rounds.Round:
    if number > campaign.last_round or not (found := rounds.round_of(campaign, number)):
        raise Http404("There is no such round.")
    return found


@require_safe
def latest_round(request: HttpRequest, pk: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    if not campaign.format_rules.has_rounds:
        return redirect(reverse("campaigns:fixtures", args=[pk]) + campaign.key_query)
    return _round_page(request, campaign, None)


@require_safe
def one_round(request: HttpRequest, pk: str, number: int) -> HttpResponse:
    return _round_page(request, Campaign.objects.find_visible(request, pk), number)


@never_cache
def _round_page(request: HttpRequest, campaign: Campaign, number: int | None) -> HttpResponse:
    """The page asks again with the stamp that it has `seen`, and gets only what may differ."""
    stamp = campaign.stamp()
    if request.GET.get("seen") == stamp:
        return HttpResponse(status=UNCHANGED)
    progress, polled = rounds.progress_of(campaign), "seen" in request.GET
    if number is None or (polled and number > progress.last):
        shown = rounds.round_of(campaign, progress.last)
    else:
        shown = _round(campaign, number)
    draw = _draw(campaign, shown)
    if polled and request.GET.get("draw") != draw:
        latest = reverse("campaigns:latest_round", args=[campaign.pk]) + campaign.key_query
        return HttpResponse(headers={"HX-Redirect": latest})
    tapping = not campaign.finished and campaign.is_run_by(request.user)
    return show(
        request,
        campaign,
        "rounds/round_changes" if polled else "rounds/round",
        here="round",
        tapping=tapping,
        round=shown,
        rounds=[(n, campaign.round_name(n)) for n in range(1, progress.last + 1)],
        progress=progress,
        obstacle_to_undoing=lambda: obstacle_to_undoing(campaign, progress.last),
        drawing=rounds.drawing_of(campaign),
        stamp=stamp,
        draw=draw,
    )


def _draw(campaign: Campaign, shown: rounds.Round | None) -> str:
    """Differs once the page needs other rows than it has."""
    first = (*shown.games, *shown.byes)[0].id if shown else ""
    return f"{first}-{len(campaign.seeds)}-{campaign.finished:d}"


@require_safe
@never_cache
def projector(request: HttpRequest, pk: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    stamp = campaign.stamp()
    if request.GET.get("seen") == stamp:
        return HttpResponse(status=UNCHANGED)
    shown = rounds.round_of(campaign, campaign.last_round)
    announcements = campaign.notes.filter(text=Note.ANNOUNCEMENT, is_news=True)
    return show(
        request,
        campaign,
        "rounds/screen" if "seen" in request.GET else "rounds/projector",
        round=shown,
        rows=standings.table_rows(campaign),
        drawing=rounds.drawing_of(campaign),
        announcement=announcements.first(),
        stamp=stamp,
    )


@require_safe
def pairings(request: HttpRequest, pk: str, number: int) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    return show(request, campaign, "rounds/pairings", round=_round(campaign, number))


@require_safe
def slips(request: HttpRequest, pk: str, number: int) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    return show(request, campaign, "rounds/slips", round=_round(campaign, number))


@require_safe
def final_standings(request: HttpRequest, pk: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    return show(
        request,
        campaign,
        "rounds/standings",
        rows=standings.table_rows(campaign),
        drawing=rounds.drawing_of(campaign),
    )
