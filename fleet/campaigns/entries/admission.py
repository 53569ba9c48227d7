"""Whether a fleet may enter a campaign, or be an entry's refit, and at what price."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from battles.engine.core.legality import Appraisal
from battles.engine.core.ruleset import RuleSet
from fleet.campaigns.entries.army_lists.keeping import (
    is_approved,
    problems_under,
    required_editions,
)
from fleet.campaigns.models import Campaign, Entry, Homebrew
from fleet.campaigns.models.livery import Livery, livery_of
from fleet.campaigns.recompute import squadron_of
from fleet.campaigns.season.careers import Record
from fleet.campaigns.season.homebrew import homebrew_names
from fleet.campaigns.season.log import Berth, Pinned, Surcharge
from fleet.campaigns.season.squadron import Squadron
from fleet.collection.army_lists.models import Edition
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.versions import unknown_to


def pin_of(fleet: Fleet, rules: RuleSet) -> Pinned:
    """Pin the fleet at the prices of these rules."""
    return _pinned(fleet, rules, fleet.appraisal_under(rules, itemised=False))


def _pinned(fleet: Fleet, rules: RuleSet, appraisal: Appraisal) -> Pinned:
    berths = tuple(
        Berth(ship.pk, bill.points, {seat: pilot.pk for seat, pilot in ship.crew.items()})
        for ship, bill in zip(fleet.ships.all(), appraisal.bills, strict=True)
    )
    content = replace(fleet.snapshot_under(rules), points_limit=None)
    return Pinned(content, berths, dict(rules.tariff))


class Candidate(NamedTuple):
    fleet: Fleet
    obstacles: list[str]
    """Every reason why it cannot enter."""
    points: int | None
    """Its price in this campaign, unless the campaign's rules are too old to price it."""
    livery: Livery


class Admission:
    """Judges fleets for a campaign. What they are judged against is read once for all of them."""

    def __init__(self, campaign: Campaign, entry: Entry | None = None) -> None:
        self.campaign, self.entry = campaign, entry

    def judge(self, fleet: Fleet) -> Candidate:
        rules = self.campaign.rules
        livery = livery_of(content := fleet.snapshot_under(rules), rules)
        if unknown := unknown_to(rules, content):
            return Candidate(fleet, list(unknown), None, livery)
        appraisal = fleet.appraisal_under(rules, itemised=False)
        problems = appraisal.problems or self._breaches(_pinned(fleet, rules, appraisal))
        return Candidate(fleet, list(problems), appraisal.points, livery)

    @cached_property
    def _record(self) -> Record:
        so_far = squadron_of(self.entry) if self.entry else None
        return so_far.record if so_far else Record(self.campaign.terms, ())

    @cached_property
    def _required(self) -> list[Edition]:
        return required_editions(self.campaign)

    def _breaches(self, pinned: Pinned) -> Iterator[str]:
        campaign, picks = self.campaign, self.entry.picks if self.entry else {}
        record = self._record.after(pinned)
        # A fleet is admitted at its price, and any surcharge follows from measuring it.
        record.add(Surcharge())
        squadron = Squadron(campaign.rules, record, picks)
        for pilot in squadron.fallen:
            yield f"{pilot.name} died in this campaign and cannot fly."
        points, limit = squadron.full_strength, campaign.points_limit
        if limit is not None and points > limit:
            earned = " with its promotions" if points != pinned.points else ""
            yield f"It costs {points} points{earned}; this campaign’s limit is {limit}."
        allowed = [name.casefold() for name in campaign.factions]
        if allowed and pinned.fleet.faction.name.casefold() not in allowed:
            yield f"Its faction must be one of: {', '.join(campaign.factions)}."
        yield from problems_under(campaign, self._required, pinned.fleet)
        if campaign.homebrew == Homebrew.STOCK:
            homebrew = homebrew_names(campaign.rules, pinned.fleet)
            if homebrew and not is_approved(campaign, pinned.fleet):
                for name in homebrew:
                    yield f"{name} is homebrew, and this campaign takes stock only."
