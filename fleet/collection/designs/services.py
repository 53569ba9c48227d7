"""Every write to a design. An illegal one is kept as a draft."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core.files.base import File
from django.db import transaction
from django.db.models import prefetch_related_objects
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.file import ArmyReader, write_refit
from battles.engine.core.army_lists.identities import identified
from battles.ownership import hold_account, lock_collection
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


class Wanted(NamedTuple):
    """A design that a user is to have. Without a picture, a twin with any picture will do."""

    game: str
    content: engine.Design
    picture: bytes | None = None
    credit: str = ""

    def is_met_by(self, design: Design) -> bool:
        if design.snapshot() != self.content:
            return False
        return not self.picture or design.picture_bytes() == self.picture

    def is_met_with(self, other: "Wanted") -> bool:
        same = (self.game, self.content) == (other.game, other.content)
        return same and self.picture in (None, other.picture)

    def unsaved(self, user: User) -> Design:
        picture = as_upload(self.picture) if self.picture else ""
        columns = Design.columns(self.content)
        return Design(owner=user, game=self.game, credit=self.credit, picture=picture, **columns)


@transaction.atomic(savepoint=False)
def keep_designs(*, user: User, wanted: Sequence[Wanted]) -> list[Design]:
    """Find the user's own design for each of these, and create those that they lack."""
    if not wanted:
        return []
    hold_account(user.pk)
    namesakes = defaultdict(list)
    for design in Design.objects.owned_by(user).filter(name__in={w.content.name for w in wanted}):
        namesakes[design.game, design.name].append(design)
    kept: list[tuple[Wanted, Design]] = []
    new = []
    for each in wanted:
        earlier = (design for other, design in kept if each.is_met_with(other))
        stored = filter(each.is_met_by, namesakes[each.game, each.content.name])
        if not (twin := next(earlier, None) or next(stored, None)):
            new.append(twin := each.unsaved(user))
        kept.append((each, twin))
    Design.objects.bulk_create(new)
    return [design for _, design in kept]


def keep_design(*, user: User, game: str, content: engine.Design) -> Design:
    return keep_designs(user=user, wanted=[Wanted(game, content)])[0]


@transaction.atomic
def adopt_designs(*, user: User, designs: Sequence[Design]) -> list[Design]:
    """Give each design if it is theirs, or else their copy, which its author can never change."""
    lock_collection(user)
    own = Design.objects.owned_by(user).select_for_update()
    adopted = own.find_all(design.pk for design in designs if design.is_owned_by(user))
    others = [design for design in dict.fromkeys(designs) if design.pk not in adopted]
    prefetch_related_objects(others, "owner")
    wanted = [Wanted(d.game, d.snapshot(), d.picture_bytes(), d.credit_for(user)) for d in others]
    adopted.update(zip((d.pk for d in others), keep_designs(user=user, wanted=wanted), strict=True))
    return [adopted[design.pk] for design in designs]


def adopt_design(*, user: User, design: Design) -> Design:
    return adopt_designs(user=user, designs=[design])[0]
