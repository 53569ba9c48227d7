"""Every write to a design. An illegal one is kept as a draft."""

import json
from collections import defaultdict
from typing import Any

from django.core.files.base import File
from django.db import transaction
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.file import ArmyReader, write_refit
from battles.engine.core.army_lists.identities import identified
from battles.ownership import lock_collection
from fleet.accounts.models import User
from fleet.collection.designs.models import Design
from fleet.collection.pictures.uploads import as_upload, discard


def create_design(
    *,
    user: User,
    game: str,
    content: engine.Design,
    picture: "File[Any] | None" = None,
    credit: str = "",
) -> Design:
    """`picture` has been through `fleet.collection.pictures.uploads.reencode`."""
    return Design.objects.create(
        owner=user, game=game, credit=credit, picture=picture or "", **Design.columns(content)
    )


@transaction.atomic
def update_design(
    *,
    user: User,
    design: Design,
    content: engine.Design,
    revision: int | None = None,
    picture: "File[Any] | None" = None,
    remove_picture: bool = False,
) -> Design:
    design = design.locked_for(user)
    old = design.snapshot()
    content = replace(content, weapons=identified(old.weapons, content.weapons))
    changes = Design.columns(content)
    if picture or remove_picture:
        discard(design.picture)
        changes["picture"] = picture or ""
    revised = design.revise(user, revision, **changes)
    _carry_refits_over(design, old, content)
    return revised


def _carry_refits_over(design: Design, old: engine.Design, new: engine.Design) -> None:
    """A weapon that a ship has given up stays off. A listed ship flies its edition's design."""
    ships = design.ships.filter(listing_id="", refit__has_key="drop_weapons")
    sisters = defaultdict(list)
    for pk, refit in ships.values_list("pk", "refit"):
        sisters[json.dumps(refit)].append(pk)
    for written, pks in sisters.items():
        refit = ArmyReader(design.rules).refit(json.loads(written))
        if (followed := refit.following(old, new)) != refit:
            ships.filter(pk__in=pks).update(refit=write_refit(followed))


def copy_design(*, user: User, design: Design) -> Design:
    pixels = design.picture_bytes()
    return create_design(
        user=user,
        game=design.game,
        content=replace(design.snapshot(), name=design.name_for(user)),
        picture=as_upload(pixels) if pixels else None,
        credit=design.credit_for(user),
    )


def _twin(
    user: User, game: str, content: engine.Design, picture: bytes | None = None
) -> Design | None:
    """The user's design with this content, and with this picture if there is one."""
    lock_collection(user)
    namesakes = Design.objects.owned_by(user).filter(game=game, name=content.name)
    twins = (design for design in namesakes if design.snapshot() == content)
    return next((twin for twin in twins if not picture or twin.picture_bytes() == picture), None)


@transaction.atomic(savepoint=False)
def keep_design(
    *, user: User, game: str, content: engine.Design, picture: bytes | None = None, credit: str = ""
) -> Design:
    """The user's own design with this content, created only if they have none."""
    upload = as_upload(picture) if picture else None
    return _twin(user, game, content, picture) or create_design(
        user=user, game=game, content=content, picture=upload, credit=credit
    )


@transaction.atomic
def adopt_design(*, user: User, design: Design) -> Design:
    """The design if it is theirs, or else their copy, which its author can never change."""
    if design.is_owned_by(user):
        return design.locked_for(user)
    twin = _twin(user, design.game, design.snapshot(), design.picture_bytes())
    return twin or copy_design(user=user, design=design)
