"""Every write to a design. An illegal one is kept as a draft."""

import secrets
from pathlib import PurePath
from typing import Any

from django.core.files.base import ContentFile, File
from django.db import transaction
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.ownership import lock_collection
from fleet.accounts.models import User
from fleet.designs.models import Design
from fleet.pictures import discard


def create_design(
    *,
    user: User,
    game: str,
    content: engine.Design,
    picture: "File[Any] | None" = None,
    credit: str = "",
) -> Design:
    """`picture` has been through `fleet.pictures.reencode`."""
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
    changes = Design.columns(content)
    if picture or remove_picture:
        discard(design.locked_for(user).picture)
        changes["picture"] = picture or ""
    return design.revise(user, revision, **changes)


def copy_design(*, user: User, design: Design) -> Design:
    picture = None
    if pixels := design.picture_bytes():
        picture = ContentFile(pixels, secrets.token_hex(16) + PurePath(str(design.picture)).suffix)
    return create_design(
        user=user,
        game=design.game,
        content=replace(design.snapshot(), name=design.name_for(user)),
        picture=picture,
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
def keep_design(*, user: User, game: str, content: engine.Design) -> Design:
    """The user's own design with this content, created only if they have none."""
    return _twin(user, game, content) or create_design(user=user, game=game, content=content)


@transaction.atomic
def adopt_design(*, user: User, design: Design) -> Design:
    """The design if it is theirs, or else their copy, which its author can never change."""
    if design.is_owned_by(user):
        return design.locked_for(user)
    twin = _twin(user, design.game, design.snapshot(), design.picture_bytes())
    return twin or copy_design(user=user, design=design)
