"""Choosing the operation that a campaign flies, and starting one alone."""

from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import QuerySet

from battles.engine.core.errors import BadInput
from battles.engine.core.ruleset import RuleSet
from fleet.accounts.models import User
from fleet.campaigns.entries import joining
from fleet.campaigns.formats.operation.models import Operation, OperationCopy
from fleet.campaigns.formats.operation.plan.problems import plan_problems
from fleet.campaigns.models import Campaign
from fleet.campaigns.organising.running import create_campaign
from fleet.collection.army_lists.stock import stock_id
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import copy_fleet
from fleet.collection.shelves import copy_shelvable

if TYPE_CHECKING:
    from battles.ownership import Visitor


def stock_operation_id(game: str) -> str:
    return stock_id(game, "operation", game)


def on_offer_to(user: "Visitor") -> QuerySet[Operation]:
    """A campaign's settings list stock, the user's own and their clubs'. Any other is copied."""
    every = Operation.objects
    return every.stock() | every.owned_by(user) | every.shelved_for(user)


def operations_on_offer(
    rules: RuleSet, user: User, campaign: Campaign | None
) -> list[tuple[str, str]]:
    """List the one that the campaign has, and then those on offer to the user."""
    found = on_offer_to(user).filter(game=rules.key)
    names = dict(found.order_by("created").values_list("pk", "name"))
    copy = OperationCopy.objects.filter(campaign=campaign).first() if campaign else None
    return list((({copy.original: str(copy)} if copy else {}) | names).items())


def keep(campaign: Campaign, original: str, content: object) -> None:
    OperationCopy(campaign=campaign, original=original, content=content).save()


def take_operation(user: User, campaign: Campaign) -> None:
    """Copy the operation that the campaign's settings name, unless it has that one already."""
    if not campaign.operation:
        campaign.operation = stock_operation_id(campaign.game)
        campaign.save(update_fields=["operation"])
    copy = OperationCopy.objects.filter(campaign=campaign, original=campaign.operation).first()
    original = copy or Operation.objects.visible_to(user).filter(pk=campaign.operation).first()
    if original is None:
        raise BadInput("there is no such operation.", field="operation")
    if problems := plan_problems(campaign.rules, original.plan):
        causes = (problem.sentence for problem in problems)
        raise BadInput(f"{original} cannot be flown.", *causes, field="operation")
    keep(campaign, campaign.operation, original.content)


@transaction.atomic
def start_alone(
    *, user: User, operation: Operation, fleet: Fleet, permadeath: bool = False
) -> Campaign:
    """Open a campaign for one player, who can see the operation.

    A stock fleet is copied first, and so is an operation that only its link shows.
    """
    if not Operation.objects.visible_to(user).filter(pk=operation.pk).exists():
        operation = copy_shelvable(user=user, thing=operation)
    if fleet.owner_id is None:
        fleet = copy_fleet(user=user, fleet=fleet)
    campaign = create_campaign(
        user=user,
        game=operation.game,
        name=operation.name,
        format="operation",
        operation=operation.pk,
        points_limit=max(operation.rules.usual_points, fleet.totals.points),
        permadeath=permadeath,
        free_refits=True,
    )
    joining.enter(user=user, campaign=campaign, fleet=fleet)
    # Nothing has been flown, so closing it cannot end the story, and needs no recompute.
    campaign.refresh_from_db()
    campaign.takes_entries = False
    campaign.save(update_fields=["takes_entries"])
    return campaign
