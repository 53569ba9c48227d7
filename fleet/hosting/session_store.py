"""Django's database sessions, read more cheaply, and wary of a cookie that could be no key."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

# Every page asks this, and Django takes longer to build the query than the database to answer it.
_BY_KEY = f"SELECT * FROM {Session._meta.db_table} WHERE session_key = %s"


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL refuses even to look for a key that holds a NUL.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def load(self) -> dict[str, Any]:
        for session in Session.objects.raw(_BY_KEY, [self.session_key]):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()
