"""An organiser's writes to a campaign's lists. Fleets that have entered stay as they are."""

from django.db import transaction

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.entries.army_lists.keeping import breaches_of, is_approved, list_problems
from fleet.campaigns.entries.joining import approve
from fleet.campaigns.models import Campaign, Pin
from fleet.campaigns.permissions import hold_as_organiser, note
from fleet.collection.army_lists.models import Edition
from fleet.collection.fleets.services import require_game

MAX_LISTS = 40


@transaction.atomic
def add_list(*, user: User, campaign: Campaign, edition: Edition, required: bool = False) -> None:
    """Approve an edition, and with it every waiting fleet that keeps to it."""
    campaign = hold_as_organiser(user, campaign)
    require_game(campaign.game, edition)
    if campaign.lists.filter(edition=edition, required=required).exists():
        return
    if campaign.lists.exclude(edition=edition).count() >= MAX_LISTS:
        raise BadInput(f"A campaign has at most {MAX_LISTS} factions.", field="edition")
    campaign.lists.update_or_create(edition=edition, defaults={"required": required})
    text = "{actor} required a faction." if required else "{actor} approved a faction."
    note(campaign, user, text, str(edition), news=True)
    for pin in campaign.pins.filter(Pin.UNDER_REVIEW).order_by("created"):
        fleet = pin.pinned.fleet
        if is_approved(campaign, fleet) and not list_problems(campaign, fleet):
            approve(user=user, pin=pin)


@transaction.atomic
def remove_list(*, user: User, campaign: Campaign, edition_id: str) -> None:
    campaign = hold_as_organiser(user, campaign)
    for row in campaign.lists.filter(edition=edition_id):
        note(campaign, user, "{actor} withdrew a faction.", str(row), news=True)
        row.delete()


def list_behind(pin: Pin) -> Edition | None:
    """The edition whose approval would let in this waiting fleet, and any other like it."""
    edition = pin.source.edition if pin.source and pin.place is None else None
    return edition if edition and not breaches_of(pin.campaign, edition, pin.pinned.fleet) else None
