"""Every write to a player's own traits."""

from collections.abc import Iterable
from itertools import chain, count

from django.db import transaction
from msgspec.structs import replace

from battles.engine.analysis.check import crewed
from battles.engine.core import fleet as engine
from battles.engine.core.errors import BadInput
from battles.engine.core.own_traits.sampling import given_to
from battles.engine.core.ruleset import RuleSet
from battles.ownership import lock_collection
from fleet.accounts.models import User
from fleet.collection.trait_editor.bearers import replace_trait, traits_borne
from fleet.collection.traits.models import OwnTrait

MAX_KEPT = 200
"""A user may keep this many traits for each game."""


def _kept(user: User, game: str) -> dict[engine.OwnTrait, OwnTrait]:
    lock_collection(user)
    return {row.snapshot(): row for row in OwnTrait.objects.owned_by(user).filter(game=game)}


@transaction.atomic
def keep_trait(*, user: User, game: str, content: engine.OwnTrait) -> OwnTrait:
    """Find the user's trait with this definition, or create it if they have none."""
    if content in (kept := _kept(user, game)):
        return kept[content]
    if len(kept) >= MAX_KEPT:
        raise BadInput(f"You have {MAX_KEPT} traits for this game, which is the limit.")
    return OwnTrait.objects.create(owner=user, game=game, **OwnTrait.columns(content))


@transaction.atomic
def write_trait(*, user: User, game: str, content: engine.OwnTrait) -> OwnTrait:
    """Keep a new trait. Its key is numbered if another, since renamed, was first given that key."""
    taken = {own.key for own in _kept(user, game) if own.name != content.name}
    numbered = (f"{content.key[: engine.MAX_NAME - 4]}_{number}" for number in count(2))
    key = next(key for key in chain([content.key], numbered) if key not in taken)
    return keep_trait(user=user, game=game, content=replace(content, key=key))


@transaction.atomic
def update_trait(
    *, user: User, trait: OwnTrait, content: engine.OwnTrait, revision: int | None = None
) -> OwnTrait:
    """Change a trait, and its copy in each of the user's things that bears it."""
    old = trait.locked_for(user).snapshot()
    if content.kind != old.kind:
        raise BadInput("a trait cannot change its kind. Write a new one.", field="kind")
    if content != old:
        if content in _kept(user, trait.game):
            raise BadInput("You already have another trait that is exactly this.")
        replace_trait(user, trait.game, old, content)
    return trait.revise(user, revision, **OwnTrait.columns(content))


def strays(user: User) -> list[tuple[str, engine.OwnTrait]]:
    """List the traits that came with a copy or an import, and that the user has not kept."""
    kept = {(row.game, row.snapshot()) for row in OwnTrait.objects.owned_by(user)}
    return sorted(traits_borne(user) - kept)


@transaction.atomic
def keep_traits(*, user: User, traits: Iterable[tuple[str, engine.OwnTrait]]) -> None:
    for game, content in traits:
        keep_trait(user=user, game=game, content=content)


def aboard(rules: RuleSet, own: engine.OwnTrait, design: engine.Design) -> engine.Design:
    """Give the design the trait.

    A talent or a faction trait is tried as a ship trait, which plays and costs the same.
    """
    own = own if own.kind == "weapon" else replace(own, kind="ship")
    ship, _ = given_to(own, crewed(rules, design), engine.NO_FACTION)
    return ship.design
