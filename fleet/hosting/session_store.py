"""Django's database sessions, which take a cookie that could be no key for no cookie at all."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL refuses even to look for a key that holds a NUL.
        super().__init__(session_key if session_key and session_key.isalnum() else None)
