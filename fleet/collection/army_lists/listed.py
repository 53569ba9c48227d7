"""The ships of published lists, as designs of one's own."""

from battles.ownership import is_id
from fleet.accounts.models import User
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import keep_design


def own_design(*, user: User, edition: Edition, design_id: str) -> Design:
    """Find the user's copy of one of the edition's ships, or create it if they have none."""
    content = edition.listings[design_id].design
    return keep_design(
        user=user,
        game=edition.game,
        content=content,
        picture=edition.picture_of(design_id),
        credit=f"{content.name}, of {edition.name}",
    )


def published_design(*, user: User, design_id: str) -> Design | None:
    """Give the user a copy of this ship, from the newest edition with it that they can see."""
    if not is_id(design_id):
        return None
    editions = Edition.objects.visible_to(user).filter(design_ids__icontains=f'"{design_id}"')
    edition = editions.order_by("-created").first()
    return own_design(user=user, edition=edition, design_id=design_id) if edition else None
