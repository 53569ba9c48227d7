import hashlib
import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.http import HttpRequest

from battles.ownership import new_id


class User(AbstractUser):
    pass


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


def issue_token(*, user: User, label: str) -> str:
    secret = secrets.token_hex(32)
    Token.objects.create(user=user, label=label, digest=digest(secret))
    return secret


def user_with_token(secret: str) -> User | None:
    return User.objects.filter(tokens__digest=digest(secret), is_active=True).first()
