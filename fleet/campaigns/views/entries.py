"""Joining, squadrons, careers, and the review of homebrew."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import NO_FACTION, Design, Faction, Ship
from battles.filters import Filter, page_of
from battles.forms import cleaned
from fleet.accounts.models import SignedInRequest, User
from fleet.campaigns.careers import biographies
from fleet.campaigns.display import standings
from fleet.campaigns.display.surcharges import surcharge_context
from fleet.campaigns.display.tiles import led
from fleet.campaigns.entries import invitations, joining
from fleet.campaigns.entries.admission import Admission, Candidate
from fleet.campaigns.entries.army_lists.approving import list_behind
from fleet.campaigns.entries.guests import fleets_for_guests, may_strike_off
from fleet.campaigns.entries.namesakes import guests_named_like
from fleet.campaigns.models import Campaign, Entry, Pin, Result
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.recompute import squadron_of, standing_of
from fleet.campaigns.season.homebrew import homebrew_designs, homebrew_faction, homebrew_talents
from fleet.campaigns.views.forms import ReasonForm, SurchargeForm
from fleet.campaigns.views.frame import asks_first, find, link_and_code, show, sparing_games
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import copy_fleet
from fleet.play.lab.services import find_check, start_check

OFFERED = 40


def _candidates(
    fleets: list[Fleet], campaign: Campaign, entry: Entry | None = None
) -> list[Candidate]:
    """Judge each fleet, and put those that can enter first."""
    judged = map(Admission(campaign, entry).judge, fleets)
    return sorted(judged, key=lambda each: bool(each.obstacles))


def _choice(
    request: HttpRequest, fleets: QuerySet[Fleet], campaign: Campaign, entry: Entry | None = None
) -> dict[str, object]:
    """A page of the fleets that match the search."""
    search, fleets = Filter(request.GET), fleets.filter(game=campaign.game)
    page = page_of(request, search.narrow(fleets), OFFERED)
    return {
        "fleets": _candidates(list(page), campaign, entry),
        "page": page,
        "search": search if fleets.count() > OFFERED else None,
    }


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, pk: str) -> HttpResponse:
    campaign, user, invite = Campaign.objects.find(pk), request.user, request.GET.get("invite", "")
    if not joining.is_invited(user, campaign, invite):
        raise Http404("This invitation is not valid. Ask an organiser for a new one.")
    context: dict[str, object] = {"campaign": campaign, "livery": led([campaign])[0].livery}
    if not isinstance(user, User):
        return render(request, "campaigns/entries/join.html", context)
    if entry := campaign.entry_of(user):
        if entry.status == Entry.Status.REMOVED and not campaign.is_run_by(user):
            raise PermissionDenied("An organiser removed you, and only they can bring you back.")
        return redirect(entry)
    if request.method == "POST":
        try:
            entry = _enter(user, campaign, request.POST, invite)
        except BadInput as error:
            context["problems"] = error.sentences
        else:
            invitations.forget(request)
            messages.success(request, f"You have entered {campaign} with {entry.name}.")
            return redirect(campaign if entry.is_active else entry)
    invitations.remember(request, campaign, invite)
    context["namesakes"] = guests_named_like(user, campaign)
    stock = list(Fleet.objects.whole().stock().filter(game=campaign.game))
    context |= _choice(request, Fleet.objects.whole().owned_by(user), campaign)
    context["stock"] = [each for each in _candidates(stock, campaign) if not each.obstacles]
    return render(request, "campaigns/entries/join.html", context)


@transaction.atomic
def _enter(user: User, campaign: Campaign, sent: QueryDict, invite: str) -> Entry:
    """Someone with no fleet yet takes a copy of a stock one in the same click."""
    fleet = Fleet.objects.whole().visible_to(user).find(sent.get("fleet"))
    if fleet.owner_id is None:
        fleet = copy_fleet(user=user, fleet=fleet)
    return joining.enter(
        user=user, campaign=campaign, fleet=fleet, invite=invite, namesake="namesake" in sent
    )[0]


@require_safe
def entry(request: HttpRequest, pk: str) -> HttpResponse:
    entry = find(Entry, request, pk)
    campaign, squadron = entry.campaign, squadron_of(entry)
    waiting, mine = entry.pins.filter(place=None).first(), entry.is_held_by(request.user)
    organises, manages = campaign.is_run_by(request.user), entry.is_managed_by(request.user)
    if entry.status == Entry.Status.WAITING and not (mine or organises):
        raise Http404("There is no such entry.")
    claiming = link_and_code(request, entry.claim_url) if organises and entry.is_guest else {}
    met = standings.rivalries(campaign, [entry.pk])
    rivals = campaign.entries.filter(pk__in=[rival for _, rival in met]).select_related("user")
    theirs = Q(fixture__a=entry) | Q(fixture__b=entry)
    games = campaign.results.filter(theirs).exclude(status=Result.Status.VOID)
    is_playing = entry.is_active and not campaign.finished
    may_rule = organises and squadron and is_playing and not entry.computer
    return show(
        request,
        campaign,
        "entries/entry",
        entry=entry,
        mine=mine,
        squadron=squadron,
        waiting=waiting,
        standing=standing_of(entry),
        bays=biographies.bays(entry, squadron) if squadron else [],
        may_strike_off=organises and may_strike_off(entry),
        approved=entry.pins.exclude(place=None).order_by("place").last() if organises else None,
        spends=manages and squadron and campaign.careers and is_playing,
        may_refit=manages and joining.may_refit(entry, squadron),
        rivals=[(rival, met[entry.pk, rival.pk]) for rival in rivals],
        page=page_of(request, games.select_related("a__user", "b__user", "fixture__b__user"), 20),
        ruling=SurchargeForm(
            initial={"percent": entry.surcharge if entry.surcharge_ruled else None}
        )
        if may_rule
        else None,
        **(surcharge_context(squadron) if squadron else {}),
        **claiming,
    )


@require_safe
def ship_cards(request: HttpRequest, pk: str) -> HttpResponse:
    """The pinned designs with today's crews: what to put on the table."""
    entry = find(Entry, request, pk)
    if not (squadron := squadron_of(entry)):
        raise Http404("This entry has no fleet yet.")
    flyers, faction = squadron.ready, squadron.pinned.fleet.faction
    if "card" in request.GET:
        return _one_card(request, entry.campaign, [flyer.ship for flyer in flyers], faction)
    return show(request, entry.campaign, "parts/ship_cards", flyers=flyers, faction=faction)


def _one_card(
    request: HttpRequest, campaign: Campaign, ships: list[Ship], faction: Faction
) -> HttpResponse:
    """A card is some 300 KB, so a page of them fetches each as it comes on to the screen."""
    numbered = {str(number): ship for number, ship in enumerate(ships, 1)}
    if not (ship := numbered.get(request.GET["card"])):
        raise Http404("There is no such card.")
    context = {"rules": campaign.rules, "ship": ship, "flag": faction, "picture": None}
    return render(request, "collection/army_lists/card.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def refit(request: SignedInRequest, pk: str) -> HttpResponse:
    entry, user = find(Entry, request, pk), request.user
    if not entry.is_managed_by(user):
        raise PermissionDenied("Only the player who holds this entry can refit it.")
    offered = fleets_for_guests(user) if entry.is_guest else Fleet.objects.owned_by(user)
    problems: tuple[str, ...] = ()
    if request.method == "POST":
        try:
            fleet = offered.find(request.POST.get("fleet"))
            joining.refit(user=user, entry=entry, fleet=fleet)
            return redirect(entry)
        except BadInput as error:
            problems = error.sentences
    choice = _choice(request, offered.whole(), entry.campaign, entry)
    return show(request, entry.campaign, "entries/refit", entry=entry, problems=problems, **choice)


@login_required
@require_POST
@asks_first
def drop(request: SignedInRequest, pk: str) -> HttpResponse:
    entry = find(Entry, request, pk)
    with sparing_games(request, entry.campaign):
        joining.drop(user=request.user, entry=entry)
    return redirect("campaigns:list" if entry.status == Entry.Status.WAITING else entry)


@login_required
@require_POST
def rejoin(request: SignedInRequest, pk: str) -> HttpResponse:
    joining.rejoin(user=request.user, entry=(entry := find(Entry, request, pk)))
    return redirect(entry)


@require_safe
def career(request: HttpRequest, pk: str, pilot: str) -> HttpResponse:
    entry = find(Entry, request, pk)
    squadron = squadron_of(entry)
    if squadron is None or pilot not in squadron.record.careers:
        raise Http404("There is no such pilot.")
    member, chapters = biographies.biography(entry, squadron, pilot)
    mine = entry.is_managed_by(request.user)
    return show(
        request, entry.campaign, "careers/career", member=member, chapters=chapters, mine=mine
    )


@login_required
@require_POST
def pick_talent(request: SignedInRequest, pk: str, pilot: str) -> HttpResponse:
    entry, talent = find(Entry, request, pk), request.POST.get("talent", "")
    joining.pick_talent(user=request.user, entry=entry, pilot=pilot, talent=talent)
    return redirect("campaigns:career", entry.pk, pilot)


def _under_review(request: SignedInRequest, pk: str) -> tuple[Pin, list[Design]]:
    pin = find(Pin, request, pk)
    require_organiser(request.user, pin.campaign)
    return pin, homebrew_designs(pin.campaign.rules, pin.pinned.fleet)


@login_required
@require_safe
def review(request: SignedInRequest, pk: str) -> HttpResponse:
    pin, designs = _under_review(request, pk)
    if "card" in request.GET:
        return _one_card(request, pin.campaign, [Ship(design=d) for d in designs], NO_FACTION)
    rules, user = pin.campaign.rules, request.user
    studies = [find_check(user=user, rules=rules, design=design) for design in designs]
    faction = homebrew_faction(rules, pin.pinned.fleet)
    return show(
        request,
        pin.campaign,
        "entries/review",
        pin=pin,
        designs=[(Ship(design=d), study) for d, study in zip(designs, studies, strict=True)],
        edition=list_behind(pin),
        no_faction=NO_FACTION,
        talents=[rules.traits[own] for own in homebrew_talents(pin.pinned.fleet)],
        faction=faction,
        traits=[rules.traits[key] for key in faction.traits] if faction else [],
        unchecked=any(study is None or not (study.running or study.done) for study in studies),
    )


@login_required
@require_POST
def check(request: SignedInRequest, pk: str) -> HttpResponse:
    pin, designs = _under_review(request, pk)
    try:
        for design in designs:
            start_check(user=request.user, rules=pin.campaign.rules, design=design)
    except BadInput as error:
        messages.warning(request, error.text)
    return redirect("campaigns:review", pin.pk)


@login_required
@require_POST
def approve(request: SignedInRequest, pk: str) -> HttpResponse:
    joining.approve(user=request.user, pin=(pin := find(Pin, request, pk)))
    messages.success(request, f"{pin} is approved.")
    return redirect("campaigns:organise", pin.campaign_id)


@login_required
@require_POST
def reject(request: SignedInRequest, pk: str) -> HttpResponse:
    pin = find(Pin, request, pk)
    require_organiser(request.user, pin.campaign)
    joining.reject(user=request.user, pin=pin, **cleaned(ReasonForm(request.POST)))
    messages.success(request, f"{pin} is turned down. {pin.entry} can offer another fleet.")
    return redirect("campaigns:organise", pin.campaign_id)
