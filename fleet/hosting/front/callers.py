"""Whose request this is, found before Django's middleware has run."""

from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import Error, close_old_connections
from django.http import HttpRequest

from fleet.hosting.session_store import SessionStore
from fleet.hosting.throttles import client_address, token_user


@dataclass(frozen=True)
class Caller:
    """For sharing out threads and room. It grants nothing: each view still checks for itself."""

    name: str
    signed_in: bool = False


def claimed_caller(request: HttpRequest) -> Caller:
    """The session or token as it was sent, or else the address. This needs no database."""
    claim = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    claim = request.META.get("HTTP_AUTHORIZATION") or claim
    return Caller(f"claim {claim}" if claim else client_address(request))


def known_caller(request: HttpRequest) -> Caller:
    """The user, whichever session or token they use, or else the address."""
    close_old_connections()
    try:
        user_id = _user_id(request)
    except Error:  # The view meets the same fault, and reports it.
        user_id = None
    return Caller(f"user {user_id}", True) if user_id else Caller(client_address(request))


def _user_id(request: HttpRequest) -> object:
    if request.path_info.startswith("/api/"):
        return getattr(token_user(request), "pk", None)
    return SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME)).get(SESSION_KEY)
