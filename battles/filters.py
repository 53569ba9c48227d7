"""Narrowing and paging a list."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, Self, cast

from django import forms
from django.core.paginator import Page, Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.safestring import SafeString

from battles.engine.registry import GAMES
from battles.forms import TextField
from battles.games import ANY_GAME
from battles.ownership import OwnedQuerySet
from battles.prepared import prepared

if TYPE_CHECKING:
    from battles.ownership import Visitor


def page_of(request: HttpRequest, things: QuerySet[Any] | list[Any], size: int = 24) -> Page[Any]:
    return Paginator(things, size).get_page(request.GET.get("page"))


def own_page(
    request: HttpRequest, form: "Filter", things: Callable[[], OwnedQuerySet[Any]], size: int = 24
) -> Page[Any]:
    """Of the user's things. `things` must be one function for all calls: its query is prepared."""
    user = request.user
    if request.GET:
        return page_of(request, form.narrow(things().owned_by(user)), size)
    rows = _first_page(things, user, range(size))
    total = len(rows) if len(rows) < size else sum(_number_owned(things, user))
    return Page(rows, 1, Paginator(range(total), size))


@prepared
def _first_page(
    things: Callable[[], OwnedQuerySet[Any]], user: "Visitor", places: range
) -> QuerySet[Any]:
    return things().owned_by(user)[: len(places)]


@prepared
def _number_owned(things: Callable[[], OwnedQuerySet[Any]], user: "Visitor") -> QuerySet[Any, int]:
    owners = things().owned_by(user).order_by().values("owner")
    numbers: QuerySet[Any, int] = owners.annotate(n=Count("pk")).values_list("n", flat=True)
    return numbers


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
        """Its fields as HTML. Blank ones are drawn once, so their choices must never change."""
        if any(self.data.get(name) for name in self.fields):
            return _controls(self)
        return _blank_controls(type(self))

    def narrow(self, things: QuerySet[Any]) -> QuerySet[Any]:
        self.is_valid()
        if words := self.cleaned_data.get("q"):
            matches = [(f"{column}__icontains", words) for column in self.searched]
            things = things.filter(Q(*matches, _connector=Q.OR))
        wanted = {name: self.cleaned_data.get(name) for name in self.exact}
        return things.filter(**{name: value for name, value in wanted.items() if value})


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
    searched = ("a_name", "b_name")
    exact = ("game", "scenario")

    scenario = forms.ChoiceField(
        required=False,
        choices={
            "": "Any",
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
