"""An organiser's pages."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from battles.engine.registry import GAMES
from battles.forms import cleaned, refusals_in
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.display.rounds import next_step, progress_of
from fleet.campaigns.display.waiting import agenda
from fleet.campaigns.fixtures import engine_queue
from fleet.campaigns.formats import settings_of_formats
from fleet.campaigns.models import SETTINGS, Campaign, Entry
from fleet.campaigns.organising import running
from fleet.campaigns.organising.forms import NewCampaignForm, SettingsForm
from fleet.campaigns.rounds import starting
from fleet.campaigns.views import forms
from fleet.campaigns.views.frame import asks_first, link_and_code, run_by, show, sparing_games


def _done(request: SignedInRequest, campaign: Campaign, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("campaigns:organise", campaign.pk)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: SignedInRequest, game: str) -> HttpResponse:
    if not (rules := GAMES.get(game)):
        raise Http404("There is no such game.")
    presettable = ("format", *settings_of_formats())
    asked = {name: request.GET[name] for name in presettable if name in request.GET}
    form = NewCampaignForm(rules, request.POST or None, user=request.user, initial=asked)
    if form.is_valid():
        with refusals_in(form):
            settings = {**form.cleaned_data, "revision": 0}
            campaign = running.create_campaign(user=request.user, game=game, **settings)
            if campaign.format_rules.is_run_from_front_page:
                messages.success(request, "Your campaign is open. Now invite its players.")
                return redirect(campaign)
            return _done(request, campaign, "Your campaign is open. Now invite its players.")
    return render(request, "campaigns/organising/new.html", {"form": form, "rules": rules})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign, data = run_by(request, pk), request.POST.copy()
    now = {
        name: getattr(campaign, name) for name in (*SETTINGS, *settings_of_formats(), "revision")
    }
    form = SettingsForm(
        campaign.rules,
        data or None,
        user=request.user,
        campaign=campaign,
        initial=now | {"factions": "\n".join(campaign.factions)},
        fixed=running.FIXED_BY_PLAY if campaign.has_begun else (),
    )
    if form.is_valid():
        with refusals_in(form):
            running.update_campaign(user=request.user, campaign=campaign, **form.cleaned_data)
            return _done(request, campaign, "The settings are saved.")
        # Having been warned of the other edit, they may now save over it.
        data["revision"] = str(campaign.revision)
    return show(request, campaign, "organising/settings", form=form)


def _progress(campaign: Campaign) -> dict[str, int]:
    queued = engine_queue.queued_in(campaign)
    return {"queued": queued, "fought": campaign.batch - queued}


@login_required
@require_safe
def organise(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = run_by(request, pk)
    progress = progress_of(campaign)
    entries = list(campaign.entries.exclude(status=Entry.Status.GARRISON).select_related("user"))
    return show(
        request,
        campaign,
        "organising/organise",
        agenda=agenda(request.user, campaign),
        entries=entries,
        playing=[entry for entry in entries if entry.status == Entry.Status.ACTIVE],
        refits_granted=any(entry.refit_granted for entry in entries),
        progress=progress,
        is_gathering=progress.players < 2 and not progress.last,
        next_step=next_step(campaign, progress),
        unplayed=engine_queue.unplayed_by_round(campaign),
        overdue=engine_queue.awaiting_engine(campaign, None).count(),
        outlook=campaign.format_rules.outlook(campaign),
        co_organisers=campaign.co_organisers.order_by("username__plain"),
        owns=campaign.is_owned_by(request.user),
        **link_and_code(request, campaign.invite_url),
        **_progress(campaign),
    )


@login_required
@require_safe
def progress(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = run_by(request, pk)
    if not (state := _progress(campaign))["queued"]:
        return HttpResponseClientRefresh()
    return render(request, "campaigns/parts/progress.html", {"campaign": campaign, **state})


@login_required
@require_POST
def pair(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign, wanted = run_by(request, pk), cleaned(forms.RoundForm(request.POST))
    starting.pair_round(user=request.user, campaign=campaign, **wanted)
    if campaign.format_rules.is_run_from_front_page:
        return redirect(campaign)
    messages.success(request, f"{campaign.round_name(wanted['number'])} is paired.")
    return redirect("campaigns:fixtures", campaign.pk)


@login_required
@require_POST
@asks_first
def resolve_all(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = run_by(request, pk)
    wanted = cleaned(forms.ResolveForm(request.POST))
    with sparing_games(request, campaign):
        engine_queue.resolve_all(user=request.user, campaign=campaign, **wanted)
    return redirect("campaigns:organise", campaign.pk)


@login_required
@require_POST
def renew_invite(request: SignedInRequest, pk: str) -> HttpResponse:
    running.renew_invite(user=request.user, campaign=(campaign := run_by(request, pk)))
    return _done(request, campaign, "Here is a new invitation. The old one no longer works.")


@login_required
@require_POST
def add_organiser(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign, named = run_by(request, pk), cleaned(forms.UsernameForm(request.POST))
    running.add_organiser(user=request.user, campaign=campaign, **named)
    return _done(request, campaign, f"{named['username']} is an organiser.")


@login_required
@require_POST
def remove_organiser(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign, named = run_by(request, pk), cleaned(forms.UsernameForm(request.POST))
    running.remove_organiser(user=request.user, campaign=campaign, **named)
    if not campaign.is_run_by(request.user):
        return redirect("campaigns:list")
    return redirect("campaigns:organise", campaign.pk)


@login_required
@require_POST
def grant_refits(request: SignedInRequest, pk: str) -> HttpResponse:
    running.grant_refits(user=request.user, campaign=(campaign := run_by(request, pk)))
    return _done(request, campaign, "Every player may now refit once.")


@login_required
@require_POST
def announce(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = run_by(request, pk)
    said = cleaned(forms.AnnouncementForm(request.POST))
    running.announce(user=request.user, campaign=campaign, **said)
    return redirect("campaigns:news", campaign.pk)


@login_required
@require_POST
@asks_first
def finish(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign, finished = run_by(request, pk), "reopen" not in request.POST
    with sparing_games(request, campaign):
        running.set_finished(user=request.user, campaign=campaign, finished=finished)
    return redirect(campaign)


@login_required
@require_POST
def delete(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = run_by(request, pk)
    running.delete_campaign(user=request.user, campaign=campaign)
    messages.success(request, f"{campaign} is deleted.")
    return redirect("campaigns:list")
