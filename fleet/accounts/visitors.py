"""Visitors: people with no account, whom only a secret in their session knows.

What a visitor builds needs an owner, so it belongs to a placeholder: a user who cannot sign in.
"""

import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from fleet.accounts.models import PLACEHOLDER_PREFIX, User, digest

KEEP_FOR_VISITORS = timedelta(days=30)
_SECRET = "visitor"


def secret_of(request: HttpRequest) -> str:
    """Return the secret that lasts as long as the session, or nothing if none was needed yet."""
    return str(request.session.get(_SECRET, ""))


def give_secret(request: HttpRequest) -> str:
    """A visitor gets a session only when they have something to keep."""
    return str(request.session.setdefault(_SECRET, secrets.token_hex(16)))


def _username(secret: str) -> str:
    return PLACEHOLDER_PREFIX + digest(secret)[:32]


def placeholder_of(request: HttpRequest) -> User | None:
    secret = secret_of(request)
    return User.objects.filter(username=_username(secret)).first() if secret else None


def give_placeholder(request: HttpRequest) -> User:
    columns = {"is_active": False, "last_login": timezone.now(), "password": "!"}
    return User.objects.get_or_create(username=_username(give_secret(request)), defaults=columns)[0]


def mark_seen(placeholder: User) -> None:
    User.objects.filter(pk=placeholder.pk).update(last_login=timezone.now())


def abandoned_placeholders() -> QuerySet[User]:
    return User.objects.filter(
        username__startswith=PLACEHOLDER_PREFIX,
        is_active=False,
        last_login__lt=timezone.now() - KEEP_FOR_VISITORS,
    )
