"""Table mode's ticks for a fixture. Each phone sends its changes, and gets back the whole sheet.

A change names the version of the mark that its phone last saw. If the other phone has since set
that mark to something else, the mark stays and the change comes back unused, to be shown by name.
"""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Annotated

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from msgspec import Meta, Struct

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.models import MAX_SCORE, Fixture, Scoresheet
from fleet.campaigns.season.log import Sortie

MAX_MARKS = 5000

Name = Annotated[str, Meta(pattern=r"^[\w.]{1,60}\Z")]
Count = Annotated[int, Meta(ge=0, le=2**53)]


class Change(Struct, frozen=True):
    value: Annotated[int, Meta(ge=0, le=MAX_SCORE)]
    label: Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{0,240}\Z")]
    """What the phone called it, for when its ship has left the game."""
    seen: Count
    order: Count
    """Rises with each change that one phone makes."""


class Changes(Struct, frozen=True):
    phone: Name
    changes: Annotated[dict[Name, Change], Meta(max_length=MAX_MARKS)]


class Mark(Struct, frozen=True):
    value: int
    label: str
    version: int
    phone: str
    order: int
    made: datetime


def tag_of(entry: str, sortie: Sortie) -> str:
    """What the names of a ship's marks begin with. Another crew or design has another tag."""
    identity = repr((entry, sortie.ship, sortie.design, sortie.names))
    return hashlib.sha256(identity.encode()).hexdigest()[:12]


def require_ticker(user: User, fixture: Fixture) -> None:
    if fixture.b_id is None or not (fixture.side_of(user) or fixture.campaign.is_run_by(user)):
        raise PermissionDenied("Only its two players or an organiser can keep a game’s score.")


def marks_of(fixture: Fixture) -> dict[str, Mark]:
    stored = Scoresheet.objects.filter(fixture=fixture).values_list("marks", flat=True).first()
    return msgspec.convert(stored or {}, dict[str, Mark])


@transaction.atomic
def tick(*, user: User, fixture: Fixture, sent: Changes) -> list[str]:
    """Apply one phone's changes, and give the names of those that clashed. Safe to repeat."""
    require_ticker(user, fixture)
    sheet, _ = Scoresheet.objects.select_for_update().get_or_create(fixture=fixture)
    marks, clashes = msgspec.convert(sheet.marks, dict[str, Mark]), []
    for name, change in sent.changes.items():
        mark = marks.get(name)
        if mark and mark.phone == sent.phone and mark.order >= change.order:
            continue
        if mark and mark.phone != sent.phone and mark.version != change.seen:
            if mark.value != change.value:
                clashes.append(name)
            continue
        version, now = mark.version + 1 if mark else 1, timezone.now()
        marks[name] = Mark(change.value, change.label, version, sent.phone, change.order, now)
    if len(marks) > MAX_MARKS:
        raise BadInput(f"A game holds up to {MAX_MARKS} ticks.")
    sheet.marks = msgspec.to_builtins(marks)
    sheet.save()
    return clashes


def strays(marks: Mapping[str, Mark], tags: Iterable[str]) -> list[str]:
    """The labels of kills and fates that were ticked for ships other than these."""
    known = set(tags)
    return [
        mark.label
        for name, mark in marks.items()
        if mark.value
        and name.endswith((".kills", ".lost", ".escaped"))
        and name.partition(".")[0] not in known
    ]
