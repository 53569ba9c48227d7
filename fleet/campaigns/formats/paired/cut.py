"""Making the cut to knockout rounds, and undoing it."""

from django.db import transaction

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.formats.paired.format import pairing_rules
from fleet.campaigns.models import CUT_SIZES, Campaign, Entry, Fixture
from fleet.campaigns.permissions import hold_as_organiser, note, require_running
from fleet.campaigns.recompute import recompute


@transaction.atomic
def cut(*, user: User, campaign: Campaign, size: int) -> bool:
    """Whether it is new. The best who are still playing are seeded as the table stands."""
    campaign = hold_as_organiser(user, campaign)
    pairing_rules(campaign, lacks="cut")
    if size not in CUT_SIZES:
        raise BadInput("a cut is of 2, 4, 8 or 16.", field="size")
    if len(campaign.seeds) == size:
        return False
    require_running(campaign)
    if campaign.seeds:
        raise BadInput(f"There is already a cut to the top {len(campaign.seeds)}. Undo it first.")
    if game := campaign.fixtures.filter(state__in=Fixture.UNSETTLED).first():
        raise BadInput(f"Settle every battle before the cut: {game} is not settled.")
    playing = campaign.standings.filter(entry__status=Entry.Status.ACTIVE)
    seeds = list(playing.values_list("entry", flat=True)[:size])
    if len(seeds) < size:
        raise BadInput(f"a top {size} needs {size} players, not {len(seeds)}.", field="size")
    # The seeds rest on these walkovers, so they stand whoever leaves or returns later.
    campaign.fixtures.filter(closed_by=Fixture.Closer.DEPARTURE).update(closed_by="")
    _seed(campaign, seeds, campaign.last_round)
    note(campaign, user, f"{{actor}} cut to the top {size}.", news=True)
    return True


@transaction.atomic
def undo_cut(*, user: User, campaign: Campaign) -> None:
    campaign = hold_as_organiser(user, campaign)
    if not campaign.seeds:
        return
    require_running(campaign)
    if campaign.last_round > campaign.cut_after:
        raise BadInput("A knockout round is drawn. Undo it first.")
    _seed(campaign, [], 0)
    note(campaign, user, "{actor} undid the cut.", news=True)


def _seed(campaign: Campaign, seeds: list[str], after: int) -> None:
    campaign.seeds, campaign.cut_after = seeds, after
    campaign.save(update_fields=["seeds", "cut_after"])
    recompute(campaign, [])
