"""Writing a round's briefing, and who may read it."""

from django.db import transaction
from django.db.models import QuerySet

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.models import Briefing, Campaign
from fleet.campaigns.permissions import hold_as_organiser, note

ROUNDS_AHEAD = 100


def published(campaign: Campaign) -> QuerySet[Briefing]:
    """Those of the rounds that have begun."""
    return campaign.briefings.filter(round__lte=campaign.last_round)


@transaction.atomic
def write_briefing(
    *, user: User, campaign: Campaign, number: int, text: str, title: str = ""
) -> Briefing:
    campaign = hold_as_organiser(user, campaign)
    if not campaign.format_rules.has_rounds:
        name = campaign.format_rules.name.lower()
        raise BadInput(f"A {name} has no rounds to brief. Make an announcement instead.")
    if not 1 <= number <= (most := campaign.last_round + ROUNDS_AHEAD):
        raise BadInput(f"choose a round from 1 to {most}.", field="number")
    words = {"title": title, "text": text}
    if not campaign.briefings.filter(round=number, **words).exists():
        note(campaign, user, f"{{actor}} wrote the briefing for round {number}.")
    return campaign.briefings.update_or_create(round=number, defaults=words)[0]


@transaction.atomic
def delete_briefing(*, user: User, campaign: Campaign, number: int) -> None:
    campaign = hold_as_organiser(user, campaign)
    if campaign.briefings.filter(round=number).delete()[0]:
        note(campaign, user, f"{{actor}} deleted the briefing for round {number}.")
