from collections.abc import Sequence
from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from fleet.campaigns.careers.biographies import biography
from fleet.campaigns.display.waiting import Item
from fleet.campaigns.entries import invitations
from fleet.campaigns.models import Career
from fleet.campaigns.recompute import squadron_of
from fleet.collection.pilots.models import Pilot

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


@register.inclusion_tag("campaigns/parts/careers.html")
def careers_of(pilot: Pilot) -> dict[str, Any]:
    """For the pilot's own page, which only their owner sees."""
    careers = Career.objects.filter(pilot=pilot.pk).select_related("entry__campaign")
    entries = (career.entry for career in careers.order_by("-entry__created"))
    return {
        "lives": [
            biography(entry, squadron, pilot.pk)
            for entry in entries
            if (squadron := squadron_of(entry))
        ]
    }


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
