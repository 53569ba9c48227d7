"""A fixture's page, and the ways to arrange or settle it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import asdict

from battles.engine.core.fleet import OPPONENT, Side
from battles.forms import cleaned, refusals_in
from fleet.accounts.models import SignedInRequest, User
from fleet.campaigns.fixtures import arranging, fighting, missions
from fleet.campaigns.fixtures.line_ups import Forces, line_ups_of
from fleet.campaigns.models import Campaign, Fixture, Result
from fleet.campaigns.models.livery import livery_of
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.views.forms import ChallengeForm, CommitForm, DeadlineForm
from fleet.campaigns.views.frame import asks_first, find, show, sparing_games


def _commit_form(request: HttpRequest, fixture: Fixture, side: Side, both: Forces) -> CommitForm:
    """It is filled in with this side's own commitment, which no other page reads."""
    force = fighting.force_of(fixture, side, both[side])
    initial = {"ships": [flyer.key for flyer in force.flyers], **asdict(force.fleet.doctrine)}
    sent = request.POST if request.method == "POST" else None
    return CommitForm(both[side].flyers, sent, initial=initial)


def _sides(fixture: Fixture, both: Forces) -> list[dict[str, object]]:
    rules = fixture.campaign.rules
    return [
        {
            "entry": entry,
            "line_up": (force := both.get(side)),
            "livery": livery_of(force.fleet, rules) if force else entry.livery,
            "committed": side in fixture.commitments,
        }
        for side, entry in fixture.sides.items()
    ]


def _main_way(fixture: Fixture, may_fly: bool, is_awaited: bool) -> str:
    """Choose the way to play that the page leads with. Most battles are played at a table."""
    if fixture.state == Fixture.State.IN_BROWSER:
        return "browser"
    if may_fly and fixture.state == Fixture.State.OPEN:
        if fixture.against_computer or hasattr(fixture, "match"):
            return "browser"
        if is_awaited:
            return "simulation"
    return "table"


def _page(
    request: HttpRequest, fixture: Fixture, both: Forces, form: CommitForm | None
) -> HttpResponse:
    user, side = request.user, fixture.side_of(request.user)
    was_fought, fleetless = fixture.was_fought_by_engine, len(both) < 2
    is_free = fixture.state in (Fixture.State.OPEN, Fixture.State.AT_TABLE)
    can_run = is_free and not (was_fought or fleetless)
    may_fly = can_run and side is not None
    is_awaited = side is not None and OPPONENT[side] in fixture.commitments
    return show(
        request,
        fixture.campaign,
        "fixtures/fixture",
        fixture=fixture,
        scenario=missions.scenario_of(fixture),
        sides=_sides(fixture, both),
        form=form,
        was_fought=was_fought,
        can_run=can_run,
        may_fly=may_fly,
        main_way=_main_way(fixture, may_fly, is_awaited),
        playing=side is not None,
        own_side=side,
        committed=side in fixture.commitments,
        answering=is_awaited or fixture.against_computer,
        may_call_off=isinstance(user, User) and arranging.may_call_off(user, fixture),
        voided=fixture.results.filter(status=Result.Status.VOID),
    )


@require_safe
def fixture(request: HttpRequest, pk: str) -> HttpResponse:
    fixture = find(Fixture, request, pk)
    if result := fixture.results.exclude(status=Result.Status.VOID).first():
        return redirect(result.get_absolute_url() + fixture.campaign.key_query)
    both, side = line_ups_of(fixture), fixture.side_of(request.user)
    may_commit = fixture.is_unreported and len(both) == 2
    form = _commit_form(request, fixture, side, both) if side and may_commit else None
    return _page(request, fixture, both, form)


@login_required
@require_POST
@asks_first
def commit(request: SignedInRequest, pk: str) -> HttpResponse:
    fixture = find(Fixture, request, pk)
    side = fighting.require_side(request.user, fixture)
    both = line_ups_of(fixture)
    if not fixture.is_unreported or len(both) < 2:
        return redirect(fixture)
    if (form := _commit_form(request, fixture, side, both)).is_valid():
        with sparing_games(request, fixture.campaign), refusals_in(form):
            ships, user = form.cleaned_data["ships"], request.user
            if not fighting.commit(user=user, fixture=fixture, doctrine=form.doctrine, ships=ships):
                messages.success(request, "Committed. No one else can see your choices.")
            return redirect(fixture)
    return _page(request, fixture, both, form)


@login_required
@require_POST
def challenge(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    wanted = cleaned(ChallengeForm(request.POST))
    if "played" in request.POST and (own := campaign.entry_of(request.user)):
        game = {"a": own.pk, "b": wanted["opponent"], "scenario": wanted["scenario"]}
        return redirect(reverse("campaigns:report", args=[pk], query=game))
    return redirect(arranging.challenge(user=request.user, campaign=campaign, **wanted)[0])


@login_required
@require_POST
@asks_first
def resolve(request: SignedInRequest, pk: str) -> HttpResponse:
    fixture = find(Fixture, request, pk)
    with sparing_games(request, fixture.campaign):
        return redirect(fighting.resolve(user=request.user, fixture=fixture))


@login_required
@require_POST
@asks_first
def call_off(request: SignedInRequest, pk: str) -> HttpResponse:
    fixture = find(Fixture, request, pk)
    with sparing_games(request, fixture.campaign):
        arranging.call_off(user=request.user, fixture=fixture)
    return redirect(
        "campaigns:detail" if fixture.system_id else "campaigns:fixtures", fixture.campaign_id
    )


@login_required
@require_POST
def move_deadline(request: SignedInRequest, pk: str) -> HttpResponse:
    fixture = find(Fixture, request, pk)
    require_organiser(request.user, fixture.campaign)
    wanted = cleaned(DeadlineForm(request.POST))
    arranging.move_deadline(user=request.user, fixture=fixture, **wanted)
    return redirect(fixture)
