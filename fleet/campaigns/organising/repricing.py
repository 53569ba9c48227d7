"""A fleet as one version of the rules sees it."""

from typing import NamedTuple

from msgspec.structs import replace

from battles.engine.core.legality import appraise
from battles.engine.core.ruleset import RuleSet
from fleet.campaigns.season.log import Pinned
from fleet.collection.fleets.versions import flown_under, unknown_to


class Repricing(NamedTuple):
    pinned: Pinned | None = None
    """The fleet at its new prices, unless those rules forbid it."""
    forbidden: tuple[str, ...] = ()


def reprice(rules: RuleSet, pinned: Pinned) -> Repricing:
    fleet = flown_under(rules, pinned.fleet)
    if unknown := unknown_to(rules, fleet):
        return Repricing(forbidden=unknown)
    if (appraisal := appraise(rules, fleet, itemised=False)).problems:
        return Repricing(forbidden=appraisal.problems)
    pairs = zip(pinned.berths, appraisal.bills, strict=True)
    berths = tuple(replace(berth, points=bill.points) for berth, bill in pairs)
    return Repricing(Pinned(fleet, berths, dict(rules.tariff)))
