"""The pages on which anyone follows a season."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_safe

from battles.filters import page_of
from fleet.accounts.models import SignedInRequest, User
from fleet.campaigns.display import standings
from fleet.campaigns.display.names import name_sides, with_names
from fleet.campaigns.display.rounds import drawing_of
from fleet.campaigns.display.tiles import led
from fleet.campaigns.display.waiting import agenda_in
from fleet.campaigns.feeds import lines_of
from fleet.campaigns.models import Campaign, Career, Fixture, Result
from fleet.campaigns.models.livery import spare_livery
from fleet.campaigns.story.upsets import games_of
from fleet.campaigns.views.frame import show

ROWS = 50
"""A page of results, pilots or news has this many."""
FEW, LATEST = 5, 3
"""A panel of the front page has `FEW` lines, and that of results has `LATEST`."""


@require_safe
def campaigns(request: HttpRequest) -> HttpResponse:
    own = Campaign.objects.with_member(request.user).order_by("finished", "-created")
    public = Campaign.objects.public().exclude(pk__in=own.values("pk"))
    page = page_of(request, public)
    context = {"own": led(own), "page": page, "public": led(page)}
    return render(request, "campaigns/list.html", context)


def _unsettled(campaign: Campaign, most: int | None = None) -> list[Fixture]:
    fixtures = campaign.fixtures.filter(state__in=Fixture.UNSETTLED).select_related("system")
    return name_sides(list(fixtures[:most]))


def _latest(campaign: Campaign, most: int) -> list[Result]:
    return name_sides(list(games_of(campaign).select_related("fixture")[:most]))


@require_safe
def detail(request: HttpRequest, pk: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    return campaign.format_rules.front_page(request, campaign)


def overview(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """The usual front page, which leads with the standings.

    Panels that are the same for every reader are cached by `version`, so their data loads lazily.
    """
    user, rows, drawing = request.user, standings.table_rows(campaign), drawing_of(campaign)
    lead = standings.lead_of(campaign, rows, bool(drawing and drawing.champion))
    own, organises = campaign.entry_of(user), campaign.is_run_by(user)
    may_challenge = campaign.format_rules.has_challenges and not campaign.finished
    return show(
        request,
        campaign,
        "overview",
        version=(campaign.pk, campaign.stamp(), campaign.key_query),
        rows=rows,
        lead=lead,
        first_livery=lead.row.livery if lead else spare_livery(campaign.pk),
        drawing=drawing,
        own=own,
        organises=organises,
        challenges=may_challenge and own and own.is_active,
        agenda=agenda_in(campaign, user, own, organises) if isinstance(user, User) else [],
        fixture_states=_fixture_states(campaign),
        **_cached_panels(campaign, rows),
    )


def _fixture_states(campaign: Campaign) -> list[tuple[str, bool]]:
    """Give what a tick or the clock can change in the fixtures to play, without leaving a note."""
    unsettled, now = campaign.fixtures.filter(state__in=Fixture.UNSETTLED), timezone.now()
    rows = unsettled.values_list("state", "deadline")[:FEW]
    return [(state, deadline is not None and deadline <= now) for state, deadline in rows]


def _cached_panels(campaign: Campaign, rows: list[standings.Row]) -> dict[str, object]:
    def pilots(**which: object) -> list[Career]:
        return list(with_names(campaign.pilots.filter(**which), "entry")[:FEW])

    panels: dict[str, Callable[[], object]] = {
        "chart": lambda: standings.rating_chart(campaign, rows[: standings.CHARTED]),
        "grid": lambda: standings.head_to_head(campaign, rows),
        "fixtures": lambda: _unsettled(campaign, FEW),
        "latest": lambda: _latest(campaign, LATEST),
        "aces": lambda: pilots(kills__gt=0),
        "fallen": lambda: pilots(status="dead"),
        "notes": lambda: list(lines_of(campaign).filter(is_news=True)[:FEW]),
    }
    return {name: SimpleLazyObject(load) for name, load in panels.items()}


@require_safe
def fixtures(request: HttpRequest, pk: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    results = campaign.results.select_related("a__user", "b__user", "fixture__b__user")
    results = results.filter(status__in=(Result.Status.CONFIRMED, Result.Status.VOID))
    page = page_of(request, results.defer("sorties", "notes"), ROWS)
    every = campaign.fixtures.select_related("a__user", "b__user").order_by("-created")
    return show(
        request,
        campaign,
        "fixtures/fixtures",
        fixtures=_unsettled(campaign),
        byes=every.filter(round=campaign.last_round, b=None, state=Fixture.State.SETTLED),
        called_off=every.filter(state=Fixture.State.CANCELLED)[:ROWS],
        page=page,
    )


@require_safe
def honours(request: HttpRequest, pk: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    pilots = campaign.pilots.select_related("entry__user")
    aces = pilots.filter(kills__gt=0)[:20]
    page = page_of(request, pilots.filter(status="dead"), ROWS)
    return show(request, campaign, "careers/honours", aces=aces, page=page)


@require_safe
def news(request: HttpRequest, pk: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    page = page_of(request, lines_of(campaign).filter(is_news=True), ROWS)
    return show(request, campaign, "news", page=page, latest=_latest(campaign, 2 * FEW))


@login_required
@require_safe
def trail(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    if not Campaign.objects.joined_by(request.user).filter(pk=pk).exists():
        raise PermissionDenied("Only a campaign’s players and organisers can read its audit trail.")
    page = page_of(request, lines_of(campaign), ROWS)
    return show(request, campaign, "news", page=page, audit=True)
