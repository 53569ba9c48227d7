import logging

from allauth.account.views import password_reset
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from battles.forms import refusals_in
from battles.ownership import new_id
from fleet.accounts import services
from fleet.accounts.forms import ConfirmedForm, EmailForm, TokenForm
from fleet.accounts.models import SignedInRequest

logger = logging.getLogger(__name__)

form_page = require_http_methods(["GET", "HEAD", "POST"])


@login_required
@never_cache
@form_page
def home(request: SignedInRequest) -> HttpResponse:
    """A form makes one token, however often it is reloaded. Its secret is never stored."""
    form, secret = TokenForm(request.POST or None), None
    form_id = request.POST.get("form_id", "")[:12]
    if form_id and form_id == request.session.get("token_form_id"):
        messages.info(request, "That token is already made, and is shown only once.")
        return redirect("accounts:home")
    if form.is_valid():
        with refusals_in(form):
            secret = services.create_token(user=request.user, label=form.cleaned_data["label"])
            request.session["token_form_id"] = form_id
            form = TokenForm()
    context = {
        "form": form,
        "form_id": new_id(),
        "secret": secret,
        "tokens": request.user.tokens.all(),
        "sends_mail": settings.SENDS_MAIL,
    }
    return render(request, "accounts/home.html", context)


@login_required
@require_POST
def revoke_token(request: SignedInRequest, pk: str) -> HttpResponse:
    services.revoke_token(user=request.user, token_id=pk)
    messages.success(request, "The token is revoked.")
    return redirect("accounts:home")


@login_required
@form_page
def email(request: SignedInRequest) -> HttpResponse:
    form = EmailForm(request.user, request.POST or None, initial={"email": request.user.email})
    if form.is_valid():
        services.set_email(user=request.user, email=form.cleaned_data["email"])
        messages.success(request, "Your email address is saved.")
        return redirect("accounts:home")
    return render(request, "accounts/email.html", {"form": form})


@login_required
@form_page
def delete(request: SignedInRequest) -> HttpResponse:
    form = ConfirmedForm(request.user, request.POST or None)
    if form.is_valid():
        services.delete_account(user=request.user)
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})


@form_page
def reset_password(request: HttpRequest) -> HttpResponse:
    """Show allauth's page if mail can be sent, and otherwise say what to do instead."""
    if not settings.SENDS_MAIL:
        return render(request, "accounts/ask_the_host.html")
    try:
        response: HttpResponse = password_reset(request)
    except (OSError, ValueError) as error:  # A malformed sender or login is a ValueError.
        hint = "Check the mail server, READYROOM_MAIL and READYROOM_MAIL_FROM."
        logger.error("A password reset could not be mailed. %s (%s)", hint, error)
        return render(request, "accounts/ask_the_host.html", {"mail_failed": True}, status=503)
    return response
