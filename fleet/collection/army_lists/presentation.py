"""Which state of a faction's list a reader is shown, and the addresses that go with it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from django.http import Http404, HttpRequest

from battles.art import is_uploaded
from battles.engine.core.army_lists.lists import ArmyList
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from fleet.collection.army_lists.book import Book, book_of
from fleet.collection.army_lists.drafts import Manuscript, read_draft
from fleet.collection.army_lists.editions import is_published
from fleet.collection.army_lists.models import Edition
from fleet.collection.factions.models import Faction

if TYPE_CHECKING:
    from battles.ownership import Visitor

PUBLIC_LISTS = 30
"""This many public lists are offered. The rest are found in the hangar."""


@dataclass(frozen=True)
class Shown:
    """An edition, or the draft of a faction's owner. `kind` and `pk` name it in addresses."""

    kind: str
    pk: str
    army: ArmyList
    design_ids: list[str]
    edition: Edition | None
    """This is the edition that is shown or, if a draft is shown, the latest edition."""
    draft: Manuscript | None = None
    key: str = ""

    @cached_property
    def book(self) -> Book:
        return book_of(GAMES[self.army.game], self.army, self.design_ids)

    @property
    def query(self) -> str:
        return f"?{urlencode({'key': self.key})}" if self.key else ""

    @property
    def label(self) -> str:
        return self.edition.label if self.edition and not self.draft else "Draft"

    @property
    def has_pictures(self) -> bool:
        silhouettes = (listing.design.silhouette for listing in self.army.ships)
        if any(map(is_uploaded, (self.army.faction.emblem, *silhouettes))):
            return True
        if self.draft:
            return any(design.picture for design in self.draft.designs)
        return self.edition is not None and self.edition.pictures.exists()

    def place_of(self, design_id: str) -> int:
        if design_id not in self.design_ids:
            raise Http404("That ship is not in this faction.")
        return self.design_ids.index(design_id)

    def picture(self, place: int) -> bytes | None:
        if self.draft:
            return self.draft.designs[place].picture_bytes()
        return self.edition.picture_of(self.design_ids[place]) if self.edition else None


def show_edition(edition: Edition, key: str = "") -> Shown:
    return Shown("edition", edition.pk, edition.army, edition.design_ids, edition, key=key)


def show_faction(request: HttpRequest, faction: Faction) -> Shown:
    """Show a faction's latest edition. Its owner sees the draft instead, if that differs."""
    latest, key = faction.editions.first(), request.GET.get("key", "")
    if faction.is_owned_by(request.user):
        draft = read_draft(faction)
        if not is_published(draft, latest):
            return Shown("faction", faction.pk, draft.army, draft.design_ids, latest, draft)
    if latest:
        return show_edition(latest, key)
    bare = ArmyList(game=faction.game, faction=faction.snapshot())
    return Shown("faction", faction.pk, bare, [], None, key=key)


def find_shown(request: HttpRequest, kind: str, pk: str) -> Shown:
    if kind == "faction":
        return show_faction(request, Faction.objects.find_visible(request, pk))
    return show_edition(Edition.objects.find_visible(request, pk), request.GET.get("key", ""))


def lists_on_offer(rules: RuleSet, user: "Visitor") -> list[tuple[str, list[Edition]]]:
    """Group the latest editions of the user's own, stock and public lists, and their clubs'."""
    editions = Edition.objects.filter(game=rules.key).newest().index()
    factions = Faction.objects.filter(game=rules.key)
    others = factions.public().exclude(owner=None).exclude(owner=user.pk or 0)
    shelved = Edition.objects.filter(game=rules.key).shelved_for(user).index()
    groups = {
        "Yours": editions.filter(faction__in=factions.owned_by(user)).order_by("name__plain"),
        "Your clubs’": shelved.order_by("name__plain"),
        "Stock": editions.filter(faction__in=factions.stock()).order_by("name__plain"),
        "Public": editions.filter(faction__in=others).order_by("-created")[:PUBLIC_LISTS],
    }
    offered: set[Edition] = set()
    listed = []
    for heading, found in groups.items():
        if new := [edition for edition in found if edition not in offered]:
            listed.append((heading, new))
            offered.update(new)
    return listed
