from collections.abc import Sequence
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils import timezone

from battles.alphabet import plain
from fleet.accounts.models import User
from fleet.campaigns.models import Campaign, Fixture
from fleet.campaigns.models.livery import spare_livery
from fleet.clubs.comments.threads import thread_of
from fleet.clubs.comments.writing import mark_read
from fleet.clubs.members.models import Club
from fleet.clubs.models import Night
from fleet.clubs.models.comments import MAX_COMMENT
from fleet.clubs.models.nights import LASTS
from fleet.collection.factions.models import Faction

register = template.Library()

# The home page asks these two, and building them would cost far more than answering them.
_CLUBS = """
    SELECT club.id, club.name, club.emblem, club.time_zone FROM members_club club
    JOIN members_member member ON member.club_id = club.id WHERE member.user_id = %s
"""
_NEXT_NIGHTS = """
    SELECT id, club_id, starts, place, cancelled FROM clubs_night WHERE id IN (
        SELECT (
            SELECT id FROM clubs_night
            WHERE club_id = member.club_id AND starts > %s AND NOT cancelled
            ORDER BY starts, id LIMIT 1
        ) FROM members_member member WHERE member.user_id = %s
    )
"""


@register.inclusion_tag("clubs/comments/talk.html")
def talk(request: HttpRequest, thing: Fixture | Night | Faction) -> dict[str, Any]:
    """Show its comments to someone who belongs there. Seeing them clears their notice."""
    user, thread = request.user, thread_of(thing)
    if not (isinstance(user, User) and thread.admits(user)):
        return {}
    mark_read(user, thread)
    said = list(thread.comments.select_related("author").prefetch_related("photos"))
    accounts = [comment for comment in said if comment.is_account]
    has_told = any(account.author == user for account in accounts)
    return {
        "user": user,
        "thread": thread,
        "accounts": accounts,
        "comments": [comment for comment in said if not comment.is_account],
        "moderates": bool(said) and thread.is_moderated_by(user),
        "may_tell": not has_told and thread.takes_account_from(user),
        "most": MAX_COMMENT,
    }


@register.simple_tag
def clubs_of(request: HttpRequest) -> list[tuple[Club, Night | None]]:
    """The user's clubs, each with its next night."""
    user, nights = request.user.pk, {}
    clubs = {club.pk: club for club in Club.objects.raw(_CLUBS, [user])}
    for night in Night.objects.raw(_NEXT_NIGHTS, [timezone.now() - LASTS, user]) if clubs else ():
        if club := clubs.get(night.club_id):
            night.club, nights[club] = club, night
    in_order = sorted(clubs.values(), key=lambda club: (plain(club.name), club.pk))
    return [(club, nights.get(club)) for club in in_order]


@register.simple_tag
def club_of(request: HttpRequest, campaign: Campaign) -> Club | None:
    """Its club, if the reader is a member."""
    if campaign.club_id is None:
        return None
    joined = Club.objects.filter(pk=campaign.club_id, members__user=request.user.pk or 0)
    return next(iter(joined.order_by()), None)


@register.filter
def club_colours(club: Club) -> Sequence[str]:
    return spare_livery(club.pk).colours


@register.filter
def days_away(night: Night) -> str:
    days = (night.local.date() - timezone.localdate(timezone=night.club.zone)).days
    if days < 0:
        return "Under way" if night.is_open else "Over"
    return {0: "Today", 1: "Tomorrow"}.get(days, f"In {days} days")
