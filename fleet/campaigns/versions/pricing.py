"""A fleet as one version of the rules sees it."""

from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Fleet
from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.legality import appraise
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES, read_fleet
from fleet.campaigns.season.careers import Pinned


def unknown_to(rules: RuleSet, fleet: Fleet) -> tuple[str, ...]:
    """Whatever it uses that came with a later version. These rules cannot price such a fleet."""
    if rules is GAMES[rules.key]:
        return ()
    try:
        read_fleet(write_fleet(fleet), rules.version)
    except BadInput as error:
        return (f"It uses something that rules version {rules.version} lacks.", *error.sentences)
    return ()


def forbidden_under(rules: RuleSet, pinned: Pinned) -> tuple[str, ...]:
    return unknown_to(rules, pinned.fleet) or appraise(rules, pinned.fleet).problems


def priced_under(rules: RuleSet, pinned: Pinned) -> Pinned:
    bills = appraise(rules, pinned.fleet).bills
    berths = (replace(b, points=bill.points) for b, bill in zip(pinned.berths, bills, strict=True))
    return Pinned(pinned.fleet, tuple(berths), dict(rules.tariff))
