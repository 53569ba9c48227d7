"""The army lists, missions and operations that a club uses."""

from django.db import transaction
from django.db.models import Q, QuerySet

from battles.engine.core.errors import BadInput
from battles.ownership import Visibility
from fleet.accounts.models import User
from fleet.campaigns.entries.army_lists.approving import MAX_LISTS
from fleet.clubs.members.models import Club, Member
from fleet.clubs.members.permissions import hold_as_organiser
from fleet.clubs.models import Shelved
from fleet.collection.army_lists.editions import hold_edition, tell_flyers
from fleet.collection.army_lists.models import Edition
from fleet.collection.shelves import Shelvable, copy_shelvable, shelvable_kinds

MAX_SHELVED = 100
"""A shelf holds this many missions, and as many operations."""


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
        raise BadInput(
            f"A shelf holds at most {MAX_LISTS} factions for each game.", field="edition"
        )
    _, is_new = club.shelf.get_or_create(edition=edition)
    # Those who fly a public faction heard of this edition when it was published.
    if is_new and edition.faction and edition.faction.visibility != Visibility.PUBLIC:
        tell_flyers(edition, Q(owner__in=club.members.values("user")))


@transaction.atomic
def unshelve(*, user: User, club: Club, edition_id: str) -> None:
    hold_as_organiser(user, club.pk).shelf.filter(edition=edition_id).delete()


def missions_on(club: Club) -> list[Shelvable]:
    """List its missions, and then its operations."""
    shelved = (kind.objects.shelved_by([club]).defer("content") for kind in shelvable_kinds())
    return [thing for things in shelved for thing in things]


@transaction.atomic
def shelve_mission(*, user: User, club: Club, thing: Shelvable) -> Shelvable:
    """Shelve a mission or an operation that the user can see.

    Another player's is copied to the user's collection, and the copy is shelved. So its author
    can neither change what the club flies, nor have later work shown to the club unasked.
    """
    club, kind = hold_as_organiser(user, club.pk), type(thing)
    shelved = kind.objects.filter(clubs=club)
    if shelved.filter(pk=thing.pk).exists():
        return thing
    if shelved.count() >= MAX_SHELVED:
        raise BadInput(f"A shelf holds at most {MAX_SHELVED} {kind._meta.verbose_name_plural}.")
    if thing.is_owned_by(user):
        thing = thing.locked_for(user)
    elif thing.owner_id:
        twins = (each for each in shelved.filter(name=thing.name) if each.content == thing.content)
        thing = next(twins, None) or copy_shelvable(user=user, thing=thing)
    thing.clubs.add(club)
    return thing


@transaction.atomic
def unshelve_mission(*, user: User, club: Club, kind: type[Shelvable], pk: str) -> None:
    club = hold_as_organiser(user, club.pk)
    if thing := kind.objects.filter(pk=pk).first():
        thing.clubs.remove(club)


def take_home(member: Member) -> None:
    """What a departing member owns leaves the shelf with them. The caller holds the club."""
    for kind in shelvable_kinds():
        for thing in kind.objects.filter(owner=member.user_id, clubs=member.club_id):
            thing.clubs.remove(member.club)
