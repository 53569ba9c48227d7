import hashlib
import secrets
from datetime import datetime, timedelta

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from battles.ownership import new_id
from fleet.accounts.names import lookalike

PLACEHOLDER_PREFIX = "visitor "
"""No one can sign up with a space in their name."""


class User(AbstractUser):
    @property
    def is_placeholder(self) -> bool:
        """Say whether it only holds the things of a visitor who has no account."""
        return self.username.startswith(PLACEHOLDER_PREFIX)

    def clean(self) -> None:
        """Check a name in the admin's forms. An account may always keep the one that it has."""
        super().clean()
        if not User.objects.filter(pk=self.pk, username=self.username).exists():
            check_name_is_free(self.username, User.objects.exclude(pk=self.pk))


def check_name_is_free(name: str, users: models.QuerySet[User]) -> None:
    if taken := lookalike(name, users.values_list("username", flat=True)):
        raise ValidationError(f"That username reads like “{taken}”, which is taken.")


class SignedInRequest(HttpRequest):
    """The type of `request` in a view behind `login_required`."""

    user: User


def digest(secret: str) -> str:
    # A token is 256 random bits, so a fast hash is as safe as a slow one.
    return hashlib.sha256(secret.encode()).hexdigest()


class Token(models.Model):
    """An API token. Only its hash is kept, so it is shown once."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.label


def _fortnight_ahead() -> datetime:
    return timezone.now() + timedelta(days=14)


def _new_code() -> str:
    return secrets.token_hex(12)


class Invitation(models.Model):
    """A link that lets people sign up when the site is invite-only."""

    code = models.CharField(max_length=24, unique=True, default=_new_code, editable=False)
    note = models.CharField(max_length=100, blank=True, help_text="Who it is for.")
    places = models.PositiveIntegerField("places left", default=1)
    expires = models.DateTimeField(default=_fortnight_ahead)

    class Meta:
        ordering = ["-expires"]

    def __str__(self) -> str:
        return self.note or "Invitation"

    def get_absolute_url(self) -> str:
        return f"{reverse('account_signup')}?invitation={self.code}"


def open_invitations(code: str) -> models.QuerySet[Invitation]:
    if not code.isalnum():
        return Invitation.objects.none()
    return Invitation.objects.filter(code=code, places__gt=0, expires__gt=timezone.now())


def issue_token(*, user: User, label: str) -> str:
    secret = secrets.token_hex(32)
    Token.objects.create(user=user, label=label, digest=digest(secret))
    return secret


def user_with_token(secret: str) -> User | None:
    return next(iter(User.objects.filter(tokens__digest=digest(secret), is_active=True)), None)
