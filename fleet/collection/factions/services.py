"""Every write to a faction. One that breaks its budget is kept as a draft."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.ownership import lock_collection, require_unchanged
from fleet.accounts.models import User
from fleet.collection.factions.models import Faction


def create_faction(*, user: User, game: str, content: engine.Faction, credit: str = "") -> Faction:
    return Faction.objects.create(owner=user, game=game, credit=credit, **Faction.columns(content))


@transaction.atomic
def update_faction(
    *, user: User, faction: Faction, content: engine.Faction, revision: int | None = None
) -> Faction:
    return faction.revise(user, revision, **Faction.columns(content))


def columns_of(faction: Faction, keys: Iterable[str]) -> dict[str, Any]:
    return {key: getattr(faction, key) for key in keys}


@transaction.atomic
def change_faction(
    *, user: User, faction: Faction, revision: int | None = None, **changes: Any
) -> Faction:
    """Change some of its fields. `revision` is the `revision_of` their columns, as last read."""
    faction = faction.locked_for(user)
    require_unchanged(columns_of(faction, changes), revision)
    return update_faction(
        user=user, faction=faction, content=replace(faction.snapshot(), **changes)
    )


def copy_faction(*, user: User, faction: Faction) -> Faction:
    credit = faction.credit_for(user)
    content = replace(faction.snapshot(), name=faction.name_for(user))
    return create_faction(user=user, game=faction.game, content=content, credit=credit)


@transaction.atomic(savepoint=False)
def keep_faction(*, user: User, game: str, content: engine.Faction, credit: str = "") -> Faction:
    """Find the user's faction with this content, or create it if they have none."""
    lock_collection(user)
    for faction in Faction.objects.owned_by(user).filter(game=game, name=content.name):
        if faction.snapshot() == content:
            return faction
    return create_faction(user=user, game=game, content=content, credit=credit)


@transaction.atomic
def adopt_faction(*, user: User, faction: Faction) -> Faction:
    """Return the user's own faction, or their copy of another's, which its author cannot change."""
    if faction.is_owned_by(user):
        return faction.locked_for(user)
    faction = faction.as_published()
    credit = faction.credit_for(user)
    return keep_faction(user=user, game=faction.game, content=faction.snapshot(), credit=credit)
