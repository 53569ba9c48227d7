"""The pages on which an organiser sets a club up."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from battles.forms import cleaned, refusals_in
from fleet.accounts.models import SignedInRequest
from fleet.clubs import running
from fleet.clubs.chat import posting
from fleet.clubs.chat.models import Channel
from fleet.clubs.pages import forms
from fleet.clubs.pages.frame import run_by, show


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: SignedInRequest) -> HttpResponse:
    form = forms.NewClubForm(request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            return redirect(running.create_club(user=request.user, **form.cleaned_data))
    return render(request, "clubs/new.html", {"form": form})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: SignedInRequest, pk: str) -> HttpResponse:
    club = run_by(request, pk)
    form = forms.ClubForm(club, request.POST or None)
    if form.attempt(lambda: running.update_club(user=request.user, club=club, **form.changes)):
        messages.success(request, "The settings are saved.")
        return redirect(club)
    return show(request, club, "settings", form=form, connected=posting.is_connected(pk))


@login_required
@require_POST
def share(request: SignedInRequest, pk: str) -> HttpResponse:
    running.set_shared(user=request.user, club=run_by(request, pk), shared="on" in request.POST)
    return redirect("clubs:settings", pk)


@login_required
@require_POST
def renew_invite(request: SignedInRequest, pk: str) -> HttpResponse:
    running.renew_invite(user=request.user, club=run_by(request, pk))
    messages.success(request, "Here is a new invitation. The old one no longer works.")
    return redirect("clubs:members", pk)


@login_required
@require_POST
def change_member(request: SignedInRequest, pk: str) -> HttpResponse:
    user, club = request.user, run_by(request, pk)
    order = cleaned(forms.MemberForm(request.POST))
    action, name = order["action"], order["username"]
    if action == "remove":
        running.remove_member(user=user, club=club, username=name)
        messages.success(request, f"{name} is removed. Their entries in campaigns stay.")
    elif action == "let_back":
        running.let_back(user=user, club=club, username=name)
        messages.success(request, f"{name} can use the invitation again.")
    else:
        running.set_organiser(user=user, club=club, username=name, organises=action == "promote")
    return redirect("clubs:members", pk)


@login_required
@require_POST
def delete(request: SignedInRequest, pk: str) -> HttpResponse:
    running.delete_club(user=request.user, club=(club := run_by(request, pk)))
    messages.success(request, f"{club} is deleted. Its campaigns stay with their players.")
    return redirect("clubs:list")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def channel(request: SignedInRequest, pk: str) -> HttpResponse:
    club, form = run_by(request, pk), forms.WebhookForm(request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            posting.set_webhook(user=request.user, club=club, **form.cleaned_data)
            return redirect("clubs:channel", pk)
    state = Channel.objects.filter(club=club).defer("address").first()
    connected = posting.is_connected(pk)
    waiting = connected and state and state.answered is None and state.posts.exists()
    return show(
        request, club, "channel", form=form, state=state, connected=connected, waiting=waiting
    )


@login_required
@require_POST
def test_channel(request: SignedInRequest, pk: str) -> HttpResponse:
    posting.send_test(user=request.user, club=run_by(request, pk))
    return redirect("clubs:channel", pk)


@login_required
@require_POST
def disconnect(request: SignedInRequest, pk: str) -> HttpResponse:
    posting.set_webhook(user=request.user, club=run_by(request, pk), webhook="")
    return redirect("clubs:channel", pk)
