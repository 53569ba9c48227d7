from collections.abc import Sequence
from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from fleet.campaigns.display.waiting import Item
from fleet.campaigns.entries import invitations
from fleet.campaigns.fixtures import missions
from fleet.campaigns.models import Campaign

register = template.Library()


@register.inclusion_tag("campaigns/parts/waiting.html")
def waiting_for(agenda: Sequence[Item] = (), matches: Sequence[Any] = ()) -> dict[str, Any]:
    """`matches` are the rows of those that wait too. One that settles a fixture stands for it."""
    fixtures = (row.match.fixture_id for row in matches)
    flown = {reverse("campaigns:fixture", args=[pk]) for pk in fixtures if pk}
    items = [item for item in agenda if item.url not in flown]
    return {"agenda": items, "name_campaigns": True, "matches": matches}


@register.inclusion_tag("campaigns/parts/invitation.html")
def invitation(request: HttpRequest, game: str) -> dict[str, Any]:
    campaign, link = invitations.recall(request, game) or (None, "")
    return {"campaign": campaign, "link": link}


@register.inclusion_tag("campaigns/parts/mission_field.html", takes_context=True)
def mission_field(context: template.Context) -> dict[str, Any]:
    """It opens on the mission that is `chosen`, or else on that of the next round's briefing."""
    campaign, chosen = context["campaign"], context.get("chosen")
    has_rounds = campaign.format_rules.has_rounds
    if has_rounds and chosen is None:
        chosen = missions.briefed(campaign, campaign.last_round + 1)
    return {
        "choices": missions.choices_in(campaign, context["user"]),
        "takes_turns": has_rounds and len(campaign.scenarios) > 1,
        "chosen": chosen,
    }


@register.filter
def round_name(campaign: Campaign, number: int) -> str:
    return campaign.round_name(number)


@register.filter
def round_phrase(campaign: Campaign, number: int) -> str:
    return campaign.round_phrase(number)


@register.filter
def uses(campaign: Campaign, setting: str) -> bool:
    return campaign.uses(setting)


@register.simple_tag(takes_context=True)
def format_part(context: template.Context, name: str) -> str:
    """The part of a page that the campaign's format has under this name, if it has one."""
    folders = context["campaign"].format_rules.template_folders
    names = [f"campaigns/formats/{folder}/{name}.html" for folder in folders]
    assert context.template
    try:
        part = context.template.engine.select_template(names)
    except template.TemplateDoesNotExist:
        return ""
    return part.render(context)
