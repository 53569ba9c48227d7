"""Taking back an organiser's lesser acts: an announcement, refits and a ruling on homebrew."""

from django.db import transaction
from django.db.models import Q

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.entries import surcharges
from fleet.campaigns.fixtures import line_ups
from fleet.campaigns.fixtures.fighting import forget_commitments
from fleet.campaigns.fixtures.finding import has_place_in_season
from fleet.campaigns.models import Campaign, Entry, Fixture, Note, Pin, Result, Standing
from fleet.campaigns.permissions import hold_as_organiser, hold_part, note, require_organiser
from fleet.campaigns.recompute import recompute


@transaction.atomic
def retract(*, user: User, announcement: Note) -> None:
    """It leaves the news, and stays in the audit trail."""
    campaign = hold_as_organiser(user, announcement.campaign)
    if not announcement.is_announcement:
        raise BadInput("Only an announcement can be taken down.")
    if campaign.notes.filter(pk=announcement.pk, is_news=True).update(is_news=False):
        note(campaign, user, "{actor} took down an announcement.")


@transaction.atomic
def withdraw_refits(*, user: User, campaign: Campaign) -> None:
    campaign = hold_as_organiser(user, campaign)
    if campaign.entries.filter(refit_granted=True).update(refit_granted=False):
        note(campaign, user, "{actor} withdrew the refits that had not been used.", news=True)


@transaction.atomic
def withdraw_approval(*, user: User, pin: Pin) -> None:
    """A fleet that was turned down, or approved and has not flown, waits for review again."""
    pin = hold_part(pin)
    require_organiser(user, campaign := pin.campaign)
    entry = campaign.entries.get(pk=pin.entry_id)
    if pin.place is None:
        _withdraw_refusal(user, entry)
        return
    theirs, others = Q(a=entry) | Q(b=entry), entry.pins.exclude(pk=pin.pk)
    games = campaign.results.filter(theirs, b__isnull=False).exclude(status=Result.Status.VOID)
    playing = campaign.fixtures.filter(theirs, state__in=Fixture.UNDER_WAY)
    refits = others.filter(Q(place__gt=pin.place) | Q(place=None))
    if games.filter(log_length__gte=pin.place).exists() or playing.exists() or refits.exists():
        raise BadInput(f"{entry} has played or refitted since, so the approval stands.")
    if entry.purchases.filter(place__gt=pin.place, taken_back=False).exclude(offer="").exists():
        raise BadInput(f"{entry} has spent requisition since, so the approval stands.")
    if earlier := others.order_by("place").last():
        entry.name, entry.fleet_id, entry.refit_granted = str(earlier), earlier.source_id, True
    elif entry.guest:
        entry.name, entry.fleet_id = "", None
    else:
        _unadmit(entry)
    entry.refusal = ""
    entry.save(update_fields=["name", "fleet", "refit_granted", "refusal", "status"])
    pin.place = None
    pin.save(update_fields=["place"])
    forget_commitments(entry)
    line_ups.pin_again(campaign, [entry])
    note(entry, user, "{actor} withdrew approval of the fleet of {a}.", str(pin))
    surcharges.after_refit(campaign, entry, pin)
    recompute(campaign, [entry])


def _withdraw_refusal(user: User, entry: Entry) -> None:
    if entry.refusal:
        entry.refusal = ""
        entry.save(update_fields=["refusal"])
        note(entry, user, "{actor} put the homebrew of {a} back under review.")


def _unadmit(entry: Entry) -> None:
    if has_place_in_season(entry) or not entry.is_active:
        raise BadInput(f"{entry} has a place in the season. Remove them instead.")
    entry.status = Entry.Status.WAITING
    Standing.objects.filter(entry=entry).delete()
