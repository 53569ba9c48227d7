"""What the things in a player's collection have in common."""

import copy
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, TypeVar

from django.db import models, transaction

from battles.alphabet import plain
from battles.engine.core.errors import BadInput
from battles.engine.core.fields import Field, Value
from battles.engine.core.fleet import MAX_NAME
from battles.ownership import Owned, Shared
from fleet.accounts.models import User

Row = TypeVar("Row", bound=models.Model)


class Copyable(Shared):
    """A named thing that others may copy. A copy is the copier's own, and credits its author."""

    name = models.CharField(max_length=MAX_NAME)
    credit = models.CharField(max_length=250, blank=True, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def author(self) -> str:
        if not self.owner:
            return "Ready Room"
        return "a visitor" if self.owner.is_placeholder else self.owner.username

    @property
    def cost_of_deleting(self) -> str:
        """Say what else is lost with it, if anything is."""
        return ""

    def name_for(self, copier: models.Model) -> str:
        """Name a copy. Its owner's own duplicate gets a name that tells it apart."""
        if self.owner_id != copier.pk:
            return self.name
        things = type(self).objects.filter(owner=copier.pk, game=self.game)
        taken = set(things.values_list("name", flat=True))
        endings = (f" (copy {number})" if number > 1 else " (copy)" for number in count(1))
        names = (self.name[: MAX_NAME - len(ending)].rstrip() + ending for ending in endings)
        return next(name for name in names if name not in taken)

    def credit_for(self, copier: models.Model) -> str:
        """Credit a copy. Credit stays with the first author, however far the thing travels."""
        if self.credit or self.owner_id == copier.pk:
            return self.credit
        return f"{self.name} by {self.author}"


def showing(row: Row, columns: Mapping[str, Any]) -> Row:
    """Give a copy of the row with other values in these columns. It is never to be saved."""
    shown = copy.copy(row)
    vars(shown).update(columns)
    return shown


def stored_values(fields: Iterable[Field], stored: Mapping[str, Any]) -> dict[str, Value]:
    """Read declared values from a JSON column. A field newer than the row takes its default."""
    values = {}
    for field in fields:
        value = stored.get(field.key, field.default)
        values[field.key] = tuple(value) if isinstance(value, list) else value
    return values


def _fleet_names(rows: list[models.Model]) -> list[str]:
    """Name the fleets of the rows that forbid a deletion, of which Django loads only the ids."""
    model = type(rows[0])
    whole = model._default_manager.filter(pk__in=[row.pk for row in rows])
    if hasattr(model, "fleet"):
        whole = whole.select_related("fleet")
    return sorted({str(getattr(row, "fleet", row)) for row in whole}, key=plain)


@transaction.atomic
def delete_thing(*, user: User, thing: Owned) -> None:
    """Delete anything that the user owns, unless one of their fleets depends on it."""
    try:
        thing = thing.locked_for(user)
        thing.before_deleting()
        thing.delete()
    except models.RestrictedError as error:
        fleets = _fleet_names(list(error.restricted_objects))
        raise BadInput(
            f"{thing} is still used by {', '.join(fleets)}. Remove it there first."
        ) from None
