from typing import Any

from django import template

from fleet.campaigns.models import Campaign
from fleet.campaigns.story import headlines as news

register = template.Library()


@register.inclusion_tag("campaigns/story/briefing.html")
def briefing(campaign: Campaign, number: int | None = None) -> dict[str, Any]:
    """That of a round that has begun: by default, the latest."""
    if not campaign.format_rules.has_rounds:
        return {}
    found = campaign.briefings.filter(round=number or campaign.last_round).first()
    return {"briefing": found, "campaign": campaign, "key": campaign.key_query}


@register.inclusion_tag("campaigns/story/headlines.html")
def headlines(campaign: Campaign, most: int = 4) -> dict[str, Any]:
    found = news.headlines(campaign)[:most]
    return {"headlines": found, "campaign": campaign, "key": campaign.key_query}
