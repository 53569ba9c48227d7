"""Starting a sector's round, and taking it back. The caller holds the campaign."""

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.formats.sector.mapping import give_homes, take_back_homes
from fleet.campaigns.formats.sector.rivals import make_last_attacks
from fleet.campaigns.models import Campaign
from fleet.campaigns.permissions import note
from fleet.campaigns.recompute import recompute


def start_round(user: User, campaign: Campaign, number: int) -> None:
    if number > campaign.season_rounds:
        raise BadInput(
            f"Round {number - 1} is the last. End the season, or add rounds in the settings."
        )
    make_last_attacks(campaign)
    give_homes(campaign, number)
    campaign.round_places.append(campaign.next_place())
    campaign.save(update_fields=["round_places"])
    note(campaign, user, f"{{actor}} started round {number}.", news=True)
    recompute(campaign)


def forget_round(campaign: Campaign, number: int) -> None:
    """Take back the homes and income of a round whose fixtures are gone. The caller recomputes."""
    take_back_homes(campaign, number)
    campaign.round_places.pop()
    campaign.save(update_fields=["round_places"])
