"""Campaigns as tiles, each in the livery of its leader or of the reader's own entry."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import ordinal

from fleet.campaigns.models import Campaign, Entry, Standing
from fleet.campaigns.models.livery import Livery, spare_livery


@dataclass(frozen=True)
class Tile:
    campaign: Campaign
    entry: Entry | None = None
    """The entry whose livery it wears."""
    place: str = ""
    """The reader's own place, such as "2nd"."""
    leader: Entry | None = None

    @property
    def livery(self) -> Livery:
        return self.entry.livery if self.entry else spare_livery(self.campaign.pk)


def own_tile(entry: Entry) -> Tile:
    """A place is shown once it has been played for. Select the entry with its `standing`."""
    line = getattr(entry, "standing", None)
    is_ranked = line and line.has_played and entry.campaign.format_rules.has_leader
    return Tile(entry.campaign, entry, str(ordinal(line.rank)) if line and is_ranked else "")


def led(campaigns: Iterable[Campaign]) -> list[Tile]:
    """Make a tile for each campaign, in one query for all their leaders."""
    campaigns = list(campaigns)
    firsts = Standing.objects.filter(campaign__in=[each.pk for each in campaigns], rank=1)
    lines = {line.campaign_id: line for line in firsts.select_related("entry__user").defer("trail")}
    tiles = []
    for campaign in campaigns:
        line = lines.get(campaign.pk)
        if line is None or not line.has_played:
            tiles.append(Tile(campaign))
        else:
            leader = line.entry if campaign.format_rules.has_leader else None
            tiles.append(Tile(campaign, line.entry, leader=leader))
    return tiles
