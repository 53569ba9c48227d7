from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.forms import cleaned, refusals_in
from fleet.accounts.models import SignedInRequest
from fleet.clubs.members.models import Member, is_secret
from fleet.clubs.members.permissions import require_organiser
from fleet.clubs.models import Night
from fleet.clubs.nights import planning
from fleet.clubs.nights.attendance import Attendance
from fleet.clubs.nights.calendar import calendar_of
from fleet.clubs.pages import forms
from fleet.clubs.pages.frame import own_club, run_by, show

PAST_NIGHTS = 10


@login_required
@require_safe
def nights(request: SignedInRequest, pk: str) -> HttpResponse:
    club = own_club(request, pk)
    to_come = club.nights.to_come()
    past = club.nights.exclude(pk__in=to_come.values("pk")).filter(cancelled=False).reverse()
    return show(request, club, "nights/list", nights=to_come, past=past[:PAST_NIGHTS])


@never_cache
@require_safe
def calendar(request: HttpRequest, pk: str) -> HttpResponse:
    key, members = request.GET.get("key", ""), Member.objects.filter(club=pk, user__is_active=True)
    if not (is_secret(key) and (member := members.filter(calendar_key=key).first())):
        raise Http404("This calendar’s address is not valid.")
    feed = calendar_of(member.club, site=request.build_absolute_uri("/").rstrip("/"))
    return HttpResponse(feed, "text/calendar; charset=utf-8")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def plan(request: SignedInRequest, pk: str) -> HttpResponse:
    club = run_by(request, pk)
    last = club.nights.order_by("created").last()
    usual = {"place": last.place, "hour": last.local.time()} if last else {"hour": "19:00"}
    form = forms.NewNightForm(request.POST or None, initial=usual)
    if form.is_valid():
        with refusals_in(form):
            return redirect(
                planning.plan_night(user=request.user, club=club, **form.plan_for(club))
            )
    return show(request, club, "nights/form", form=form)


@login_required
@require_safe
def night(request: SignedInRequest, pk: str) -> HttpResponse:
    night = Night.objects.find_for(request.user, pk)
    member = night.club.members.get(user=request.user)
    context = {"member": member, "night": night, "attendance": Attendance(member, night)}
    return show(request, night.club, "nights/night", **context)


@login_required
@require_POST
def reply(request: SignedInRequest, pk: str) -> HttpResponse:
    night = Night.objects.find_for(request.user, pk)
    planning.reply(user=request.user, night=night, **cleaned(forms.ReplyForm(request.POST)))
    page = night.club if "from_club" in request.POST else night
    return redirect(f"{page.get_absolute_url()}#answer")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: SignedInRequest, pk: str) -> HttpResponse:
    night = Night.objects.find_for(request.user, pk)
    require_organiser(request.user, night.club)
    form = forms.NightForm(night, request.POST or None)
    if form.attempt(lambda: planning.change_night(user=request.user, night=night, **form.changes)):
        messages.success(request, "The night is saved.")
        return redirect(night)
    return show(request, night.club, "nights/form", form=form, night=night)


@login_required
@require_POST
def cancel(request: SignedInRequest, pk: str) -> HttpResponse:
    night, sent = Night.objects.find_for(request.user, pk), request.POST
    planning.set_cancelled(
        user=request.user, night=night, cancelled="restore" not in sent, onwards="onwards" in sent
    )
    return redirect(night)
