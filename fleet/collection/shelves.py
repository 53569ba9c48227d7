"""Missions and operations: things that are stored as their file, and that clubs can shelve."""

from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar
from urllib.parse import parse_qs, urlsplit

from django.apps import apps
from django.db import models
from django.http import Http404, HttpRequest
from django.urls import resolve

from battles.ownership import SharedQuerySet, Visibility
from fleet.accounts.models import User
from fleet.clubs.members.models import Club
from fleet.collection.things import Copyable, showing

if TYPE_CHECKING:
    from battles.ownership import Visitor

Kept = TypeVar("Kept", bound="Shelvable")


class ShelvableQuerySet(SharedQuerySet[Kept]):
    def shelved_for(self, user: "Visitor") -> Self:
        """Keep those on the shelves of the user's clubs."""
        shelved = self.model.objects.filter(clubs__members__user=user.pk or 0)
        return self.filter(pk__in=shelved.values("pk"), hidden=False)

    def visible_to(self, user: "Visitor", key: str = "") -> Self:
        shared = super().visible_to(user, key)
        return shared | self.shelved_for(user) if user.is_authenticated else shared

    def find_visible(self, request: HttpRequest, pk: object) -> Kept:
        """A shelf does not give away a thing's link, which would outlast a membership."""
        thing = super().find_visible(request, pk)
        knows_link = thing.is_owned_by(request.user) or request.GET.get("key") == thing.share_key
        if thing.key_query and not knows_link:
            return showing(thing, {"visibility": Visibility.PRIVATE, "share_key": ""})
        return thing

    def at_link(self, link: str, user: "Visitor") -> Kept | None:
        """Find the thing that a pasted link shows this user."""
        try:
            address = urlsplit(link.strip())
            key = parse_qs(address.query).get("key", [""])[0]
            return self.visible_to(user, key).find(resolve(address.path).kwargs.get("pk"))
        except (Http404, ValueError):
            return None


class Shelvable(Copyable):
    """Each subclass is copied, shelved, shown in the hangar and archived by the same code."""

    content = models.JSONField(help_text="Its file.")
    clubs = models.ManyToManyField(Club, blank=True, editable=False, related_name="+")
    """These clubs have it on their shelves. Unless it is stock, its owner is a member of each."""

    tile: ClassVar[str]
    """This template shows a `thing` of this kind in a list."""
    objects: ClassVar[ShelvableQuerySet[Self]] = ShelvableQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        abstract = True

    @classmethod
    def columns_from(cls, file: object) -> dict[str, Any]:
        """Read a decoded file into `game`, `name` and `content`, or raise `BadInput`."""
        raise NotImplementedError


def shelvable_kinds() -> list[type[Shelvable]]:
    return [model for model in apps.get_models() if issubclass(model, Shelvable)]


def copy_shelvable(*, user: User, thing: Kept) -> Kept:
    kind, name = type(thing), thing.name_for(user)
    columns = kind.columns_from(thing.content | {"name": name})
    return kind.objects.create(owner=user, credit=thing.credit_for(user), **columns)
