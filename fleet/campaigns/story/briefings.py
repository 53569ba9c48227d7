"""Writing a round's briefing, and who may read it."""

from django.db import transaction
from django.db.models import QuerySet

from battles.engine.core.errors import BadInput
from battles.ownership import require_unchanged
from fleet.accounts.models import User
from fleet.campaigns.fixtures import missions
from fleet.campaigns.models import Briefing, Campaign
from fleet.campaigns.permissions import hold_as_organiser, note

ROUNDS_AHEAD = 100


def published(campaign: Campaign) -> QuerySet[Briefing]:
    """Those of the rounds that have begun."""
    return campaign.briefings.filter(round__lte=campaign.last_round)


def words_of(campaign: Campaign, number: int) -> dict[str, object]:
    """The title, text and mission of that round's briefing, or nothing if it has none."""
    briefing = campaign.briefings.filter(round=number).values("title", "text", "scenario")
    return dict(briefing.first() or {})


@transaction.atomic
def write_briefing(
    *, user: User, campaign: Campaign, number: int, revision: int | None = None, **changes: str
) -> Briefing:
    """Change any of its `title`, `text` and `scenario`. The round is paired in that mission."""
    campaign = hold_as_organiser(user, campaign)
    if not campaign.format_rules.has_rounds:
        name = campaign.format_rules.a_name
        raise BadInput(f"{name} has no rounds to brief. Make an announcement instead.")
    if not 1 <= number <= (most := campaign.last_round + ROUNDS_AHEAD):
        raise BadInput(f"choose a round from 1 to {most}.", field="number")
    before = words_of(campaign, number)
    if (key := changes.get("scenario")) and key != before.get("scenario"):
        missions.bring(user, campaign, key)
        changes["scenario"] = missions.choose(campaign, key)["scenario"]
    if not (words := before | changes).get("text"):
        raise BadInput("write the briefing.", field="text")
    if words != before:
        require_unchanged(before, revision)
        note(campaign, user, f"{{actor}} wrote the briefing for {campaign.round_phrase(number)}.")
    return campaign.briefings.update_or_create(round=number, defaults=words)[0]


@transaction.atomic
def delete_briefing(*, user: User, campaign: Campaign, number: int) -> None:
    campaign = hold_as_organiser(user, campaign)
    if campaign.briefings.filter(round=number).delete()[0]:
        note(campaign, user, f"{{actor}} deleted the briefing for {campaign.round_phrase(number)}.")
