"""The ships of published lists, as designs of one's own."""

from collections.abc import Iterable

from battles.ownership import is_id
from fleet.accounts.models import User
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import Wanted, keep_designs


def own_designs(*, user: User, edition: Edition, design_ids: Iterable[str]) -> dict[str, Design]:
    """Find the user's copies of these ships of the edition, and create those that they lack."""
    listed = {pk: edition.listings[pk].design for pk in design_ids}
    pictures = edition.pictures_of(listed)
    wanted = [
        Wanted(edition.game, content, pictures.get(pk), f"{content.name}, of {edition.name}")
        for pk, content in listed.items()
    ]
    return dict(zip(listed, keep_designs(user=user, wanted=wanted), strict=True))


def own_design(*, user: User, edition: Edition, design_id: str) -> Design:
    return own_designs(user=user, edition=edition, design_ids=[design_id])[design_id]


def published_design(*, user: User, design_id: str) -> Design | None:
    """Give the user a copy of this ship, from the newest edition with it that they can see."""
    if not is_id(design_id):
        return None
    editions = Edition.objects.visible_to(user).filter(design_ids__icontains=f'"{design_id}"')
    edition = editions.order_by("-created").first()
    return own_design(user=user, edition=edition, design_id=design_id) if edition else None
