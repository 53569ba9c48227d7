from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, Self

import msgspec
from django.apps import apps
from django.db import models
from django.db.models import Q
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.text import get_text_list

from battles.art import silhouette_of
from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.lists import Ace, ArmyList, Listing
from battles.engine.core.fleet import MAX_NAME, Design
from battles.engine.core.fleetfile import Reader
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES, read_army
from battles.ownership import is_id, new_id
from fleet.accounts.visitors import placeholder_of
from fleet.collection.factions.models import Faction
from fleet.collection.pictures.uploads import stored_bytes

if TYPE_CHECKING:
    from battles.ownership import Visitor

FLIGHT = 3
"""A faction's tile shows so many of its ships."""


class Draft(models.Model):
    """A faction's list as its owner is writing it. `drafts` reads and writes these columns."""

    faction = models.OneToOneField(Faction, models.CASCADE, primary_key=True, related_name="draft")
    army_list = models.JSONField(default=list)
    aces = models.JSONField(default=list)
    armoury = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"The draft of {self.faction}"

    def unbound_by(self, design_id: str) -> str:
        """Warn of the aces who fly only this ship, and so could fly any other without it."""
        names = [ace["name"] for ace in self.aces if ace.get("ships") == [design_id]]
        warning = f"{get_text_list(names, 'and')} flew nothing else, and so may fly any ship."
        return warning if names else ""


def _on_shelves_of(user: "Visitor") -> Q:
    shelves = apps.get_model("clubs", "Shelved").objects.exclude(edition__faction__hidden=True)
    return Q(pk__in=shelves.filter(club__members__user=user.pk or 0).values("edition"))


class EditionQuerySet(models.QuerySet["Edition"]):
    def shelved_for(self, user: "Visitor") -> Self:
        return self.filter(_on_shelves_of(user))

    def visible_to(self, user: "Visitor", key: str = "") -> Self:
        """A user sees the editions of any faction that they may see, of their fleets and clubs."""
        allowed = Q(faction__in=Faction.objects.visible_to(user, key)) | _on_shelves_of(user)
        fleets = apps.get_model("lists", "Fleet").objects.owned_by(user)
        return self.filter(allowed | Q(pk__in=fleets.values("edition")))

    def find_for(self, user: "Visitor", pk: object, key: str = "") -> "Edition":
        """Find the edition, or raise a 404.

        `key` is that of its faction's link, or one that a campaign has given out.
        """
        if isinstance(pk, str) and is_id(pk):
            if edition := self.visible_to(user, key).filter(pk=pk).first():
                return edition
            by_campaign = apps.get_model("campaigns", "CampaignList").opens(pk, key)
            if by_campaign and (
                edition := self.exclude(faction__hidden=True).filter(pk=pk).first()
            ):
                return edition
        raise Http404("There is no such edition.")

    def find_visible(self, request: HttpRequest, pk: object) -> "Edition":
        visitor = None if request.user.is_authenticated else placeholder_of(request)
        return self.find_for(visitor or request.user, pk, request.GET.get("key", ""))

    def index(self) -> Self:
        """Leave the editions' contents unloaded, for a page that only lists them."""
        return self.defer("content", "design_ids")

    def newest(self) -> Self:
        """Keep only the latest edition of each faction."""
        later = Edition.objects.filter(
            faction=models.OuterRef("faction"), number__gt=models.OuterRef("number")
        )
        return self.filter(~models.Exists(later))


@lru_cache(maxsize=16)
def _army_in(file: bytes) -> ArmyList:
    """Every page that shows a fleet built from a list needs the whole list."""
    return read_army(msgspec.json.decode(file))


class Edition(models.Model):
    """A published list. It never changes, and outlives its faction for as long as it is used."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    faction = models.ForeignKey(Faction, models.SET_NULL, null=True, related_name="editions")
    draft_of = models.ForeignKey(Faction, models.SET_NULL, null=True, related_name="+")
    """An unpublished copy of a draft, which its author flies, has this in place of `faction`."""
    number = models.PositiveIntegerField()
    game = models.CharField(max_length=20)
    name = models.CharField(max_length=MAX_NAME)
    credit = models.CharField(max_length=250, blank=True)
    """A copy of the edition names its source with these words."""
    created = models.DateTimeField(default=timezone.now)
    content = models.JSONField()
    """The content is an army list file."""
    note = models.TextField(blank=True)
    """Its author wrote this for those who follow the faction."""
    design_ids = models.JSONField()
    """Later editions know each ship by the id of the design that it was published from."""

    objects: ClassVar[EditionQuerySet] = EditionQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["faction", "number"], name="one_edition_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.name}, {self.label.lower()}"

    def get_absolute_url(self) -> str:
        return reverse("army_lists:edition", args=[self.pk])

    @property
    def source_id(self) -> str | None:
        """The id of the faction that it was published from, or whose draft it is."""
        return self.faction_id or self.draft_of_id

    @property
    def label(self) -> str:
        return "Draft" if self.draft_of_id else f"Edition {self.number}"

    @cached_property
    def army(self) -> ArmyList:
        return _army_in(msgspec.json.encode(self.content))

    @property
    def flag(self) -> engine.Faction:
        """Read the faction as it was published, without the rest of the list."""
        own = {"own_traits": self.content.get("own_traits")}
        return Reader(self.rules).faction(self.content["faction"] | own)

    @property
    def flight(self) -> list[str]:
        """The silhouettes of its first few ships."""
        return [silhouette_of(ship.design, self.rules) for ship in self.army.ships[:FLIGHT]]

    @property
    def rules(self) -> RuleSet:
        return GAMES[self.game]

    @cached_property
    def listings(self) -> dict[str, Listing]:
        """Map the id of the design that each ship was published from to its listing."""
        return dict(zip(self.design_ids, self.army.ships, strict=True))

    def link_key(self, user: "Visitor", key: str) -> str:
        """Return the key of the faction's link, if it is this one or a fleet of the user's has it.

        A fleet keeps that key so that it can hear of later editions.
        """
        if not self.faction or not (link := self.faction.share_key):
            return ""
        fleets = apps.get_model("lists", "Fleet").objects.owned_by(user)
        return link if key == link or fleets.filter(edition_key=link).exists() else ""

    def id_of(self, design: Design) -> str:
        """Return the id under which exactly this design is listed, or an empty string."""
        listings = self.listings.items()
        return next((pk for pk, s in listings if design in (s.design, s.unadjusted)), "")

    def renamed(self, design_ids: list[str], army: ArmyList) -> dict[str, str]:
        """Map each ship's name in this edition to its name in a later state of the list."""
        later = dict(zip(design_ids, army.ships, strict=True))
        return {was.name: later[pk].name for pk, was in self.listings.items() if pk in later}

    def first_ship_of(self, ace: Ace) -> str:
        return next(pk for pk, listing in self.listings.items() if ace.may_fly(listing.name))

    def points_of(self, listing: Listing) -> int:
        return self.rules.points(listing.ship(self.rules), self.army.faction)

    def pictures_of(self, design_ids: Iterable[str]) -> dict[str, bytes | None]:
        rows = self.pictures.filter(design_id__in=design_ids)
        return {row.design_id: stored_bytes(row.picture) for row in rows}

    def picture_of(self, design_id: str) -> bytes | None:
        return self.pictures_of([design_id]).get(design_id)


class EditionPicture(models.Model):
    """A ship's picture as it was when the edition was published."""

    edition = models.ForeignKey(Edition, models.CASCADE, related_name="pictures")
    design_id = models.CharField(max_length=12)
    picture = models.FileField(upload_to="editions", db_index=True)

    def __str__(self) -> str:
        return f"A picture in {self.edition}"
