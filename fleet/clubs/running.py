"""Every write to a club and its membership."""

import secrets
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404

from battles.engine.core.errors import BadInput
from battles.ownership import hold_account
from fleet.accounts.models import User
from fleet.campaigns.notices import review_access
from fleet.clubs.members.models import Club, Member, new_secret
from fleet.clubs.members.permissions import hold, hold_as_member, hold_as_organiser
from fleet.clubs.nights.planning import keep_hours
from fleet.clubs.notices.inbox import withdraw
from fleet.clubs.notices.models import Kind
from fleet.clubs.seasons.opening import release
from fleet.clubs.seasons.shelf import take_home

MAX_MEMBERS = 1000
MAX_CLUBS_RUN = 50


@transaction.atomic
def create_club(*, user: User, **values: Any) -> Club:
    hold_account(user.pk)
    if Club.objects.run_by(user).count() >= MAX_CLUBS_RUN:
        raise BadInput(f"You organise {MAX_CLUBS_RUN} clubs, which is the limit.")
    club = Club.objects.create(**values)
    club.members.create(user=user, organises=True)
    return club


@transaction.atomic
def update_club(*, user: User, club: Club, revision: int | None = None, **values: Any) -> Club:
    club = hold_as_organiser(user, club.pk)
    zone = club.zone
    if "time_zone" in club.revise(revision, **values):
        keep_hours(club, zone)
    return club


@transaction.atomic
def set_shared(*, user: User, club: Club, shared: bool) -> None:
    """A link dies when the club becomes private, and never comes back."""
    club = hold_as_organiser(user, club.pk)
    club.share_key = (club.share_key or new_secret()) if shared else ""
    club.save(update_fields=["share_key"])


@transaction.atomic
def renew_invite(*, user: User, club: Club) -> None:
    club = hold_as_organiser(user, club.pk)
    club.invite = new_secret()
    club.save(update_fields=["invite"])


def require_invitation(club: Club, invite: str) -> None:
    if not secrets.compare_digest(invite.encode(errors="replace"), club.invite.encode()):
        raise Http404("This invitation is not valid. Ask an organiser for a new one.")


@transaction.atomic
def join(*, user: User, club: Club, invite: str) -> tuple[Member, bool]:
    """The user's membership, and whether it is new."""
    club = hold(club.pk)
    if member := club.member(user):
        return member, False
    require_invitation(club, invite)
    if club.barred.filter(pk=user.pk).exists():
        raise PermissionDenied("An organiser removed you, and only they can let you back.")
    if club.members.count() >= MAX_MEMBERS:
        raise BadInput(f"This club is full: it holds {MAX_MEMBERS} members.")
    hold_account(user.pk)
    return club.members.create(user=user), True


def _require_another_organiser(member: Member) -> None:
    others = member.club.members.filter(organises=True).exclude(pk=member.pk)
    if not others.exists():
        raise BadInput("A club needs an organiser. Make someone else one first, or delete it.")


def _part(member: Member) -> None:
    """Their entries stay, and with them their sight of those campaigns."""
    club = member.club
    _require_another_organiser(member)
    take_home(member)
    member.delete()
    withdraw(user=member.user_id, scope=club.pk)
    told_of = member.user.notices.values("scope")
    for campaign in club.campaigns.filter(pk__in=told_of).order_by("pk").select_for_update():
        review_access(campaign)


@transaction.atomic
def leave(*, user: User, club: Club) -> None:
    _part(hold_as_member(user, club.pk).members.get(user=user))


@transaction.atomic
def remove_member(*, user: User, club: Club, username: str) -> None:
    club = hold_as_organiser(user, club.pk)
    if member := club.members.filter(user__username=username).first():
        _part(member)
        club.barred.add(member.user_id)


@transaction.atomic
def let_back(*, user: User, club: Club, username: str) -> None:
    """The invitation works for them again."""
    club = hold_as_organiser(user, club.pk)
    club.barred.remove(*club.barred.filter(username=username))


@transaction.atomic
def set_organiser(*, user: User, club: Club, username: str, organises: bool) -> None:
    club = hold_as_organiser(user, club.pk)
    if not (member := club.members.filter(user__username=username).first()):
        raise BadInput(f"{username} is not a member.")
    if not organises:
        _require_another_organiser(member)
        withdraw(user=member.user_id, kind=Kind.CHANNEL, subject=club.pk)
    member.organises = organises
    member.save(update_fields=["organises"])


@transaction.atomic
def delete_club(*, user: User, club: Club) -> None:
    """Its campaigns stay, with their own players and organisers."""
    club = hold_as_organiser(user, club.pk)
    for campaign in club.campaigns.order_by("pk").select_for_update():
        release(user, campaign)
    withdraw(scope=club.pk)
    club.delete()
