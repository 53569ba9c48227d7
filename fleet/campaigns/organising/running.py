"""Every write to a campaign as a whole."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction

from battles.engine.core.errors import BadInput, Problem, quoted
from battles.engine.registry import find_game
from battles.models import Battle
from battles.ownership import hold_account, require_revision
from fleet.accounts.models import User
from fleet.accounts.services import user_named
from fleet.campaigns import notices
from fleet.campaigns.entries import surcharges
from fleet.campaigns.fixtures import life, missions
from fleet.campaigns.fixtures.reopening import close_season, reopen_season
from fleet.campaigns.models import Campaign, Note, new_invite
from fleet.campaigns.permissions import hold, hold_as_organiser, note
from fleet.campaigns.recompute import recompute
from fleet.clubs.notices import inbox
from fleet.collection.pictures.uploads import discard

FIXED_BY_PLAY = ("format", "careers", "permadeath", "operation")
"""Changing any of these would rewrite what has been played."""


@transaction.atomic
def create_campaign(
    *,
    user: User,
    game: str,
    name: str,
    format: str,
    follows: Campaign | None = None,
    **settings: Any,
) -> Campaign:
    """A season that `follows` another has its copies of missions, whatever became of those.

    It measures its fleets, even if the one before did not.
    """
    ticked = settings.pop("scenarios", [])
    if follows:
        settings.pop("surcharges", None)
    campaign = Campaign(owner=user, game=find_game(game).key, name=name, format=format, **settings)
    campaign.save(force_insert=True)
    if follows:
        campaign.scenarios = follows.scenarios
        for copy in follows.missions.filter(key__in=ticked):
            missions.keep(campaign, copy.key, copy.content)
        campaign.format_rules.hand_on(follows, campaign)
    campaign.scenarios = missions.tick(user, campaign, ticked)
    campaign.save(update_fields=["scenarios"])
    campaign.format_rules.apply_settings(user, campaign)
    note(campaign, user, "{actor} opened the campaign.", news=True)
    return campaign


@transaction.atomic
def update_campaign(
    *, user: User, campaign: Campaign, revision: int | None = None, **settings: Any
) -> Campaign:
    """Fleets that are pinned stay as they are. New terms apply to later entries and refits."""
    campaign = hold_as_organiser(user, campaign)
    if "scenarios" in settings:
        copies = campaign.missions.count()
        settings["scenarios"] = missions.tick(user, campaign, settings["scenarios"])
        if campaign.missions.count() > copies:
            note(campaign, user, "{actor} brought a mission into the campaign.")
    changes = {name: new for name, new in settings.items() if getattr(campaign, name) != new}
    if not changes:
        return campaign
    require_revision("This campaign", campaign.revision, revision)
    fixed = [name for name in FIXED_BY_PLAY if name in changes]
    if fixed and campaign.has_begun:
        raise BadInput(
            *(Problem("this cannot change once play has begun.", name) for name in fixed)
        )
    for name, value in changes.items():
        setattr(campaign, name, value)
    campaign.revision += 1
    campaign.save()
    if concerns_format := changes.keys() & {"format", *campaign.format_rules.settings}:
        campaign.format_rules.apply_settings(user, campaign)
    if "scenarios" in changes:
        del changes["scenarios"]
        ticked = campaign.scenarios_on_offer if campaign.scenarios else []
        changes["missions"] = [each.name for each in ticked]
    told = (f"{name.replace('_', ' ')}: {_in_words(new)}" for name, new in changes.items())
    note(campaign, user, "{actor} changed the settings.", "; ".join(told))
    if changes.keys() & {"surcharges", "points_limit", "growth"}:
        surcharges.review(campaign)
    if concerns_format or "takes_entries" in changes:
        recompute(campaign, [])
    return campaign


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(value) or "any"
    return "none" if value in (None, "") else quoted(str(value), 60)


@transaction.atomic
def renew_invite(*, user: User, campaign: Campaign) -> None:
    campaign = hold_as_organiser(user, campaign)
    campaign.invite = new_invite()
    campaign.save(update_fields=["invite"])
    note(campaign, user, "{actor} replaced the invitation.")


@transaction.atomic
def add_organiser(*, user: User, campaign: Campaign, username: str) -> None:
    campaign = hold_as_organiser(user, campaign)
    chosen = user_named(username)
    if chosen is None or not chosen.is_active:
        raise BadInput(f"No one here is called {quoted(username)}.")
    if not campaign.is_run_by(chosen):
        hold_account(chosen.pk)
        campaign.co_organisers.add(chosen)
        note(campaign, user, "{actor} made {a} an organiser.", whom=chosen, news=True)


@transaction.atomic
def remove_organiser(*, user: User, campaign: Campaign, username: str) -> None:
    campaign = hold_as_organiser(user, campaign)
    if not campaign.is_owned_by(user) and username != user.username:
        raise PermissionDenied("Only the campaign’s owner can remove another organiser.")
    if chosen := campaign.co_organisers.filter(username=username).first():
        campaign.co_organisers.remove(chosen)
        note(campaign, user, "{actor} removed {a} as an organiser.", whom=chosen)
        notices.review_access(campaign)


@transaction.atomic
def grant_refits(*, user: User, campaign: Campaign) -> None:
    campaign = hold_as_organiser(user, campaign)
    if campaign.entries.filter(refit_granted=False).update(refit_granted=True):
        note(campaign, user, "{actor} allowed everyone one refit.", news=True)


@transaction.atomic
def announce(*, user: User, campaign: Campaign, text: str) -> None:
    campaign = hold_as_organiser(user, campaign)
    if not campaign.notes.filter(pk__in=campaign.notes.values("pk")[:1], detail=text).exists():
        note(campaign, user, Note.ANNOUNCEMENT, text, news=True)


@transaction.atomic
def set_finished(*, user: User, campaign: Campaign, finished: bool) -> None:
    """Finishing calls off what is unplayed, and reopening puts it back."""
    campaign = hold_as_organiser(user, campaign)
    if campaign.finished == finished:
        return
    if finished:
        close_season(campaign)
    else:
        reopen_season(campaign)
        recompute(campaign, [])
        if campaign.finished:
            raise BadInput(campaign.format_rules.how_to_play_on)
        surcharges.review(campaign)
    text = "{actor} ended the season." if finished else "{actor} reopened the season."
    note(campaign, user, text, news=True)


@transaction.atomic
def delete_campaign(*, user: User, campaign: Campaign) -> None:
    campaign = hold(campaign.pk)
    if not campaign.is_owned_by(user):
        raise PermissionDenied("Only the campaign’s owner can delete it.")
    erase(campaign)


def erase(campaign: Campaign) -> None:
    """Remove it with its photos and battles, which nothing else can reach."""
    for result in campaign.results.exclude(photo=""):
        discard(result.photo)
    battles = list(campaign.results.exclude(battle=None).values_list("battle", flat=True))
    life.erase(campaign.fixtures.all())
    inbox.withdraw(scope=campaign.pk)
    inbox.withdraw(subject=campaign.pk)
    campaign.delete()
    Battle.objects.filter(pk__in=battles).delete()


@transaction.atomic
def rebuild(campaign: Campaign) -> None:
    """Rewrite every cached standing and career from the log."""
    recompute(hold(campaign.pk))
