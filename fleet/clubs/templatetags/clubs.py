from typing import Any

from django import template
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest
from django.utils import timezone

from fleet.accounts.models import User
from fleet.campaigns.models import Campaign, Fixture
from fleet.clubs.comments.threads import thread_of
from fleet.clubs.comments.writing import mark_read
from fleet.clubs.members.models import Club
from fleet.clubs.models import Night
from fleet.clubs.models.comments import MAX_COMMENT
from fleet.collection.factions.models import Faction

register = template.Library()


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
    clubs = list(Club.objects.with_member(request.user))
    coming = Night.objects.to_come().filter(club=OuterRef("club"), cancelled=False)
    first = Night.objects.filter(club__in=clubs, pk=Subquery(coming.values("pk")[:1]))
    nights = {night.club_id: night for night in first.to_come().select_related("club")}
    return [(club, nights.get(club.pk)) for club in clubs]


@register.simple_tag
def club_of(request: HttpRequest, campaign: Campaign) -> Club | None:
    """Its club, if the reader is a member."""
    if campaign.club_id is None:
        return None
    return Club.objects.with_member(request.user).filter(pk=campaign.club_id).first()


@register.filter
def days_away(night: Night) -> str:
    days = (night.local.date() - timezone.localdate(timezone=night.club.zone)).days
    if days < 0:
        return "Under way" if night.is_open else "Over"
    return {0: "Today", 1: "Tomorrow"}.get(days, f"In {days} days")
