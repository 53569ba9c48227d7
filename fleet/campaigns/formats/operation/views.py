"""The story, which is an operation's front page, and all that is done from it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from battles.engine.core.fleet import OPPONENT
from battles.forms import TextField, cleaned
from fleet.accounts.models import SignedInRequest, User
from fleet.campaigns.display.waiting import agenda
from fleet.campaigns.fixtures import fighting, missions
from fleet.campaigns.fixtures.line_ups import line_ups_of
from fleet.campaigns.formats.operation import chapters, opening, state
from fleet.campaigns.formats.operation.chart import Chart
from fleet.campaigns.formats.operation.models import Operation
from fleet.campaigns.formats.operation.plan.journey import Journey
from fleet.campaigns.models import Campaign, Entry, Fixture
from fleet.campaigns.views.frame import asks_first, find, show, sparing_games
from fleet.collection.fleets.models import Fleet


class StartForm(forms.Form):
    fleet = TextField()
    permadeath = forms.BooleanField(required=False)


class Rival(NamedTuple):
    """One line of the comparison between those who fly side by side."""

    rank: int
    entry: Entry
    journey: Journey
    kills: int


def _rivals(campaign: Campaign, journeys: Mapping[str, Journey]) -> list[Rival]:
    entries = [
        line.entry for line in campaign.standings.select_related("entry__user").defer("trail")
    ]
    ranks = state.ranks(journeys, (entry.pk for entry in entries))
    kills = dict(campaign.pilots.order_by().values_list("entry").annotate(Sum("kills")))
    return [Rival(ranks[e.pk], e, journeys[e.pk], kills.get(e.pk, 0)) for e in entries]


def _orders(entry: Entry, journey: Journey) -> dict[str, Any]:
    """Gather what the page says of the chapter that is to fly."""
    chapter, fixture = journey.chapter, state.fixture_to_fly(entry, journey)
    if not (chapter and fixture):
        return {}
    forces = line_ups_of(fixture)
    return {
        "fixture": fixture,
        "scenario": missions.scenario_of(fixture),
        "own_side": chapter.side,
        "force": forces.get(chapter.side),
        "enemy": forces[OPPONENT[chapter.side]],
    }


def front_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Tell the story of the `player` in the address, or else the reader's or the leader's.

    Someone who may yet enter is shown only how it begins.
    """
    user, journeys = request.user, state.journeys_of(campaign)
    rivals, own = _rivals(campaign, journeys), campaign.entry_of(user)
    players = {rival.entry.pk: rival.entry for rival in rivals}
    for player in players.values():
        player.campaign = campaign
    hero = players.get(request.GET.get("player", own.pk if own else ""))
    if not hero and rivals and not state.would_spoil(user, rivals[0].entry, journeys):
        hero = rivals[0].entry
    journey = journeys[hero.pk if hero else ""]
    context: dict[str, Any] = {}
    if hero:
        context["first_livery"] = hero.livery
        context["spoils"] = state.would_spoil(user, hero, journeys)
        context["leads"] = hero.is_managed_by(user)
        context |= _orders(hero, journey)
    pilots = list(hero.careers.all()) if hero else []
    waiting = agenda(user, campaign) if isinstance(user, User) else []
    return show(
        request,
        campaign,
        "formats/operation/front",
        here="overview",
        own=own,
        organises=campaign.is_run_by(user),
        hero=hero,
        journey=journey,
        chart=Chart(journey.plan, journey),
        rivals=rivals,
        pilots=pilots,
        promoted=[career for career in pilots if career.may_pick],
        agenda=[item for item in waiting if not item.url.endswith("#now")],
        **context,
    )


@login_required
@require_POST
def start(request: SignedInRequest, pk: str) -> HttpResponse:
    operation, user = Operation.objects.find_visible(request, pk), request.user
    wanted, fleets = cleaned(StartForm(request.POST)), Fleet.objects.whole()
    fleet = (fleets.owned_by(user) | fleets.stock()).find(wanted.pop("fleet"))
    return redirect(opening.start_alone(user=user, operation=operation, fleet=fleet, **wanted))


@login_required
@require_POST
@asks_first
def simulate(request: SignedInRequest, pk: str) -> HttpResponse:
    """Commit the whole line-up, under its own doctrine."""
    fixture = find(Fixture, request, pk)
    with sparing_games(request, fixture.campaign):
        fighting.commit(user=request.user, fixture=fixture)
    return redirect(fixture)


@login_required
@require_POST
@asks_first
def give_up(request: SignedInRequest, pk: str) -> HttpResponse:
    fixture = find(Fixture, request, pk)
    with sparing_games(request, fixture.campaign):
        chapters.give_up(user=request.user, fixture=fixture)
    return redirect(state.story_url(state.player_in(fixture)))
