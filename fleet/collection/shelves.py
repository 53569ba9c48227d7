"""Missions and operations: things that are stored as their file, and that clubs can shelve."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar
from urllib.parse import parse_qs, urlsplit

from django.apps import apps
from django.db import models
from django.http import Http404, HttpRequest
from django.urls import resolve
from django.utils.text import get_text_list

from battles.bulk import SET_ASIDE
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
        return self.shelved_by(Club.objects.with_member(user))

    def shelved_by(self, clubs: Iterable[Club]) -> Self:
        """Leave out what an administrator has hidden, and what is going with its account."""
        shelved = self.model.objects.filter(clubs__in=clubs, hidden=False)
        shown = shelved.exclude(owner__username__startswith=SET_ASIDE)
        return self.filter(pk__in=shown.values("pk"))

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

    @property
    def thumbnail(self) -> str:
        """Draw it small, as SVG, if this kind can be drawn."""
        return ""

    @property
    def cost_of_deleting(self) -> str:
        names = [club.name for club in self.clubs.all()]
        return (
            f"That takes it off the shelf of {get_text_list(list(names), 'and')}." if names else ""
        )

    @property
    def file(self) -> dict[str, Any]:
        """Write its file afresh, since PostgreSQL does not keep the order of `content`."""
        return dict(self.columns_from(self.content)["content"])

    @classmethod
    def stock_files(cls) -> dict[str, Any]:
        """Give the files of this kind that ship with the site, by keys that never change."""
        return {}


def shelvable_kinds() -> list[type[Shelvable]]:
    return [model for model in apps.get_models() if issubclass(model, Shelvable)]


def kind_named(name: str) -> type[Shelvable]:
    for kind in shelvable_kinds():
        if kind._meta.model_name == name:
            return kind
    raise Http404("There is no such kind of thing.")


def kind_of_file(file: object) -> type[Shelvable]:
    """Tell a decoded file's kind by its `format`. A mission's reader will refuse any other."""
    named = file.get("format") if isinstance(file, dict) else None
    kinds = (kind for kind in shelvable_kinds() if named == f"readyroom.{kind._meta.model_name}")
    return next(kinds, kind_named("mission"))


def store_file(*, user: User, kind: type[Kept], file: object, credit: str = "") -> Kept:
    """Keep a decoded file in the user's collection. An illegal one is kept as a draft."""
    return kind.objects.create(owner=user, credit=credit, **kind.columns_from(file))


def copy_shelvable(*, user: User, thing: Kept) -> Kept:
    file = thing.content | {"name": thing.name_for(user)}
    return store_file(user=user, kind=type(thing), file=file, credit=thing.credit_for(user))
