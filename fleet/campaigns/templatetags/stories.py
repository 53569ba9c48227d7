from typing import Any

from django import template
from django.db.models import QuerySet

from fleet.campaigns.fixtures.arranging import last_round
from fleet.campaigns.models import Briefing, Campaign
from fleet.campaigns.story import headlines as news

register = template.Library()


def _briefings(campaign: Campaign, number: int) -> QuerySet[Briefing]:
    return campaign.briefings.filter(round=number)


@register.inclusion_tag("campaigns/story/briefing.html")
def briefing(campaign: Campaign, number: int | None = None) -> dict[str, Any]:
    """That of a round that has begun: by default, the latest."""
    if not campaign.has_rounds:
        return {}
    found = _briefings(campaign, number or last_round(campaign)).first()
    return {"briefing": found, "campaign": campaign, "key": campaign.key_query}


@register.inclusion_tag("campaigns/story/headlines.html")
def headlines(campaign: Campaign, most: int = 4) -> dict[str, Any]:
    found = news.headlines(campaign)[:most]
    return {"headlines": found, "campaign": campaign, "key": campaign.key_query}
