"""A match's page, and the forms on it."""

from contextlib import nullcontext

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from battles.presentation import report_context
from fleet.campaigns.models import Campaign
from fleet.campaigns.views.frame import asks_first, sparing_games
from fleet.play.matches import playing, starting
from fleet.play.matches.forms import PreferencesForm
from fleet.play.matches.models import Match, Player
from fleet.play.matches.people import person_of
from fleet.play.matches.replaying import replay
from fleet.play.matches.screen import first_screen


def own_match(request: HttpRequest, pk: str) -> Match:
    return Match.objects.played_by(person_of(request)).with_players().find(pk)


def visible_match(request: HttpRequest, pk: str) -> Match:
    """For its players, whoever holds its link to watch, and whoever can see its campaign."""
    match = Match.objects.with_players().find(pk)
    if match.sides_of(person_of(request)):
        return match
    if match.watch_key and constant_time_compare(request.GET.get("key", ""), match.watch_key):
        return match
    if match.fixture:
        Campaign.objects.find_visible(request, match.fixture.campaign_id)
        return match
    raise Http404("There is no such battle.")


def _player(request: HttpRequest, match: Match) -> Player | None:
    return next((match.sides[side] for side in match.sides_of(person_of(request))), None)


@never_cache
@require_safe
def play(request: HttpRequest, pk: str) -> HttpResponse:
    match = visible_match(request, pk)
    player = _player(request, match)
    context = {
        "match": match,
        "player": player,
        # In a hot seat, the page belongs to both sides.
        "briefed": "".join(match.sides_of(person_of(request))),
        "preferences": player and PreferencesForm(player),
        "invite_link": request.build_absolute_uri(match.invite_url),
        "watch_link": request.build_absolute_uri(match.watch_url),
    }
    if not match.replays:
        return render(request, "play/matches/waiting.html", context)
    view = first_screen(replay(match), person_of(request), request.GET.get("key", ""))
    return render(request, "play/matches/play.html", context | {"view": view})


@never_cache
@require_safe
def wait(request: HttpRequest, pk: str) -> HttpResponse:
    """Polled by the page of a match that has not begun."""
    waiting = visible_match(request, pk).is_waiting
    return HttpResponse(status=204) if waiting else HttpResponseClientRefresh()


@require_safe
def report(request: HttpRequest, pk: str) -> HttpResponse:
    """A user's own copy, or else the same report, replayed."""
    match = visible_match(request, pk)
    if not (match.is_finished and match.replays):
        return redirect(match.watch_url if "key" in request.GET else match)
    player = _player(request, match)
    if player and player.battle:
        return redirect(player.battle)
    context = {"match": match, "player": player, **report_context(replay(match).report())}
    return render(request, "play/matches/report.html", context)


@require_POST
def preferences(request: HttpRequest, pk: str) -> HttpResponse:
    match = own_match(request, pk)
    side = match.sides_of(person_of(request))[0]
    choices = PreferencesForm(match.sides[side], request.POST).changes()
    playing.set_preferences(person=person_of(request), match=match, **choices)
    return redirect(match)


@require_POST
def finish(request: HttpRequest, pk: str) -> HttpResponse:
    match = own_match(request, pk)
    playing.finish_for_me(person=person_of(request), match=match)
    return redirect(match)


@require_POST
def resign(request: HttpRequest, pk: str) -> HttpResponse:
    match = playing.resign(person=person_of(request), match=own_match(request, pk))
    if match.replays and "from_list" not in request.POST:
        return redirect(match)
    messages.success(request, "You have resigned." if match.begun else "The battle is called off.")
    return redirect("battles:list")


@require_POST
def call_off(request: HttpRequest, pk: str) -> HttpResponse:
    match = playing.call_off(person=person_of(request), match=own_match(request, pk))
    if match.begun:
        messages.warning(request, "The battle has begun meanwhile, so it was not called off.")
        return redirect(match)
    messages.success(request, "The battle is called off.")
    return redirect("battles:list")


@require_POST
@asks_first
def accept(request: HttpRequest, pk: str) -> HttpResponse:
    match = own_match(request, pk)
    with sparing_games(request, match.fixture.campaign) if match.fixture else nullcontext():
        return redirect(starting.accept(person=person_of(request), match=match))


@require_POST
def rematch(request: HttpRequest, pk: str) -> HttpResponse:
    return redirect(starting.rematch(person=person_of(request), match=own_match(request, pk)))
