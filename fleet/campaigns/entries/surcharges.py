"""Measuring each entry's fleet, and the surcharge that one which plays above its price pays.

What is measured is the pinned fleet with its purchases, which no result or void changes. A change
of surcharge takes a place in the log, so whatever was earned or bought before it stands.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q

from battles.bulk import one_of_many
from battles.engine.analysis.measuring import Measurement
from battles.engine.core.errors import BadInput, quoted
from fleet.accounts.models import User
from fleet.campaigns import notices
from fleet.campaigns.fixtures import line_ups
from fleet.campaigns.models import Campaign, Entry, Fixture
from fleet.campaigns.permissions import (
    hold_if_there,
    hold_part,
    note,
    require_organiser,
    require_reason,
    require_running,
)
from fleet.campaigns.recompute import squadron_of, squadrons
from fleet.campaigns.season.log import Surcharge
from fleet.campaigns.season.squadron import Squadron
from fleet.play.lab import measurements
from fleet.play.lab.models import Measured

MOST = 400
"""The highest percentage that an organiser can set."""


def review(campaign: Campaign, entries: Collection[Entry] | None = None) -> None:
    """Bring these entries' surcharges, or everyone's, up to date. The campaign is held.

    This never waits for a battle. Until a fleet is measured, its entry pays what it paid before.
    """
    # A season that its format ended goes on if a result is voided, so it is kept up to date.
    if campaign.finished and not campaign.ended_by_format:
        return
    every = campaign.entries.all() if entries is None else entries
    due = [entry for entry in every if _is_due(campaign, entry)]
    found = squadrons(campaign, due) if due else {}
    asked: dict[tuple[str, int], Measured] = {}
    changed = defaultdict(list)
    for entry in due:
        squadron, before = found.get(entry.pk), (entry.measurement, entry.surcharge)
        row = _ask(campaign, squadron, asked) if squadron and campaign.surcharges else None
        reading = row.reading(squadron.pinned.points) if row and squadron else None
        entry.measurement = row.key if row else ""
        if not entry.surcharge_ruled:
            entry.surcharge = reading.surcharge if reading else None
        if (entry.measurement, entry.surcharge) != before:
            changed[entry.measurement, entry.surcharge].append(entry.pk)
        if squadron:
            standing = squadron.surcharge.percent if row else 0
            percent = standing if entry.surcharge is None else entry.surcharge
            _charge(campaign, entry, squadron, percent, reading)
    for (key, surcharge), ids in changed.items():
        Entry.objects.filter(pk__in=ids).update(measurement=key, surcharge=surcharge)


def _is_due(campaign: Campaign, entry: Entry) -> bool:
    """One who has left is reviewed on coming back. The computer's fleets are raised from stock."""
    is_present = entry.status in (Entry.Status.ACTIVE, Entry.Status.WAITING) and not entry.computer
    has_history = entry.measurement or entry.surcharges or entry.surcharge is not None
    return is_present and bool(campaign.surcharges or has_history)


def _ask(
    campaign: Campaign, squadron: Squadron, asked: dict[tuple[str, int], Measured]
) -> Measured | None:
    """Guests who were entered together share a fleet, which is asked about once."""
    fleet, points = squadron.pinned.fleet, squadron.pinned.points
    if (question := (repr(fleet), points)) not in asked:
        try:
            # The work takes the organiser's turns, so that a large campaign holds up no other.
            row = measurements.ask(campaign.rules, fleet, user=campaign.owner_id, points=points)
        except BadInput:
            return None  # The rules changed while it was away, and it cannot fight until it refits.
        asked[question] = row
    return asked[question]


def _charge(
    campaign: Campaign, entry: Entry, squadron: Squadron, percent: int, reading: Measurement | None
) -> None:
    """Put a surcharge in the log, unless it is the one that the squadron already pays."""
    limits = (campaign.points_limit, campaign.ceiling) if percent else ()
    if (surcharge := Surcharge(percent, *limits)) == squadron.surcharge:
        return
    # A game that waits for the engine is under way too, though nothing has yet fixed its line-ups.
    queued = campaign.fixtures.filter(Q(a=entry) | Q(b=entry), state=Fixture.State.WITH_ENGINE)
    for fixture in queued:
        line_ups.pin(fixture)
    entry.surcharges.append([campaign.next_place(), msgspec.to_builtins(surcharge)])
    entry.save(update_fields=["surcharges"])
    line_ups.pin_again(campaign, [entry])
    if percent == squadron.surcharge.percent:
        return
    if not entry.surcharge_ruled:
        text = f"{{a}} pays a surcharge of {percent}%." if percent else "{a} pays no surcharge now."
        note(entry, None, text, _evidence(reading) if reading else "")
    notices.surcharged(entry, percent)


def _evidence(reading: Measurement) -> str:
    low, high = reading.interval
    return (
        f"It costs {reading.points} points and plays like {reading.measured_points} "
        f"({low} to {high}), in {reading.battles} battles between computer commanders."
    )


def charge_measured(key: str, **_: Any) -> None:
    """Review those who wait for this measurement. A repeat finds that no one waits any more."""
    waiting = Entry.objects.filter(measurement=key, surcharge=None)
    for campaign_id in set(waiting.values_list("campaign", flat=True)):
        with one_of_many():
            if campaign := hold_if_there(campaign_id):
                review(campaign, list(waiting & campaign.entries.all()))


def after_refit(campaign: Campaign, entry: Entry) -> None:
    """An organiser's ruling and the choice of reserves were about the old fleet, and lapse."""
    if entry.surcharge_ruled:
        note(entry, None, "The ruling on the surcharge of {a} lapsed with the refit.")
    if entry.surcharge_ruled or entry.reserves:
        entry.surcharge_ruled, entry.reserves = False, []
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
        raise BadInput("This squadron fits the limit, so all of it flies.")
    if unknown := [key for key in ships if key not in squadron.record.prices]:
        raise BadInput(f"{quoted(unknown[0])} is not in this squadron.", field="ships")
    if not (flying := [flyer for flyer in squadron.ships if flyer.key not in ships]):
        raise BadInput("At least one ship must fly.")
    if len(flying) > 1 and (excess := squadron.excess(flying)):
        raise BadInput(f"The rest would be over the limit by {excess}. Leave out more.")
    notices.surcharge_seen_to(entry)
    if (chosen := sorted(set(ships))) != entry.reserves:
        entry.reserves = chosen
        entry.save(update_fields=["reserves"])
        line_ups.pin_again(entry.campaign, [entry])
        note(entry, user, "{a} chose which ships to leave out.")
