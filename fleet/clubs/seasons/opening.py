"""Opening a campaign in a club, moving one in or out, and following one with its next season."""

import re
from typing import Any

from django.db import transaction
from django.urls import reverse

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import MAX_NAME
from fleet.accounts.models import User
from fleet.campaigns import permissions
from fleet.campaigns.entries.army_lists.approving import add_list
from fleet.campaigns.entries.guests import enter_guests
from fleet.campaigns.formats import settings_of_formats
from fleet.campaigns.models import SETTINGS, Campaign, Entry
from fleet.campaigns.notices import review_access
from fleet.campaigns.organising.running import create_campaign
from fleet.clubs.chat.posting import post
from fleet.clubs.members.models import Club
from fleet.clubs.members.permissions import hold_as_organiser
from fleet.clubs.notices.inbox import tell
from fleet.clubs.notices.models import Kind
from fleet.clubs.seasons.shelf import shown_on


@transaction.atomic
def open_campaign(*, user: User, club: Club, **settings: Any) -> Campaign:
    """It approves the lists on the club's shelf that are for its game."""
    club = hold_as_organiser(user, club.pk)
    campaign = create_campaign(user=user, club=club, **settings)
    for row in shown_on(club).filter(edition__game=campaign.game):
        add_list(user=user, campaign=campaign, edition=row.edition)
    post(club.pk, lambda: f"{campaign} is open for entries.", campaign.get_absolute_url())
    return campaign


@transaction.atomic
def move_in(*, user: User, club: Club, campaign: Campaign) -> None:
    club = hold_as_organiser(user, club.pk)
    campaign = permissions.hold_as_organiser(user, campaign)
    if campaign.club_id == club.pk:
        return
    if campaign.club_id:
        raise BadInput(f"{campaign} is in another club. Take it out of that one first.")
    campaign.club = club
    campaign.save(update_fields=["club"])
    permissions.note(campaign, user, "{actor} moved the campaign into a club.", club.name)


@transaction.atomic
def move_out(*, user: User, campaign: Campaign) -> None:
    """An organiser of either the campaign or its club may do this."""
    campaign = permissions.hold(campaign.pk)
    if not (campaign.club and campaign.club.is_run_by(user)):
        permissions.require_organiser(user, campaign)
    if campaign.club:
        release(user, campaign)


def release(user: User, campaign: Campaign) -> None:
    """Take a held campaign out of its club."""
    campaign.club = None
    campaign.save(update_fields=["club"])
    permissions.note(campaign, user, "{actor} took the campaign out of its club.")
    review_access(campaign)


def name_after(campaign: Campaign) -> str:
    """Suggest "Ladder 3" after "Ladder 2", and "Ladder 2" after "Ladder"."""
    name, count = re.subn(r"\d+$", lambda number: str(int(number[0]) + 1), campaign.name)
    return name[:MAX_NAME] if count else f"{name[: MAX_NAME - 2]} 2"


@transaction.atomic
def next_season(*, user: User, campaign: Campaign, name: str) -> Campaign:
    """Copy its settings, lists and organisers, enter its guests, and invite its other players."""
    permissions.require_organiser(user, campaign)
    club = campaign.club
    if club and not club.is_run_by(user):
        raise BadInput("Only an organiser of its club can open the next season.")
    settings = {key: getattr(campaign, key) for key in (*SETTINGS, *settings_of_formats())}
    settings |= {"game": campaign.game, "name": name, "takes_entries": True, "follows": campaign}
    if club:
        season = open_campaign(user=user, club=club, **settings)
    else:
        season = create_campaign(user=user, **settings)
    organisers = {campaign.owner_id, *campaign.co_organisers.values_list("pk", flat=True)}
    season.co_organisers.set(_still_welcome(club, organisers - {user.pk}))
    _copy_lists(user, campaign, season)
    players = list(campaign.entries.filter(status=Entry.Status.ACTIVE, computer=False))
    if guests := [entry.guest for entry in players if entry.is_guest]:
        enter_guests(user=user, campaign=season, names=guests)
    _invite(season, _still_welcome(club, {entry.user_id for entry in players} - {user.pk}))
    return season


def _still_welcome(club: Club | None, users: set[int | None]) -> set[int]:
    barred = set(club.barred.values_list("pk", flat=True)) if club else set()
    return {user for user in users if user and user not in barred}


def _copy_lists(user: User, campaign: Campaign, season: Campaign) -> None:
    """Where the shelf has given the season an edition of the same faction, that one stands."""
    shelved = {row.edition.faction_id: row.edition for row in season.lists.all()}
    for row in campaign.lists.select_related("edition"):
        newer = shelved.get(row.edition.faction_id) if row.edition.faction_id else None
        add_list(user=user, campaign=season, edition=newer or row.edition, required=row.required)


def _invite(season: Campaign, users: set[int]) -> None:
    """Members need no invitation, so only those outside the club are given its secret."""
    members = users & set(season.club.user_ids() if season.club else ())
    facts = {"text": f"You are invited to a new season: {season}.", "subject": season.pk}
    join = reverse("campaigns:join", args=[season.pk])
    tell(Kind.SEASON, members, url=join, scope=season.pk, **facts)
    tell(Kind.SEASON, users - members, url=season.invite_url, **facts)
