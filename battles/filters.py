"""Narrowing and paging a list."""

from functools import cache, reduce
from operator import or_
from typing import Any, Self, cast

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.safestring import SafeString

from battles.engine.core.missions.kit import OWN_MISSION
from battles.engine.registry import GAMES
from battles.forms import TextField
from battles.games import ANY_GAME
from battles.ownership import OwnedQuerySet


def page_of(request: HttpRequest, things: QuerySet[Any] | list[Any], size: int = 24) -> Page[Any]:
    return Paginator(things, size).get_page(request.GET.get("page"))


def own_page(
    request: HttpRequest, form: "Filter", things: OwnedQuerySet[Any], size: int = 24
) -> Page[Any]:
    """The page that the request asks for, of those of the user's things that the form admits."""
    found = form.narrow(things.owned_by(request.user))
    if "page" in request.GET:
        return page_of(request, found, size)
    # Most collections fit on their first page, and then they need no query to count them.
    first = list(found[:size])
    return Page(first, 1, Paginator(first if len(first) < size else found, size))


class Filter(forms.Form):
    """A field that is blank or wrong narrows nothing; a wrong one is marked."""

    searched: tuple[str, ...] = ("name",)
    exact: tuple[str, ...] = ("game",)

    q = TextField(label="Search", required=False, widget=forms.SearchInput)
    game = forms.ChoiceField(choices=ANY_GAME, required=False)

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        """Requests with no query share one blank form."""
        return cls(request.GET) if request.GET else cast(Self, _blank(cls))

    def controls(self) -> SafeString:
        """Draw its fields. Blank ones are drawn only once, so their choices must never change."""
        if any(self.data.get(name) for name in self.fields):
            return _controls(self)
        return _blank_controls(type(self))

    def narrow(self, things: QuerySet[Any]) -> QuerySet[Any]:
        self.is_valid()
        if words := self.cleaned_data.get("q"):
            matches = [Q((f"{column}__plain__contains", words)) for column in self.searched]
            things = things.filter(reduce(or_, matches))
        wanted = {name: self.cleaned_data.get(name) for name in self.exact}
        given = {name: value for name, value in wanted.items() if value}
        return things.filter(**given) if given else things


def _controls(form: Filter) -> SafeString:
    return SafeString("".join(field.as_field_group() for field in form))


@cache
def _blank(kind: type[Filter]) -> Filter:
    (form := kind({})).full_clean()
    return form


@cache
def _blank_controls(kind: type[Filter]) -> SafeString:
    return _controls(_blank(kind))


class BattleFilter(Filter):
    searched = ("a_name", "b_name", "mission_name")
    exact = ("game", "scenario")

    scenario = forms.ChoiceField(
        label="Mission",
        required=False,
        choices={
            "": "Any",
            OWN_MISSION: "Written by a player",
            **{rules.name: {s.key: s.name for s in rules.scenarios} for rules in GAMES.values()},
        },
    )
    result = forms.ChoiceField(
        required=False,
        choices={"": "Any", "a": "First fleet won", "b": "Second fleet won", "draw": "Draw"},
    )

    def narrow(self, things: QuerySet[Any]) -> QuerySet[Any]:
        things = super().narrow(things)
        if result := self.cleaned_data.get("result"):
            things = things.filter(winner="" if result == "draw" else result)
        return things
