"""A fleet as one version of the rules sees it."""

from msgspec.structs import replace

from battles.engine.core.legality import appraise
from battles.engine.core.ruleset import RuleSet
from fleet.campaigns.season.log import Pinned
from fleet.collection.fleets.versions import flown_under, unknown_to


def forbidden_under(rules: RuleSet, pinned: Pinned) -> tuple[str, ...]:
    fleet = flown_under(rules, pinned.fleet)
    return unknown_to(rules, fleet) or appraise(rules, fleet, itemised=False).problems


def priced_under(rules: RuleSet, pinned: Pinned) -> Pinned:
    fleet = flown_under(rules, pinned.fleet)
    bills = appraise(rules, fleet, itemised=False).bills
    berths = (replace(b, points=bill.points) for b, bill in zip(pinned.berths, bills, strict=True))
    return Pinned(fleet, tuple(berths), dict(rules.tariff))
