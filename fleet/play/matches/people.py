"""Who is playing: a user, or a visitor whom only their session knows."""

from dataclasses import dataclass

from django.http import HttpRequest

from fleet.accounts.models import User
from fleet.accounts.visitors import give_secret, secret_of


@dataclass(frozen=True)
class Person:
    user: User | None = None
    visitor: str = ""

    @property
    def known(self) -> bool:
        return bool(self.user or self.visitor)


def person_of(request: HttpRequest) -> Person:
    if isinstance(request.user, User):
        return Person(request.user)
    return Person(visitor=secret_of(request))


def enrol(request: HttpRequest) -> Person:
    """The same, for someone about to take a seat. A visitor gets a session only then."""
    if not request.user.is_authenticated:
        give_secret(request)
    return person_of(request)
