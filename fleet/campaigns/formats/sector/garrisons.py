"""The squadron with which a garrison meets an attacker."""

from fleet.campaigns.formats.sector.rules.computer import garrison
from fleet.campaigns.models import Campaign, Entry
from fleet.campaigns.season.squadron import Squadron


def garrison_against(campaign: Campaign, entry: Entry, attacker: Squadron | None) -> Squadron:
    """Its system's percentage of what the attacker has fit to fly, or of a usual fleet."""
    usual = campaign.points_limit or campaign.rules.usual_points
    points = (attacker.strength if attacker else usual) * entry.post.defence // 100
    return garrison(campaign.rules, entry.name, points, f"{campaign.map_seed}/{entry.post.number}")
