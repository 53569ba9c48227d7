"""A pilot's whole record, for their own page, which only their owner sees."""

from dataclasses import dataclass

from django import template
from django.db.models import Count, Sum

from fleet.campaigns.careers.biographies import Chapter, Member, biography
from fleet.campaigns.models import Career
from fleet.campaigns.recompute import squadron_of
from fleet.collection.pilots.models import Pilot

register = template.Library()


@dataclass(frozen=True)
class Dossier:
    flown: list[tuple[Member, list[Chapter]]]
    """The pilot as each campaign has made them, with their battles there."""
    unflown: list[Member]
    """Their places in campaigns where they have had no battle yet."""
    totals: dict[str, int]
    """These count friendly battles too."""


@register.simple_tag
def dossier_of(pilot: Pilot) -> Dossier:
    careers = Career.objects.filter(pilot=pilot.pk).select_related("entry__campaign")
    entries = (career.entry for career in careers.order_by("-entry__created"))
    lives = [
        biography(entry, squadron, pilot.pk)
        for entry in entries
        if (squadron := squadron_of(entry))
    ]
    records = [member.career for member, _ in lives]
    friendly = pilot.sorties.aggregate(
        battles=Count("battle", distinct=True), kills=Sum("kills", default=0)
    )
    totals = {
        "Battles": friendly["battles"] + sum(record.sorties for record in records),
        "Kills": friendly["kills"] + sum(record.kills for record in records),
        "Wounds": sum(step.harm == "wounded" for record in records for step in record.steps),
        "Promotions": sum(record.level for record in records),
    }
    flown = [(member, chapters) for member, chapters in lives if chapters]
    return Dossier(flown, [member for member, chapters in lives if not chapters], totals)
