"""Starting a round. Its campaign's format says what a round is."""

from django.db import transaction
from django.db.models import QuerySet

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.models import Campaign, Fixture
from fleet.campaigns.permissions import hold_as_organiser, require_running


def fixtures_of(campaign: Campaign, number: int) -> QuerySet[Fixture]:
    return campaign.fixtures.filter(round=number).select_related("a__user", "b__user")


def is_next_round(campaign: Campaign, number: int) -> bool:
    """False for a round that has begun. One that cannot begin yet is refused."""
    if not campaign.format_rules.has_rounds:
        raise BadInput(f"{campaign.format_rules.a_name} has no rounds: its players set the pace.")
    if 1 <= number <= (last := campaign.last_round):
        return False
    require_running(campaign)
    if number != last + 1:
        raise BadInput(f"the next round is {last + 1}.", field="number")
    return True


@transaction.atomic
def pair_round(*, user: User, campaign: Campaign, number: int, scenario: str = "") -> bool:
    """Start a round, and say whether it is new. Asking for it again changes nothing."""
    campaign = hold_as_organiser(user, campaign)
    if new := is_next_round(campaign, number):
        campaign.format_rules.start_round(user, campaign, number, scenario)
    return new
