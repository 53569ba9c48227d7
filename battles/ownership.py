"""Who owns a thing and who may see it. Stored battles need this, so it lies below the site."""

import json
import re
import secrets
import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.auth.models import AnonymousUser
from django.db import connection, models, transaction
from django.db.models import Q
from django.http import Http404, HttpRequest
from django.urls import register_converter
from django.urls.converters import StringConverter
from django.utils import timezone

from battles.engine.core.errors import BadInput
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES

if TYPE_CHECKING:
    from django.contrib.auth.base_user import AbstractBaseUser

    Visitor = AbstractBaseUser | AnonymousUser

ID_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
ID_PATTERN = "[a-z0-9]{12}"
_ID = re.compile(ID_PATTERN)

Thing = TypeVar("Thing", bound="Owned")


def new_id() -> str:
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(12))


def new_share_key() -> str:
    return secrets.token_urlsafe(16)


def is_id(value: object) -> bool:
    return isinstance(value, str) and _ID.fullmatch(value) is not None


class IdConverter(StringConverter):
    regex = ID_PATTERN


register_converter(IdConverter, "id")


def _lock_user(pk: int) -> bool:
    """Say whether the user is there. Others can still write rows that refer to them."""
    users = get_user_model().objects.select_for_update(no_key=True)
    return bool(users.filter(pk=pk).values_list("pk"))


def lock_collection(user: "Visitor") -> None:
    """Make all other writes to this user's things wait until the transaction ends.

    One lock covers them all, so what a write has read stays true. A write that also needs a
    campaign or a match locks that first, so that two never deadlock. SQLite needs no lock, because
    there every transaction starts by locking the whole database.
    """
    if connection.features.has_select_for_update:
        _lock_user(user.pk or 0)


def hold_account(user_id: int) -> None:
    """Lock a user's collection in order to add to it. An account that has just gone is a 404."""
    if not _lock_user(user_id):
        raise Http404("This account has been deleted.")


class Stale(BadInput):
    """Someone saved the thing after the form that edits it was opened."""

    def __init__(self, problem: str, revision: int | None = None) -> None:
        super().__init__(problem)
        self.revision = revision


def revision_of(values: object) -> int:
    """Number the state of something that counts no revisions of its own, such as a list's ace."""
    return zlib.crc32(json.dumps(values, sort_keys=True).encode())


def require_revision(subject: str, now: int, read: int | None) -> None:
    if read not in (None, now):
        raise Stale(
            f"{subject} was changed elsewhere while you were editing. "
            "Save again to replace those changes with yours.",
            now,
        )


def require_unchanged(values: object, revision: int | None) -> None:
    require_revision("This", revision_of(values), revision)


class OwnedQuerySet(models.QuerySet[Thing]):
    def owned_by(self, user: "Visitor") -> Self:
        return self.filter(owner=user.pk) if user.is_authenticated else self.none()

    def find(self, pk: object) -> Thing:
        """Return the thing with this id, or raise a 404. The id may come from anywhere."""
        # `first()` would sort, and building the sort costs Django more than the query costs.
        if is_id(pk) and (found := list(self.filter(pk=pk).order_by())):
            return found[0]
        raise self._missing()

    def find_all(self, pks: Iterable[str]) -> dict[str, Thing]:
        """Return these things by their ids, in one query, or raise a 404 if one is missing."""
        wanted = set(pks)
        found = self.order_by().in_bulk(list(filter(is_id, wanted)))
        if len(found) < len(wanted):
            raise self._missing()
        return found

    def _missing(self) -> Http404:
        return Http404(f"There is no such {self.model._meta.verbose_name}.")


class Owned(models.Model):
    """A thing in one game, with an unguessable id. Stock content has no owner."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    game = models.CharField(max_length=20)
    created = models.DateTimeField(default=timezone.now, editable=False)
    revision = models.PositiveIntegerField(default=0, editable=False)

    objects: ClassVar[OwnedQuerySet[Self]] = OwnedQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Save it, holding the account of a new thing's owner so that it cannot go meanwhile."""
        with transaction.atomic(savepoint=False):
            if self._state.adding and self.owner_id:
                hold_account(self.owner_id)
            super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        raise NotImplementedError

    @property
    def rules(self) -> RuleSet:
        return GAMES[self.game]

    @property
    def kind(self) -> str:
        return str(self._meta.model_name)

    def is_owned_by(self, user: "Visitor") -> bool:
        return user.is_authenticated and self.owner_id == user.pk

    def before_deleting(self) -> None:
        """Revise whatever else changes when this goes."""

    def locked_for(self, user: "Visitor") -> Self:
        """Lock the row and read it again. It is a 404 if it has gone, or is not theirs."""
        lock_collection(user)
        return type(self).objects.owned_by(user).select_for_update().find(self.pk)

    def revise(self, user: "Visitor", revision: int | None = None, **changes: Any) -> Self:
        """Lock the row, save these columns alone and raise the revision, inside a transaction.

        Every edit starts here, even one that changes only rows which belong to the thing. Given
        the revision that the editor read, it refuses to overwrite a later one.
        """
        thing = self.locked_for(user)
        require_revision(f"This {thing.kind}", thing.revision, revision)
        for name, value in changes.items():
            setattr(thing, name, value)
        thing.revision += 1
        thing.save(update_fields=["revision", *changes])
        return thing


class Visibility(models.TextChoices):
    PRIVATE = "private", "Private"
    UNLISTED = "unlisted", "Anyone with the link"
    PUBLIC = "public", "Public"


SharedThing = TypeVar("SharedThing", bound="Shared")
_PUBLIC = Q(visibility=Visibility.PUBLIC, hidden=False)


class SharedQuerySet(OwnedQuerySet[SharedThing]):
    def public(self) -> Self:
        return self.filter(_PUBLIC)

    def stock(self) -> Self:
        return self.filter(_PUBLIC, owner=None)

    def visible_to(self, user: "Visitor", key: str = "") -> Self:
        allowed = _PUBLIC | Q(owner=user.pk) if user.is_authenticated else _PUBLIC
        if re.fullmatch(r"[\w-]{22}", key, re.ASCII):
            allowed |= Q(visibility=Visibility.UNLISTED, hidden=False, share_key=key)
        return self.filter(allowed)

    def find_visible(self, request: HttpRequest, pk: object) -> SharedThing:
        """Find a thing that is the caller's own, is public, or is opened by the link's key."""
        return self.visible_to(request.user, request.GET.get("key", "")).find(pk)


class Shared(Owned):
    """A thing that is private until it is shared. A subclass defines `summary`."""

    visibility = models.CharField(max_length=8, choices=Visibility, default=Visibility.PRIVATE)
    share_key = models.CharField(max_length=22, blank=True, editable=False)
    hidden = models.BooleanField(
        default=False, help_text="Hidden by a site administrator: only its owner can see it."
    )

    objects: ClassVar[SharedQuerySet[Self]] = SharedQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        abstract = True

    def as_seen_by(self, user: "Visitor") -> Self:
        """Show it as this user sees it. A kind that has drafts keeps them from others here."""
        return self

    @property
    def summary(self) -> str:
        """One line about it, for lists and for a link's preview in chat."""
        raise NotImplementedError

    @property
    def is_shared(self) -> bool:
        return self.visibility != Visibility.PRIVATE and not self.hidden

    @property
    def key_query(self) -> str:
        """What any address that shows this thing must end with, to work for a link's holder."""
        return f"?key={self.share_key}" if self.visibility == Visibility.UNLISTED else ""

    @property
    def share_url(self) -> str:
        return self.get_absolute_url() + self.key_query
