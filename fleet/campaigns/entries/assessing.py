"""Working out an entry's surcharge from the stored measurements.

What is measured is the pinned fleet with its purchases, which no result or void changes. If the
surcharge keeps ships at home, those that fly are measured as well. Otherwise a fleet could carry
weak ships to thin its surcharge, and then leave just those behind.
"""

from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from battles.engine.analysis.measuring import Measurement, Measuring, require_measurable
from battles.engine.core.errors import BadInput
from fleet.campaigns.models import Campaign
from fleet.campaigns.season.log import Surcharge
from fleet.campaigns.season.squadron import Squadron
from fleet.play.lab import measurements


@dataclass(frozen=True)
class Assessment:
    evidence: Measurement | None = None
    awaited: Measuring | None = None
    """This must be measured further before the surcharge is known. It may then be higher."""

    @property
    def percent(self) -> int:
        return self.evidence.surcharge if self.evidence else 0

    @property
    def is_settled(self) -> bool:
        return self.evidence is not None and self.awaited is None


def terms_for(campaign: Campaign, percent: int) -> Surcharge:
    return Surcharge(percent, campaign.points_limit, campaign.ceiling) if percent else Surcharge()


def are_alike(one: Squadron, other: Squadron) -> bool:
    """Tell whether two entries' fleets must pay the same surcharge."""
    return (
        one.pinned == other.pinned
        and one.record.entered_points == other.record.entered_points
        and one.chosen_reserves == other.chosen_reserves
    )


def assess(campaign: Campaign, squadron: Squadron) -> Assessment:
    """Raise the surcharge until the ships that it lets fly are no bargain at their new price."""
    found, rules, pinned = Assessment(), campaign.rules, squadron.pinned
    # A fleet that its rules no longer allow cannot be measured, and cannot fight until it refits.
    with suppress(BadInput):
        while True:
            terms = terms_for(campaign, found.percent)
            home = squadron.paying(terms).home_when_whole if found.percent else set()
            flying = [pair for key, pair in pinned.ships.items() if key not in home]
            fleet = replace(pinned.fleet, ships=tuple(ship for _, ship in flying))
            points = sum(berth.points for berth, _ in flying)
            require_measurable(rules, fleet)
            measuring = Measuring.of(rules, fleet, terms.on(points))
            if not (reading := measuring.ruling(measurements.so_far(measuring).run_from())):
                return Assessment(found.evidence, measuring)
            if not reading.surcharge:
                return Assessment(found.evidence or reading)
            found = Assessment(reading.at(points))
    return found
