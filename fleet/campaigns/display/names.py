"""Loading the people whom a row mentions, for a page that only names them."""

from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Model, QuerySet

from fleet.accounts.models import User
from fleet.campaigns.models import Entry, Fixture, Result

Row = TypeVar("Row", bound=Model)
Meeting = TypeVar("Meeting", Fixture, Result)

_NAMING = {User: {"id", "username"}, Entry: {"id", "user", "guest", "name", "status", "look"}}


def with_names(rows: QuerySet[Row], *people: str) -> QuerySet[Row]:
    """`people` are relations to users or entries. Their other columns are deferred."""
    joined: dict[str, type[User | Entry]] = {}
    for relation in people:
        if rows.model._meta.get_field(relation).related_model is Entry:
            joined |= {relation: Entry, f"{relation}__user": User}
        else:
            joined[relation] = User
    unused = (
        f"{path}__{field.name}"
        for path, model in joined.items()
        for field in model._meta.fields
        if field.name not in _NAMING[model]
    )
    return rows.select_related(*joined).defer(*unused)


def named_entries(ids: Iterable[str | None]) -> dict[str | None, Entry]:
    """Load these entries by id, with the same few columns."""
    entries = Entry.objects.filter(pk__in={pk for pk in ids if pk}).select_related("user")
    return {entry.pk: entry for entry in entries.only(*_NAMING[Entry], "user__username")}


def name_sides(meetings: list[Meeting]) -> list[Meeting]:
    """Give these fixtures or results their two entries, in one query or none."""
    if meetings:
        entries = named_entries(pk for each in meetings for pk in (each.a_id, each.b_id))
        for each in meetings:
            each.a, each.b = entries[each.a_id], entries.get(each.b_id)
    return meetings
