"""Every write to an entry's requisition."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.careers.requisition.offers import Shop
from fleet.campaigns.entries import surcharges
from fleet.campaigns.fixtures import line_ups
from fleet.campaigns.models import Entry, Fixture, Purchase, Result
from fleet.campaigns.permissions import hold_part, note, require_running
from fleet.campaigns.recompute import squadron_of, write_careers
from fleet.campaigns.season.squadron import Squadron


def require_manager(user: User, entry: Entry) -> None:
    if not entry.is_managed_by(user):
        raise PermissionDenied("Only the player who holds this entry can spend its requisition.")


def spending_squadron(entry: Entry) -> Squadron:
    """Its squadron, if it can spend."""
    require_running(entry.campaign)
    if not entry.campaign.careers:
        raise BadInput("This campaign has no careers, and so no requisition.")
    if not entry.is_active or not (squadron := squadron_of(entry)):
        raise BadInput("Only an entry that is playing, with a fleet, can spend requisition.")
    return squadron


@transaction.atomic
def buy(*, user: User, entry: Entry, offer: str) -> tuple[Purchase, bool]:
    """Take an offer, by its id. Gives the purchase, and whether it is new."""
    require_manager(user, entry := hold_part(entry))
    if made := entry.purchases.exclude(offer="").filter(offer=offer).first():
        return made, False
    found = Shop(entry, spending_squadron(entry)).find(offer)
    if found is None:
        raise BadInput("That is no longer on offer: your fleet or its prices have changed.")
    if found.obstacle:
        raise BadInput(found.obstacle)
    columns = Purchase.columns_for(found.bought, entry.campaign.game)
    purchase = entry.purchases.create(
        campaign=entry.campaign, place=entry.campaign.next_place(), offer=offer, **columns
    )
    note(entry, user, f"{{a}} spent {found.bought.cost} requisition.", found.bought.label)
    surcharges.review(entry.campaign, [entry])
    write_careers(entry.campaign, [entry])
    return purchase, True


@transaction.atomic
def set_replacement(*, user: User, entry: Entry, automatic: bool) -> None:
    """Whether lost ships are replaced unasked. Turning it on replaces them at once."""
    require_manager(user, entry := hold_part(entry))
    if spending_squadron(entry).record.replaces_losses != automatic:
        place, details = entry.campaign.next_place(), {"automatic": automatic}
        entry.purchases.create(campaign=entry.campaign, place=place, details=details)
        note(entry, user, f"{{a}} turned automatic replacement {'on' if automatic else 'off'}.")


def returnable(entry: Entry) -> Purchase | None:
    """The latest purchase, unless the squadron has flown or been pinned again since."""
    campaign = entry.campaign
    purchase = entry.purchases.filter(taken_back=False).exclude(offer="").last()
    if purchase is None or campaign.finished:
        return None
    theirs = Q(a=entry) | Q(b=entry)
    games = campaign.results.filter(theirs, b__isnull=False, log_length__gte=purchase.place)
    used = (
        games.exclude(status=Result.Status.VOID, place=None).exists()
        or campaign.fixtures.filter(theirs, state__in=Fixture.UNDER_WAY).exists()
        or entry.pins.filter(place__gt=purchase.place).exists()
    )
    return None if used else purchase


@transaction.atomic
def take_back(*, user: User, entry: Entry, purchase: str) -> None:
    """Undo the purchase with this id."""
    require_manager(user, entry := hold_part(entry))
    made = entry.purchases.filter(pk=purchase).first()
    if made and made.taken_back:
        return
    if made is None or made != returnable(entry):
        raise BadInput("Only your latest purchase can be taken back, before your next battle.")
    made.taken_back = True
    made.save(update_fields=["taken_back"])
    line_ups.pin_again(entry.campaign, [entry])
    note(entry, user, "{a} took back a purchase.", str(made))
    surcharges.review(entry.campaign, [entry])
    write_careers(entry.campaign, [entry])
