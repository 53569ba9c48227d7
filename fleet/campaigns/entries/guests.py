"""Players with no account, whom an organiser enters, and who can claim their entry later."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404

from battles.engine.core.direction import without_isolates
from battles.engine.core.errors import BadInput, naming
from battles.engine.core.fleet import MAX_NAME
from battles.engine.core.nodes import clean_text
from battles.ownership import hold_account
from fleet.accounts.models import User
from fleet.accounts.names import folded
from fleet.campaigns.entries import joining, surcharges
from fleet.campaigns.entries.namesakes import Names, tell_apart
from fleet.campaigns.fixtures import life, reopening
from fleet.campaigns.fixtures.fighting import forget_commitments
from fleet.campaigns.fixtures.finding import has_place_in_season, unreported_fixtures
from fleet.campaigns.fixtures.settling import strike
from fleet.campaigns.models import Campaign, Entry, Note, Pin, Result, new_invite
from fleet.campaigns.models.campaign import CampaignQuerySet
from fleet.campaigns.permissions import (
    draft_note,
    hold_as_organiser,
    hold_part,
    note,
    require_organiser,
    require_running,
)
from fleet.campaigns.recompute import recompute
from fleet.clubs.notices import inbox
from fleet.collection.fleets.models import Fleet, FleetQuerySet


def fleets_for_guests(user: User) -> FleetQuerySet:
    """An organiser's own, and the stock ones."""
    return Fleet.objects.owned_by(user) | Fleet.objects.stock()


def _tidy(name: str) -> str:
    with naming("guest"):
        if not (name := clean_text(" ".join(without_isolates(name).split()), MAX_NAME)):
            raise BadInput("give a name.")
    return name


def _taken(name: str) -> BadInput:
    return BadInput(f"{name} is already entered. Add an initial to tell them apart.", field="guest")


def plan_guests(campaign: Campaign, names: Sequence[str]) -> list[tuple[Entry, bool]]:
    """Each one's entry, and whether it is new. Nothing is saved, but a bad list is refused."""
    require_running(campaign)
    known, entered = Names(campaign), []
    for name in map(_tidy, names):
        entry = known.find(name)
        if entry and (entry.computer or entry.guest.casefold() != name.casefold()):
            raise _taken(name)
        if new := entry is None:
            entry = Entry(campaign=campaign, guest=name, claim=new_invite())
            entry.status = Entry.Status.ACTIVE
            known.add(entry)
        assert entry is not None
        entered.append((entry, new))
    if count := sum(new for _, new in entered):
        joining.require_room(campaign, count)
    return entered


@transaction.atomic
def enter_guests(
    *, user: User, campaign: Campaign, names: Sequence[str], fleet: Fleet | None = None
) -> list[tuple[Entry, bool]]:
    """Each one's entry, and whether it is new. `fleet` is the organiser's own, or a stock one."""
    campaign = hold_as_organiser(user, campaign)
    entered = plan_guests(campaign, names)
    if newcomers := [entry for entry, new in entered if new]:
        _store(user, campaign, newcomers, fleet)
    return entered


def _store(user: User, campaign: Campaign, guests: list[Entry], fleet: Fleet | None) -> None:
    """The fleet is checked and priced for the first, and the rest take copies of that pin."""
    for guest in guests if fleet else ():
        guest.fleet, guest.name = fleet, "" if guest is guests[0] else str(fleet)
    Entry.objects.bulk_create(guests)
    text = "{actor} entered {a} as a guest."
    Note.objects.bulk_create(draft_note(guest, user, text, news=True) for guest in guests)
    if fleet:
        joining.refit(user=user, entry=guests[0], fleet=fleet)
        guests[0].refresh_from_db()
        campaign.refresh_from_db(fields=["log_length"])
        pin = guests[0].pins.values("campaign_id", "source_id", "fleet", "berths", "tariff").get()
        places = zip(guests[1:], campaign.next_places(len(guests) - 1), strict=True)
        Pin.objects.bulk_create(Pin(entry=guest, place=place, **pin) for guest, place in places)
        surcharges.review(campaign, guests[1:])
    recompute(campaign, guests)


def _held_guest(user: User, entry: Entry) -> Entry:
    entry = hold_part(entry)
    require_organiser(user, entry.campaign)
    if not entry.guest or entry.computer:
        raise BadInput(f"{entry} was not entered as a guest.")
    return entry


@transaction.atomic
def rename(*, user: User, entry: Entry, name: str) -> None:
    entry, name = _held_guest(user, entry), _tidy(name)
    if Names(entry.campaign).find(name) not in (None, entry):
        raise _taken(name)
    if name != entry.guest:
        entry.guest = name
        entry.save(update_fields=["guest"])
        note(entry, user, "{actor} corrected the name of {a}.")


def may_strike_off(entry: Entry) -> bool:
    return entry.is_guest and not has_place_in_season(entry)


@transaction.atomic
def strike_off(*, user: User, entry: Entry) -> None:
    """Undo entering a guest who has no fixture. Only the audit trail remembers them."""
    entry = _held_guest(user, entry)
    campaign = entry.campaign
    if not may_strike_off(entry):
        raise BadInput(f"{entry} has a place in the season. Remove them instead.")
    note(entry, user, "{actor} took {a} off the list.")
    name = entry.guest.translate(str.maketrans("{}", "()"))
    for line in campaign.notes.filter(Q(guest_a=entry) | Q(guest_b=entry)):
        line.text = line.text.replace("{a}" if line.guest_a_id == entry.pk else "{b}", name, 1)
        line.text, line.is_news = line.text[:200], False
        line.save()
    life.erase(campaign.fixtures.filter(Q(a=entry) | Q(b=entry)))
    entry.delete()
    recompute(campaign, [])


def is_link_of(entry: Entry, secret: str) -> bool:
    right = secrets.compare_digest(secret.encode(errors="replace"), entry.claim.encode())
    return right and entry.is_guest and entry.status != Entry.Status.REMOVED


@transaction.atomic
def claim(*, user: User, entry: Entry, secret: str) -> None:
    """The entry becomes the user's own, with its record, fleet and fixtures.

    So do that guest's entries in its club's other campaigns, where the user has none.
    """
    related = list(_related_campaigns(user, entry.campaign).order_by("pk").select_for_update())
    entry = hold_part(entry)
    if entry.is_held_by(user):
        return
    if not is_link_of(entry, secret):
        raise Http404("This link is not valid, or has been used. Ask an organiser for a new one.")
    if entry.campaign.entry_of(user):
        raise BadInput("You already have an entry in this campaign, and each player has one.")
    hold_account(user.pk)
    others = Entry.objects.filter(campaign__in=related, user=None, computer=False)
    others = others.exclude(campaign__entries__user=user).exclude(status=Entry.Status.REMOVED)
    for claimed in {entry} | _namesakes(entry, others):
        claimed.user, claimed.claim = user, ""
        claimed.save(update_fields=["user", "claim"])
        note(claimed, user, "{a} claimed their guest entry.", news=True)
        tell_apart(user, claimed.campaign)


def _namesakes(guest: Entry, entries: QuerySet[Entry]) -> set[Entry]:
    return {entry for entry in entries if folded(entry.guest) == folded(guest.guest)}


def _related_campaigns(user: User, campaign: Campaign) -> CampaignQuerySet:
    """A link reaches across a club only from a campaign that one of its organisers owns.

    Otherwise anyone who runs one campaign could enter a name, and claim it in all the others.
    """
    club, owner = campaign.club, campaign.owner
    if club and owner and club.is_run_by(owner) and not club.barred.contains(user):
        return Campaign.objects.filter(club=club)
    return Campaign.objects.filter(pk=campaign.pk)


@transaction.atomic
def renew_link(*, user: User, entry: Entry) -> None:
    """The old link stops working. If someone has used it, the entry is a guest's again.

    So are the entries that they claimed with it, in the club's campaigns that this user runs.
    """
    related = _related_campaigns(user, entry.campaign).run_by(user)
    held = list(related.order_by("pk").select_for_update())
    entry = _held_guest(user, entry)
    theirs = Entry.objects.filter(campaign__in=held, user=entry.user).exclude(user=None)
    for each in {entry} | _namesakes(entry, theirs):
        _renew(user, each)


def _renew(user: User, entry: Entry) -> None:
    claimed, entry.user, entry.claim = entry.user, None, new_invite()
    entry.save(update_fields=["user", "claim"])
    entry.pins.filter(place=None).delete()
    text = "{actor} made {a} a guest again." if claimed else "{actor} replaced the link of {a}."
    note(entry, user, text)
    if claimed:
        _take_back_word(user, entry, claimed)


def _take_back_word(user: User, entry: Entry, claimant: User) -> None:
    """What the wrong claimant offered, committed or reported for the entry no longer stands.

    A match that they had begun goes on as a friendly.
    """
    forget_commitments(entry)
    inbox.withdraw(user=claimant, scope=entry.campaign_id)
    for fixture in unreported_fixtures(entry).exclude(match=None):
        fixture.match.leave_fixture()
        reopening.put_back(fixture)
    theirs = entry.campaign.results.filter(Q(a=entry) | Q(b=entry), reporter=claimant)
    for result in theirs.filter(status__in=Result.WAITING):
        strike(result, user, "The report that " + result.headline + " goes with the claim.")
        reopening.after_void(result)
    recompute(entry.campaign, [])
