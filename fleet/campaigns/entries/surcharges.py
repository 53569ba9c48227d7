"""Measuring each entry's fleet, and the surcharge that one which plays above its price pays.

A change of surcharge takes a place in the log, so whatever was earned or bought before it stands.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from battles.background import task
from battles.engine.analysis.content import content_key
from battles.engine.analysis.measuring import Measurement
from battles.engine.core.errors import BadInput, quoted
from fleet.accounts.models import User
from fleet.campaigns import notices
from fleet.campaigns.entries.assessing import Assessment, are_alike, assess, terms_for
from fleet.campaigns.fixtures import line_ups
from fleet.campaigns.models import Campaign, Entry, Fixture, Pin
from fleet.campaigns.permissions import (
    hold_if_there,
    hold_part,
    note,
    require_organiser,
    require_reason,
    require_running,
)
from fleet.campaigns.recompute import squadron_of, squadrons
from fleet.campaigns.season.squadron import Squadron
from fleet.play.lab import measurements

MOST = 400
"""The highest percentage that an organiser can set."""
PATIENCE = timedelta(minutes=30)


def review(campaign: Campaign, entries: Collection[Entry] | None = None) -> None:
    """Bring these entries' surcharges, or everyone's, up to date. The campaign is held.

    This never waits for a battle. Until a fleet is measured, its entry pays what it paid before.
    """
    every = campaign.entries.all() if entries is None else entries
    due = [entry for entry in every if _is_due(campaign, entry)]
    found = squadrons(campaign, due) if due else {}
    assessed: list[tuple[Squadron, Assessment]] = []
    changed, waiting = defaultdict(list), []
    for entry in due:
        squadron, assessment = found.get(entry.pk), Assessment()
        if squadron and _is_measured(campaign, entry):
            # Guests who were entered together share a fleet, which is assessed once.
            known = (each for other, each in assessed if are_alike(squadron, other))
            assessment = next(known, None) or assess(campaign, squadron)
            assessed.append((squadron, assessment))
        if not entry.surcharge_ruled:
            entry.measured = msgspec.to_builtins(assessment.evidence)
            entry.surcharge = assessment.percent if assessment.is_settled else None
            changed[assessment.evidence, entry.surcharge].append(entry.pk)
        if squadron:
            standing = squadron.surcharge.percent if assessment.awaited else entry.surcharge
            _charge(campaign, entry, squadron, max(standing or 0, assessment.percent))
        if assessment.awaited:
            waiting.append(entry)
    for (evidence, surcharge), ids in changed.items():
        measured = msgspec.to_builtins(evidence)
        Entry.objects.filter(pk__in=ids).update(measured=measured, surcharge=surcharge)
    if waiting:
        _queue(campaign, waiting)


def _is_due(campaign: Campaign, entry: Entry) -> bool:
    """One who has left is reviewed on coming back. The computer's fleets are raised from stock."""
    # A season that its format ended goes on if a result is voided, so it is kept up to date.
    may_go_on = campaign.ended_by_format or not campaign.finished
    is_present = entry.status in (Entry.Status.ACTIVE, Entry.Status.WAITING) and not entry.computer
    has_history = entry.surcharges or entry.surcharge is not None
    return may_go_on and is_present and bool(campaign.surcharges or has_history)


def _is_measured(campaign: Campaign, entry: Entry) -> bool:
    return campaign.surcharges and not entry.surcharge_ruled and _is_due(campaign, entry)


def _line(campaign: Campaign) -> QuerySet[Entry]:
    """List the entries that wait to be measured. While there are any, the campaign has one task."""
    return campaign.entries.filter(queued__isnull=False).order_by("queued", "pk")


def _queue(campaign: Campaign, entries: Collection[Entry]) -> None:
    if not _line(campaign).exists():
        _carry_on(campaign)
    now = timezone.now()
    Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(queued=now)
    for entry in entries:
        entry.queued = now


def _carry_on(campaign: Campaign, after: datetime | None = None) -> None:
    # The work takes the organiser's turns, so that a large campaign holds up no other.
    measure_further.using(run_after=after).enqueue(campaign.pk, user=campaign.owner_id)


def revive(entry: Entry) -> None:
    """Queue the campaign's task again after a long wait, in case it was lost or failed."""
    now = timezone.now()
    is_stalled = entry.queued and entry.queued < now - PATIENCE
    if is_stalled and _line(entry.campaign).filter(queued__lt=now - PATIENCE).update(queued=now):
        _carry_on(entry.campaign)


# This runs below everything else, since no one is kept waiting for it.
@task(priority=-20)
def measure_further(campaign_id: str, *, user: int | None = None) -> None:
    """Fight one heat for the entry that has waited longest, or charge it. It is safe to repeat."""
    campaign = Campaign.objects.filter(pk=campaign_id).first()
    if not campaign or not (entry := _line(campaign).first()):
        return
    squadron = squadron_of(entry) if _is_measured(campaign, entry) else None
    if squadron and (awaited := assess(campaign, squadron).awaited):
        try:
            measurements.advance(awaited)
        except measurements.BeingFought:
            _carry_on(campaign, timezone.now() + measurements.PAUSE)
        else:
            _carry_on(campaign)
    else:
        _settle(campaign_id, entry.pk)


@transaction.atomic
def _settle(campaign_id: str, entry_id: str) -> None:
    if campaign := hold_if_there(campaign_id):
        campaign.entries.filter(pk=entry_id).update(queued=None)
        if _line(campaign).exists():
            _carry_on(campaign)
        review(campaign, list(campaign.entries.filter(pk=entry_id)))


def _pin_queued_battles(entry: Entry) -> None:
    """A battle that waits for the engine is under way too, though its line-ups are not fixed."""
    for fixture in Fixture.objects.filter(Q(a=entry) | Q(b=entry), state=Fixture.State.WITH_ENGINE):
        line_ups.pin(fixture)


def _charge(campaign: Campaign, entry: Entry, squadron: Squadron, percent: int) -> None:
    """Put a surcharge in the log, unless it is the one that the fleet already pays."""
    if (surcharge := terms_for(campaign, percent)) == squadron.surcharge:
        return
    _pin_queued_battles(entry)
    entry.surcharges.append([campaign.next_place(), msgspec.to_builtins(surcharge)])
    entry.save(update_fields=["surcharges"])
    line_ups.pin_again(campaign, [entry])
    if percent == squadron.surcharge.percent:
        return
    if not entry.surcharge_ruled:
        text = f"{{a}} pays a surcharge of {percent}%." if percent else "{a} pays no surcharge now."
        note(entry, None, text, _in_words(entry.evidence) if entry.evidence else "")
    notices.surcharged(entry, percent)


def _in_words(reading: Measurement) -> str:
    low, high = reading.interval
    return (
        f"Ships that cost {reading.points} points play like {reading.measured_points} "
        f"({low} to {high}), in {reading.battles} battles between computer commanders."
    )


def _changes_play(campaign: Campaign, entry: Entry, pin: Pin) -> bool:
    """Tell whether this fleet plays or costs otherwise than the entry's last other one."""
    other = entry.pins.exclude(pk=pin.pk).exclude(place=None).order_by("place").last()
    both = (each.pinned for each in (pin, other) if each)
    return not other or len({(content_key(campaign.rules, p.fleet), p.points) for p in both}) > 1


def after_refit(campaign: Campaign, entry: Entry, pin: Pin) -> None:
    """The choice of reserves lapses with the old fleet, and a ruling does unless it plays alike."""
    lapses = entry.surcharge_ruled and _changes_play(campaign, entry, pin)
    if lapses:
        note(entry, None, "The ruling on the surcharge of {a} lapsed with the refit.", news=True)
        entry.surcharge_ruled = False
    if lapses or entry.reserves:
        entry.reserves = []
        entry.save(update_fields=["surcharge_ruled", "reserves"])
    if entry.surcharges:
        notices.surcharge_seen_to(entry)
    review(campaign, [entry])


@transaction.atomic
def rule(*, user: User, entry: Entry, percent: int | None, reason: str) -> None:
    """Set a surcharge, waive it with 0, or with None leave it to the measurement again."""
    entry = hold_part(entry)
    require_organiser(user, campaign := entry.campaign)
    require_running(campaign)
    require_reason(reason)
    if entry.computer or not entry.is_active or not squadron_of(entry):
        raise BadInput("Only a player who is playing, with a fleet, can pay a surcharge.")
    if percent == (entry.surcharge if entry.surcharge_ruled else None):
        return
    entry.surcharge, entry.surcharge_ruled = percent, percent is not None
    entry.save(update_fields=["surcharge", "surcharge_ruled"])
    texts = {
        None: "{actor} left the surcharge of {a} to its measurement.",
        0: "{actor} waived the surcharge of {a}.",
    }
    text = texts.get(percent, f"{{actor}} set the surcharge of {{a}} at {percent}%.")
    note(entry, user, text, reason)
    review(campaign, [entry])


@transaction.atomic
def choose_reserves(*, user: User, entry: Entry, ships: Sequence[str]) -> None:
    """Say which ships stay at home. The rest must fit, unless there is only one."""
    entry = hold_part(entry)
    if not entry.is_managed_by(user):
        raise PermissionDenied("Only the player who holds this entry can choose its reserves.")
    require_running(entry.campaign)
    if not (squadron := squadron_of(entry)) or not squadron.is_over_by_surcharge:
        raise BadInput("This fleet fits the limit, so all of it flies.")
    if unknown := [key for key in ships if key not in squadron.record.prices]:
        raise BadInput(f"{quoted(unknown[0])} is not in this fleet.", field="ships")
    if not (flying := [flyer for flyer in squadron.ships if flyer.key not in ships]):
        raise BadInput("At least one ship must fly.")
    if len(flying) > 1 and (excess := squadron.excess(flying)):
        raise BadInput(f"The rest would be over the limit by {excess}. Leave out more.")
    notices.surcharge_seen_to(entry)
    if (chosen := sorted(set(ships))) != entry.reserves:
        _pin_queued_battles(entry)
        entry.reserves = chosen
        entry.save(update_fields=["reserves"])
        line_ups.pin_again(entry.campaign, [entry])
        note(entry, user, "{a} chose which ships to leave out.")
        review(entry.campaign, [entry])
