"""Where this site departs from allauth's defaults."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from battles.engine.core.errors import BadInput
from fleet.accounts.models import Invitation, User, check_name_is_free, open_invitations
from fleet.accounts.services import reserve_name


def _invitation(request: HttpRequest) -> QuerySet[Invitation]:
    return open_invitations(request.GET.get("invitation", ""))


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        if settings.SIGN_UP == "invite":
            return _invitation(request).exists()
        return bool(settings.SIGN_UP == "open")

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = str(User.normalize_username(super().clean_username(username, shallow)))
        if not shallow:
            check_name_is_free(username, User.objects.all())
        return username

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Two old accounts may differ only in letter case, and allauth would try just one."""
        name = credentials.get("username", "")
        twins = User.objects.filter(username__iexact=name)
        if len(twins) > 1 and (user := twins.filter(username=name, is_active=True).first()):
            return user if user.check_password(credentials["password"]) else None
        return super().authenticate(request, **credentials)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        # Hashing the password is slow, so it is done before the transaction takes any lock.
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                reserve_name(user.username)
                if settings.SIGN_UP == "invite":
                    _take_place(request)
                user.save()
        except IntegrityError:
            raise BadInput("That username has just been taken. If it was you, sign in.") from None
        return user

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:home")


def _take_place(request: HttpRequest) -> None:
    if not _invitation(request).update(places=F("places") - 1):
        raise BadInput("The last place on this invitation has just been taken.")
