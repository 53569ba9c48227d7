from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles.filters import page_of
from battles.forms import TextField
from fleet.accounts.models import User
from fleet.search import passages
from fleet.search.things import KINDS

GLIMPSE = 6
"""This many of each kind are shown, until the reader asks for all of one."""
MOST_WORDS = 10
BOOKS = {"rules": ("Rules", passages.rules), "manual": ("The manual", passages.manual)}


class SearchForm(forms.Form):
    q = TextField(label="Search", required=False, max_length=200)
    kind = forms.ChoiceField(required=False, choices={key: key for key in (*KINDS, *BOOKS)})


class Group(NamedTuple):
    key: str
    title: str
    rows: list[tuple[Any, object]]
    """Each thing with its look, or each passage with its excerpt."""
    has_more: bool


def _sources(
    request: HttpRequest, words: list[str]
) -> Iterator[tuple[str, QuerySet[Any] | list[Any]]]:
    """Give each kind's matches. No query is made until they are read."""
    if isinstance(request.user, User):
        for key, kind in KINDS.items():
            yield key, kind.find(request.user, words)
    for key, (_, book) in BOOKS.items():
        yield key, passages.find(book(), words)


def _group(key: str, found: list[Any], words: list[str], has_more: bool = False) -> Group:
    if kind := KINDS.get(key):
        return Group(key, kind.title, [(thing, kind.look(thing)) for thing in found], has_more)
    return Group(key, BOOKS[key][0], [(each, each.excerpt(words)) for each in found], has_more)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    form.is_valid()
    words = form.cleaned_data.get("q", "").split()[:MOST_WORDS]
    sources = dict(_sources(request, words)) if words else {}
    groups, page = [], None
    if (only := form.cleaned_data.get("kind")) in sources:
        page = page_of(request, sources[only])
        groups.append(_group(only, list(page), words))
    else:
        for key, source in sources.items():
            if found := list(source[: GLIMPSE + 1]):
                groups.append(_group(key, found[:GLIMPSE], words, len(found) > GLIMPSE))
    context = {"form": form, "words": words, "groups": groups, "page": page, "books": BOOKS}
    return render(request, "search/search.html", context)
