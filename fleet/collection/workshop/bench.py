"""A faction as its owner has it open, and the addresses of its page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import trigger_client_event

from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.identities import Named
from battles.engine.core.army_lists.lists import ArmyList
from battles.engine.core.names import free_names
from battles.engine.core.ruleset import RuleSet
from fleet.accounts.models import SignedInRequest, User
from fleet.collection.army_lists.book import Book
from fleet.collection.army_lists.drafts import Manuscript, read_draft
from fleet.collection.army_lists.presentation import Shown
from fleet.collection.factions.models import Faction
from fleet.collection.traits.models import own_traits


@dataclass(frozen=True)
class Bench:
    user: User
    faction: Faction

    @classmethod
    def open(cls, user: User, pk: str) -> "Bench":
        return cls(user, Faction.objects.owned_by(user).select_related("draft").find(pk))

    def reopened(self) -> "Bench":
        return self.open(self.user, self.faction.pk)

    @property
    def rules(self) -> RuleSet:
        return self.faction.rules

    @cached_property
    def draft(self) -> Manuscript:
        return read_draft(self.faction)

    @property
    def army(self) -> ArmyList:
        return self.draft.army

    @cached_property
    def shown(self) -> Shown:
        draft = self.draft
        return Shown("faction", self.faction.pk, draft.army, draft.design_ids, None, draft)

    @property
    def book(self) -> Book:
        return self.shown.book

    @cached_property
    def own(self) -> list[engine.OwnTrait]:
        """The own traits that its forms offer: its owner's, and any others that it bears."""
        return own_traits(self.user, self.rules, self.army)

    def ship_names(self, count: int) -> list[str]:
        taken = [listing.name for listing in self.army.ships]
        return self._names(self.army.faction.ship_names, taken, count)

    def pilot_names(self, count: int) -> list[str]:
        patterns = self.army.faction.pilot_names or self.rules.stock.callsigns
        return self._names(patterns, [ace.name for ace in self.army.aces], count)

    def _names(self, patterns: Sequence[str], taken: list[str], count: int) -> list[str]:
        return list(islice(free_names(patterns, self.faction.pk, taken), count)) if patterns else []

    def address(self, part: str, item: str = "") -> str:
        query = {"item": item} if item else None
        return reverse("workshop:part", args=[self.faction.pk, part], query=query)


def known_as(things: Sequence[Named], identity: str) -> Named:
    """Find a weapon or a named pilot by its identity, which outlasts a rename."""
    for thing in things:
        if thing.identity == identity:
            return thing
    raise Http404("That is no longer in this faction.")


def go_to(request: SignedInRequest, address: str) -> HttpResponse:
    """Have the page show another of its parts."""
    if "HX-Request" not in request.headers:
        return redirect(address)
    return trigger_client_event(HttpResponse(status=204), "visit", {"address": address})
