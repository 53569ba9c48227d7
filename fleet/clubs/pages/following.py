"""The pages on which a member finds, joins and follows a club."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from fleet.accounts.models import SignedInRequest, User
from fleet.campaigns.models import Campaign
from fleet.campaigns.views.frame import link_and_code
from fleet.clubs import running
from fleet.clubs.members.models import DEMO_ID, Club
from fleet.clubs.nights.attendance import Attendance
from fleet.clubs.pages.frame import own_club, show
from fleet.clubs.seasons import honours, overview

NIGHTS_AHEAD = 3


@require_safe
def clubs(request: HttpRequest) -> HttpResponse:
    return render(request, "clubs/list.html", {"demo": Club.objects.filter(pk=DEMO_ID).first()})


@require_safe
def detail(request: HttpRequest, pk: str) -> HttpResponse:
    """Someone who only has its link sees its nights, and the campaigns that they could anyway."""
    club = Club.objects.visible_to(request.user, request.GET.get("key", "")).find(pk)
    member = club.member(request.user)
    seen = Campaign.objects.all() if member else Campaign.objects.visible_to(request.user)
    campaigns = seen.filter(club=club, hidden=False)
    running_now = list(campaigns.filter(finished=False))
    nights = list(club.nights.to_come()[: NIGHTS_AHEAD + 1])
    night = next((night for night in nights if not night.cancelled), None)
    return show(
        request,
        club,
        "detail",
        member=member,
        night=night,
        other_nights=[other for other in nights if other != night][:NIGHTS_AHEAD],
        attendance=member and Attendance(member, night),
        to_confirm=member and overview.results_to_confirm(member),
        seasons=overview.seasons_of(running_now, member),
        running_count=len(running_now),
        results=overview.latest_results(campaigns),
        member_count=club.members.count(),
    )


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, pk: str) -> HttpResponse:
    club, user, invite = Club.objects.find(pk), request.user, request.GET.get("invite", "")
    if club.member(user):
        return redirect(club)
    running.require_invitation(club, invite)
    if request.method == "POST" and isinstance(user, User):
        running.join(user=user, club=club, invite=invite)
        messages.success(request, f"Welcome to {club}.")
        return redirect(club)
    return show(request, club, "join", night=club.nights.to_come().filter(cancelled=False).first())


@login_required
@require_POST
def leave(request: SignedInRequest, pk: str) -> HttpResponse:
    running.leave(user=request.user, club=(club := own_club(request, pk)))
    messages.success(request, f"You have left {club}.")
    return redirect("clubs:list")


@login_required
@require_safe
def members(request: SignedInRequest, pk: str) -> HttpResponse:
    club = own_club(request, pk)
    organises = club.is_run_by(request.user)
    everyone = list(club.members.select_related("user").order_by("-organises", "created"))
    liveries = honours.liveries_in(club)
    return show(
        request,
        club,
        "members",
        members=[(each, liveries.get(each.user_id)) for each in everyone],
        has_other_organiser=any(e.organises and e.user_id != request.user.pk for e in everyone),
        guests=honours.guests_of(club),
        barred=club.barred.order_by("username__plain") if organises else (),
        **link_and_code(request, club.invite_url) if organises else {},
    )


@login_required
@require_safe
def roll_of_honour(request: SignedInRequest, pk: str) -> HttpResponse:
    club = own_club(request, pk)
    return show(
        request,
        club,
        "honours",
        titles=honours.titles_of(club),
        pilots=honours.top_pilots(club),
        records=list(honours.records_of(club)),
    )
