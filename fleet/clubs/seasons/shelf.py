"""The army lists that a club uses."""

from django.db import transaction
from django.db.models import QuerySet

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.entries.army_lists.approving import MAX_LISTS
from fleet.clubs.members.models import Club
from fleet.clubs.members.permissions import hold_as_organiser
from fleet.clubs.models import Shelved
from fleet.collection.army_lists.editions import hold_edition
from fleet.collection.army_lists.models import Edition


def shown_on(club: Club) -> QuerySet[Shelved]:
    """Leave out the lists of factions that an administrator has hidden."""
    return club.shelf.exclude(edition__faction__hidden=True).select_related("edition")


@transaction.atomic
def shelve(*, user: User, club: Club, edition: Edition) -> None:
    """It takes the place of any other edition of its faction. Campaigns keep what they have."""
    club, edition = hold_as_organiser(user, club.pk), hold_edition(edition)
    if edition.faction_id:
        club.shelf.filter(edition__faction=edition.faction_id).exclude(edition=edition).delete()
    if club.shelf.filter(edition__game=edition.game).exclude(edition=edition).count() >= MAX_LISTS:
        raise BadInput(f"A shelf holds at most {MAX_LISTS} lists for each game.", field="edition")
    club.shelf.get_or_create(edition=edition)


@transaction.atomic
def unshelve(*, user: User, club: Club, edition_id: str) -> None:
    hold_as_organiser(user, club.pk).shelf.filter(edition=edition_id).delete()
