"""Every write to an entry: joining, refits and their approval, talents, and dropping out."""

import secrets

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import transaction

from battles.engine.core.errors import BadInput, quoted
from fleet.accounts.models import User
from fleet.campaigns import notices
from fleet.campaigns.entries import namesakes, surcharges
from fleet.campaigns.entries.admission import Admission, pin_of
from fleet.campaigns.entries.army_lists.keeping import is_approved
from fleet.campaigns.fixtures import line_ups, settling
from fleet.campaigns.fixtures.fighting import forget_commitments
from fleet.campaigns.fixtures.finding import unreported_fixtures
from fleet.campaigns.models import Campaign, Entry, Homebrew, Pin
from fleet.campaigns.permissions import (
    hold,
    hold_part,
    note,
    require_organiser,
    require_reason,
    require_running,
)
from fleet.campaigns.recompute import recompute, squadron_of, write_careers
from fleet.campaigns.results.forfeits import let_departures_stand, review_departures
from fleet.campaigns.season.homebrew import homebrew_names
from fleet.campaigns.season.squadron import Squadron
from fleet.clubs.notices import inbox
from fleet.clubs.notices.models import Kind
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import require_game
from fleet.play.lab.measurements import show_on


def is_invited(user: User | AnonymousUser, campaign: Campaign, invite: str) -> bool:
    right = secrets.compare_digest(invite.encode(errors="replace"), campaign.invite.encode())
    return right or campaign.is_run_by(user) or campaign.is_in_club_of(user)


def _checked(user: User, campaign: Campaign, fleet: Fleet, entry: Entry | None) -> Fleet:
    """The user's fleet as it now stands, held so that it cannot change while it is pinned."""
    stock_for_a_guest = entry is not None and entry.is_guest and fleet.owner_id is None
    fleet = Fleet.objects.whole().find(fleet.pk if stock_for_a_guest else fleet.locked_for(user).pk)
    require_game(campaign.game, fleet)
    if problems := Admission(campaign, entry).judge(fleet).obstacles:
        raise BadInput(*problems, field="fleet")
    return fleet


@transaction.atomic
def enter(
    *, user: User, campaign: Campaign, fleet: Fleet, invite: str = "", namesake: bool = False
) -> tuple[Entry, bool]:
    """The user's one entry, and whether it is new. Someone who dropped out resumes their own.

    `namesake` says that they are not the guest whose name reads like theirs.
    """
    campaign = hold(campaign.pk)
    if not is_invited(user, campaign, invite):
        raise PermissionDenied("That invitation is not valid. Ask an organiser for a new one.")
    require_running(campaign)
    if entry := campaign.entry_of(user):
        if entry.status == Entry.Status.WAITING:
            _submit(user, entry, _checked(user, campaign, fleet, entry))
        elif entry.fleet_id != fleet.pk:
            raise BadInput(
                f"you have entered with {entry.name}; only a refit changes that.", field="fleet"
            )
        else:
            rejoin(user=user, entry=entry)
        entry.refresh_from_db()
        return entry, False
    if not campaign.takes_entries:
        raise BadInput("This campaign is closed to new entries.")
    require_room(campaign)
    if not namesake and (guests := namesakes.guests_named_like(user, campaign)):
        raise namesakes.GuestOfThatName(guests[0])
    namesakes.tell_apart(user, campaign)
    fleet = _checked(user, campaign, fleet, None)
    entry = Entry.objects.create(campaign=campaign, user=user, fleet=fleet, name=fleet.name)
    _submit(user, entry, fleet)
    inbox.clear(user=user, kind=Kind.SEASON, subject=campaign.pk)
    return entry, True


def require_room(campaign: Campaign, more: int = 1) -> None:
    most = campaign.format_rules.most_entries
    if campaign.entries.exclude(status=Entry.Status.GARRISON).count() + more > most:
        raise BadInput(f"This campaign is full: it holds {most} entries.")


def may_refit(entry: Entry, squadron: Squadron | None) -> bool:
    campaign = entry.campaign
    if campaign.finished or entry.status not in (Entry.Status.ACTIVE, Entry.Status.WAITING):
        return False
    allowed = campaign.free_refits or entry.refit_granted or entry.is_guest
    return squadron is None or allowed or bool(squadron.fallen) or squadron.is_over_by_surcharge


@transaction.atomic
def refit(*, user: User, entry: Entry, fleet: Fleet) -> None:
    entry = _held_by(user, entry)
    squadron, fleet = squadron_of(entry), _checked(user, entry.campaign, fleet, entry)
    if squadron and squadron.record.entered == pin_of(fleet, squadron.rules):
        return
    if not may_refit(entry, squadron):
        raise BadInput("You have no refit to use. An organiser can allow one.")
    _submit(user, entry, fleet)


def _held_by(user: User, entry: Entry) -> Entry:
    entry = hold_part(entry)
    if not entry.is_managed_by(user):
        raise PermissionDenied("Only the player who holds this entry can do that.")
    return entry


def _submit(user: User, entry: Entry, fleet: Fleet) -> None:
    campaign, pinned = entry.campaign, pin_of(fleet, entry.campaign.rules)
    waiting = entry.pins.filter(place=None)
    under_review = campaign.homebrew == Homebrew.APPROVED and not entry.refusal
    if under_review and any(pin.pinned == pinned for pin in waiting):
        return
    waiting.delete()
    entry.refusal = ""
    entry.save(update_fields=["refusal"])
    approved = [pin.pinned.fleet for pin in entry.pins.all()]
    pin = entry.pins.create(campaign=campaign, source=fleet, **Pin.columns_for(pinned))
    homebrew = homebrew_names(campaign.rules, pinned.fleet, approved)
    vetted = campaign.homebrew == Homebrew.APPROVED and not entry.is_guest
    if homebrew and vetted and not is_approved(campaign, pinned.fleet):
        note(entry, user, "{a} asked for homebrew to be approved.", ", ".join(homebrew))
    else:
        _admit(user, entry, pin)


def _admit(user: User, entry: Entry, pin: Pin) -> None:
    campaign, joining = entry.campaign, entry.status == Entry.Status.WAITING
    text = "{a} joined." if joining else "{a} refitted." if entry.name else "{a} has a fleet."
    pin.place = campaign.next_place()
    pin.save(update_fields=["place"])
    entry.fleet_id, entry.name, entry.refit_granted = pin.source_id, str(pin), False
    entry.refusal = ""
    if joining:
        entry.status = Entry.Status.ACTIVE
    entry.save()
    forget_commitments(entry)
    line_ups.pin_again(campaign, [entry])
    note(entry, user, text, f"{pin}, {pin.pinned.points} points", news=True)
    surcharges.after_refit(campaign, entry, pin)
    if campaign.surcharges and pin.source_id:
        show_on(pin.source_id)
    recompute(campaign, [entry])


@transaction.atomic
def approve(*, user: User, pin: Pin) -> None:
    pin = hold_part(pin)
    require_organiser(user, pin.campaign)
    if pin.place is None:
        # The entry will refer to the fleet, which its owner may be deleting at this moment.
        source = Fleet.objects.select_for_update(no_key=True).filter(pk=pin.source_id or "")
        pin.source = source.first()
        entry = pin.campaign.entries.get(pk=pin.entry_id)
        note(entry, user, "{actor} approved the homebrew of {a}.", str(pin))
        _admit(user, entry, pin)


@transaction.atomic
def reject(*, user: User, pin: Pin, reason: str) -> None:
    """The fleet is kept until the player offers another, so that this can be taken back."""
    pin = hold_part(pin)
    require_organiser(user, pin.campaign)
    require_reason(reason)
    if pin.place is not None:
        raise BadInput("This fleet has already been approved.")
    if Entry.objects.filter(pk=pin.entry_id).exclude(refusal=reason).update(refusal=reason):
        note(pin.entry, user, "{actor} turned down the homebrew of {a}.", reason)


@transaction.atomic
def pick_talent(*, user: User, entry: Entry, pilot: str, talent: str) -> None:
    entry = _held_by(user, entry)
    squadron = squadron_of(entry)
    if squadron is None or pilot not in squadron.record.careers:
        raise BadInput("there is no such pilot in this entry.", field="pilot")
    now = squadron.pilot(pilot)
    if talent in now.traits:
        return
    offers = {trait.key: trait for trait in squadron.talents_on_offer(pilot)}
    if talent not in offers:
        raise BadInput(f"{now.name} cannot learn {quoted(talent)} now.", field="talent")
    entry.picks.setdefault(pilot, []).append(talent)
    entry.save(update_fields=["picks"])
    note(entry, user, "{a} picked a talent.", f"{now.name}: {offers[talent].name}")
    write_careers(entry.campaign, [entry])


@transaction.atomic
def drop(*, user: User, entry: Entry) -> None:
    """Their results stand. In a round, whoever was to play them has a walkover."""
    entry = hold_part(entry)
    own = entry.is_held_by(user)
    if not own:
        require_organiser(user, entry.campaign)
    if entry.status == Entry.Status.REMOVED or (own and entry.status == Entry.Status.DROPPED):
        return
    note(entry, user, "{a} dropped out." if own else "{actor} removed {a}.", news=True)
    if entry.status == Entry.Status.WAITING:
        entry.delete()
        notices.review_access(entry.campaign)
        return
    if entry.is_active and not entry.campaign.finished:
        entry.absences.append([entry.campaign.last_round, None])
    entry.status = Entry.Status.DROPPED if own else Entry.Status.REMOVED
    entry.save(update_fields=["status", "absences"])
    entry.pins.filter(place=None).delete()
    notices.surcharge_seen_to(entry)
    review_departures(user, entry)
    for fixture in unreported_fixtures(entry):
        settling.abandon(fixture)
    recompute(entry.campaign, [])
    notices.review_access(entry.campaign)


@transaction.atomic
def rejoin(*, user: User, entry: Entry) -> None:
    """With the record, the fleet and the byes that they left with.

    An organiser who brings someone back also reopens the fixtures that their leaving closed.
    """
    entry = hold_part(entry)
    if not entry.is_held_by(user) or entry.status == Entry.Status.REMOVED:
        require_organiser(user, entry.campaign)
    require_running(entry.campaign)
    if entry.user_id is None and not entry.has_no_account:
        raise BadInput("This player has closed their account.")
    if entry.status in (Entry.Status.DROPPED, Entry.Status.REMOVED):
        back = entry.campaign.last_round
        entry.absences = [[left, back if end is None else end] for left, end in entry.absences]
        entry.status = Entry.Status.ACTIVE
        entry.save(update_fields=["status", "absences"])
        text = "{a} came back." if entry.is_held_by(user) else "{actor} brought {a} back."
        note(entry, user, text, news=True)
        if entry.campaign.is_run_by(user):
            review_departures(user, entry)
        else:
            let_departures_stand(entry)
        surcharges.review(entry.campaign, [entry])
        recompute(entry.campaign, [])
