"""What a campaign lets a squadron buy."""

from functools import cached_property

from msgspec.structs import replace

from battles.engine.core.fleet import Fleet
from battles.engine.core.legality import appraise
from fleet.campaigns.entries.army_lists.keeping import (
    approved_editions,
    breaches_of,
    required_editions,
)
from fleet.campaigns.models import Entry, Homebrew
from fleet.campaigns.season.homebrew import homebrew_names
from fleet.campaigns.season.log import Bought
from fleet.campaigns.season.squadron import Squadron
from fleet.collection.army_lists.models import Edition
from fleet.collection.fleets.versions import unknown_to


class Limits:
    """A purchase is judged by what it changes, since terms may have tightened around a fleet."""

    def __init__(self, entry: Entry, squadron: Squadron) -> None:
        self.entry, self.campaign, self.squadron = entry, entry.campaign, squadron
        self.fleet, self.strength = squadron.pinned.fleet, squadron.full_strength

    @cached_property
    def required(self) -> Edition | None:
        """The required list that the squadron keeps to, or comes nearest to."""
        return min(required_editions(self.campaign), key=self._distance, default=None)

    @cached_property
    def edition(self) -> Edition | None:
        """The approved list that it keeps to, whose ships and pilots are no homebrew."""
        kept = (edition for edition in self._approved if not self._distance(edition))
        return self.required or next(kept, None)

    @cached_property
    def home_list(self) -> Edition | None:
        """The list that it buys from first: its faction's, even if it has strayed from that."""
        built_from = self.entry.fleet.edition if self.entry.fleet else None
        lists = filter(None, [built_from, *self._approved])
        its_own = (edition for edition in lists if edition.name == self.fleet.faction.name)
        return self.edition or min(its_own, key=self._distance, default=None)

    def allows(self, bought: Bought) -> bool:
        """Whether the pinned rules, required lists and homebrew policy let it be had at all."""
        if not (bought.berth and bought.ship):
            return True
        if unknown_to(self.squadron.rules, replace(self.fleet, ships=(bought.ship,))):
            return False
        fleet = self.squadron.pinned.with_ship(bought.berth, bought.ship).fleet
        if not set(appraise(self.squadron.rules, fleet).problems) <= self._problems:
            return False
        if self.required and not self._breaches(self.required, fleet) <= self._old_breaches:
            return False
        return self.campaign.homebrew == Homebrew.OPEN or not self._adds_homebrew(fleet)

    def obstacle(self, bought: Bought) -> str:
        """Why it cannot be had today, or nothing."""
        squadron, ceiling = self.squadron, self.campaign.ceiling
        if ceiling is not None and bought.ship:
            after = Squadron(squadron.rules, squadron.record.after(bought), squadron.picks)
            if (points := after.full_strength) > max(ceiling, self.strength):
                return f"It would make {points} points, and the limit is {ceiling}."
        if bought.cost and (short := bought.cost - squadron.record.requisition) > 0:
            return f"You need {short} more requisition."
        return ""

    def _adds_homebrew(self, fleet: Fleet) -> bool:
        if not homebrew_names(self.squadron.rules, fleet, self._passed):
            return False
        return not self.edition or bool(self._breaches(self.edition, fleet))

    def _breaches(self, edition: Edition, fleet: Fleet) -> set[str]:
        points = sum(map(self.squadron.points_of, fleet.ships))
        size = max(points, self.campaign.points_limit or 0)
        return set(breaches_of(self.campaign, edition, fleet, size))

    def _distance(self, edition: Edition) -> int:
        return len(self._breaches(edition, self.fleet))

    @cached_property
    def _approved(self) -> list[Edition]:
        return list(approved_editions(self.campaign, self.fleet))

    @cached_property
    def _problems(self) -> set[str]:
        return set(appraise(self.squadron.rules, self.fleet).problems)

    @cached_property
    def _old_breaches(self) -> set[str]:
        return self._breaches(self.required, self.fleet) if self.required else set()

    @cached_property
    def _passed(self) -> list[Fleet]:
        """The fleets whose designs need no approval."""
        if self.campaign.homebrew == Homebrew.STOCK:
            return [self.fleet]
        return [self.fleet, *(pin.pinned.fleet for pin in self.entry.pins.exclude(place=None))]
