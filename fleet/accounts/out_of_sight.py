"""Placeholders who hold things out of sight, while they arrive or leave a few at a time.

Changing the owner of many things is one quick statement. Making or deleting them is not.
"""

import secrets
from datetime import timedelta

from django.apps import apps
from django.db.models import CASCADE
from django.utils import timezone

from battles.bulk import SET_ASIDE, Steps, deleting
from battles.ownership import Owned, Shared, Visibility
from fleet.accounts.models import User
from fleet.accounts.visitors import KEEP_FOR_VISITORS


def new_placeholder(*, kept_for: timedelta | None) -> User:
    """If it is still there after `kept_for`, housekeeping takes it for an abandoned one."""
    seen = None if kept_for is None else timezone.now() - KEEP_FOR_VISITORS + kept_for
    name = SET_ASIDE + secrets.token_hex(12)
    return User.objects.create(username=name, is_active=False, last_login=seen, password="!")


def _kinds() -> list[type[Owned]]:
    """List the kinds of thing that are deleted with their owner, which a campaign is not.

    Each is before those that it depends on, since apps are installed from the bottom layer up.
    """
    owned = (model for model in reversed(list(apps.get_models())) if issubclass(model, Owned))
    return [model for model in owned if model.owner.field.remote_field.on_delete is CASCADE]


def set_aside(user: User) -> User:
    """Give all of the user's things to a new placeholder, inside the caller's transaction."""
    placeholder = new_placeholder(kept_for=timedelta(minutes=10))
    for kind in _kinds():
        unshared = {"visibility": Visibility.PRIVATE} if issubclass(kind, Shared) else {}
        kind.objects.owned_by(user).update(owner=placeholder, **unshared)
    return placeholder


def emptying(placeholder: User) -> Steps:
    for kind in _kinds():
        yield from deleting(kind.objects.owned_by(placeholder))


def dismissing(placeholder: User) -> Steps:
    yield from emptying(placeholder)
    yield from deleting(User.objects.filter(pk=placeholder.pk))
