"""The session and its user, which every page reads, with prepared queries."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from battles.prepared import first, prepared
from fleet.accounts.models import User


@prepared
def _sessions(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@prepared
def _active_users(pk: int) -> QuerySet[User]:
    return User.objects.filter(pk=pk, is_active=True)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        row = first(_sessions(self.session_key or ""))
        if row is None or row.expire_date <= timezone.now():
            self._session_key = None
            return {}
        session = self.decode(row.session_data)
        if BACKEND_SESSION_KEY in session:
            # There is one way to sign in, whatever its name was when the session began.
            session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        return session


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return first(_active_users(user_id))
