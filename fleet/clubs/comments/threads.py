"""The things that can be talked about, and for each who belongs there, moderates and is told."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet
from django.http import Http404

from battles.ownership import hold_account
from fleet.accounts.models import User
from fleet.campaigns.models import Campaign, Fixture
from fleet.campaigns.permissions import hold_part
from fleet.clubs.members.models import Club
from fleet.clubs.members.permissions import hold
from fleet.clubs.models import Comment, Night, Reply
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet

if TYPE_CHECKING:
    from battles.ownership import Visitor


class Thread:
    kind: str
    """The column of `Comment` that refers to the thing."""
    thing: Fixture | Night | Faction
    scope: str
    """The id of what a user must be able to see, to keep a notice from here."""
    key_query = ""

    @property
    def comments(self) -> QuerySet[Comment]:
        return Comment.objects.filter(**{self.kind: self.thing})

    @property
    def url(self) -> str:
        return self.thing.get_absolute_url()

    def authors(self) -> set[int | None]:
        return set(self.comments.values_list("author", flat=True))

    def title_for(self, user_id: int) -> str:
        """What a notice calls it. It names no user, since they may delete their account."""
        raise NotImplementedError

    def hold_for(self, user: User) -> None:
        """Keep the thing and the user from being deleted until the transaction ends."""
        raise NotImplementedError

    def admits(self, user: User) -> bool:
        """Whether a user who can see the thing also belongs there, and so reads and writes."""
        raise NotImplementedError

    def is_moderated_by(self, user: User) -> bool:
        raise NotImplementedError

    def listeners(self) -> Iterable[int | None]:
        raise NotImplementedError

    def takes_account_from(self, user: User) -> bool:
        return False


class FixtureThread(Thread):
    kind = "fixture"
    thing: Fixture

    def __init__(self, fixture: Fixture) -> None:
        self.thing, self.campaign, self.scope = fixture, fixture.campaign, fixture.campaign_id

    def _players(self) -> set[int | None]:
        return {entry.user_id for entry in self.thing.sides.values()}

    def title_for(self, user_id: int) -> str:
        return f"{'your' if user_id in self._players() else 'a'} battle in {self.campaign}"

    def hold_for(self, user: User) -> None:
        hold_part(self.thing)
        hold_account(user.pk)

    def admits(self, user: User) -> bool:
        return Campaign.objects.with_member(user).filter(pk=self.scope).exists()

    def is_moderated_by(self, user: User) -> bool:
        club = self.campaign.club
        return self.campaign.is_run_by(user) or (club is not None and club.is_run_by(user))

    def listeners(self) -> Iterable[int | None]:
        return (self._players() | self.authors()) & self.campaign.insiders()

    def takes_account_from(self, user: User) -> bool:
        was_played = self.thing.state in (*Fixture.UNCONFIRMED, Fixture.State.SETTLED)
        return was_played and self.thing.b_id is not None and user.pk in self._players()


class NightThread(Thread):
    kind = "night"
    thing: Night

    def __init__(self, night: Night) -> None:
        self.thing, self.club, self.scope = night, night.club, night.club_id

    def title_for(self, user_id: int) -> str:
        return f"the night of {self.thing}"

    def hold_for(self, user: User) -> None:
        hold(self.scope)
        hold_account(user.pk)

    def admits(self, user: User) -> bool:
        return self.club.member(user) is not None

    def is_moderated_by(self, user: User) -> bool:
        return self.club.is_run_by(user)

    def listeners(self) -> Iterable[int | None]:
        expected = self.thing.replies.exclude(coming=Reply.Coming.NO).values("member")
        concerned = Q(organises=True) | Q(pk__in=expected) | Q(user__in=self.authors())
        return self.club.members.filter(concerned).values_list("user", flat=True)


class FactionThread(Thread):
    kind = "faction"
    thing: Faction

    def __init__(self, faction: Faction) -> None:
        self.thing = faction.as_published()
        self.scope, self.key_query = faction.pk, faction.key_query

    def title_for(self, user_id: int) -> str:
        return str(self.thing)

    def hold_for(self, user: User) -> None:
        hold_account(user.pk)
        Faction.objects.select_for_update(no_key=True).find(self.scope)

    def admits(self, user: User) -> bool:
        """Its author belongs there, as do their clubs, the clubs that shelve it and its flyers."""
        faction = self.thing
        if faction.is_owned_by(user):
            return faction.is_shared or self.comments.exists()
        if faction.owner_id is None:
            return False
        near = Q(members__user=faction.owner_id) | Q(shelf__edition__faction=faction)
        flown = Fleet.objects.owned_by(user).filter(edition__faction=faction)
        return Club.objects.with_member(user).filter(near).exists() or flown.exists()

    def is_moderated_by(self, user: User) -> bool:
        return self.thing.is_owned_by(user)

    def listeners(self) -> Iterable[int | None]:
        """Only its author is sure to keep sight of a faction, which can become private."""
        return [self.thing.owner_id]


def thread_of(thing: Fixture | Night | Faction) -> Thread:
    if isinstance(thing, Fixture):
        return FixtureThread(thing)
    return NightThread(thing) if isinstance(thing, Night) else FactionThread(thing)


def find_thread(user: "Visitor", kind: str, pk: str, key: str = "") -> Thread:
    """Find the thread of a thing that this user can see, or raise a 404."""
    match kind:
        case "fixture":
            return FixtureThread(Fixture.find_visible(user, pk, key))
        case "night":
            return NightThread(Night.objects.find_for(user, pk))
        case "faction":
            return FactionThread(Faction.objects.visible_to(user, key).find(pk))
    raise Http404("That kind of thing has no comments.")
