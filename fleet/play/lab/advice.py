"""A faction check's answer, worked out as plain values for its page and the API to lay out."""

from collections import Counter
from dataclasses import dataclass

from battles.art import silhouette_of
from battles.engine.analysis.check import Finding
from battles.engine.analysis.faction_check import FactionCheck, OptionCheck, ShipCheck, Subject
from battles.engine.analysis.scores import Score
from battles.engine.analysis.yard import price_of
from battles.engine.core.army_lists.lists import ArmyList, Listing
from battles.engine.core.army_lists.refits import without
from battles.engine.core.fleet import Ship
from fleet.play.lab.checks import FactionQuestion
from fleet.play.lab.findings import Purchase


@dataclass(frozen=True)
class Buy:
    """What one of a faction's ships is worth. There is no finding before its first battles."""

    design_id: str
    listing: Listing
    silhouette: str
    points: int
    finding: Finding | None
    settled: bool
    advice: int | None


@dataclass(frozen=True)
class Strongest:
    purchases: list[Purchase]
    points: int
    finding: Finding | None


@dataclass(frozen=True)
class Meeting:
    name: str
    score: Score

    @property
    def verdict(self) -> str:
        """Call the match even, unless luck alone could not explain a lead of ten points or more."""
        low, high = self.score.interval
        if low > 0.5 and self.score.share >= 0.6:
            return "ahead"
        return "behind" if high < 0.5 and self.score.share <= 0.4 else "even"


@dataclass(frozen=True)
class FactionReport:
    army: ArmyList
    ships: list[Buy]
    untested: list[str]
    options: list[OptionCheck]
    strongest: Strongest | None
    rivals: list[Meeting]
    points: int
    battles: int

    def named(self, verdict: str) -> list[str]:
        settled = (ship for ship in self.ships if ship.settled and ship.finding)
        return [s.listing.name for s in settled if s.finding and s.finding.verdict == verdict]

    @property
    def bargains(self) -> list[str]:
        return self.named("cheap")

    @property
    def poor_buys(self) -> list[str]:
        return self.named("dear")

    @property
    def settled(self) -> bool:
        return all(ship.settled for ship in self.ships)


def faction_report(question: FactionQuestion, check: FactionCheck) -> FactionReport:
    def buy(ship: ShipCheck) -> Buy:
        fleet = ship.subject.fleet
        return Buy(
            design_id=question.design_ids[ship.place],
            listing=ship.listing,
            silhouette=silhouette_of(ship.listing.design, check.rules),
            points=check.rules.points(fleet.ships[0], fleet.faction),
            finding=ship.finding,
            settled=not ship.pending,
            advice=ship.advice,
        )

    return FactionReport(
        army=check.army,
        ships=[buy(ship) for ship in check.ships],
        untested=check.untested,
        options=check.options,
        strongest=_strongest(check, check.champion) if check.champion else None,
        rivals=[Meeting(*meeting) for meeting in check.meetings],
        points=check.points,
        battles=sum(result.score.battles for result in check.results.by_number.values()),
    )


def _strongest(check: FactionCheck, champion: Subject) -> Strongest:
    rules, fleet = check.rules, champion.fleet
    listed = {listing.name: listing.design for listing in check.army.ships}

    def described(ship: Ship) -> tuple[str, str, int]:
        design, standard = ship.design, listed[ship.design.name]
        options = [weapon.name for weapon in without(design.weapons, standard.weapons)]
        options += [rules.traits[key].name for key in without(design.traits, standard.traits)]
        rank = rules.rank_of(ship.crew["pilot"]).name
        return " with ".join((design.name, *options)), rank, rules.points(ship, fleet.faction)

    counts = Counter(map(described, fleet.ships))
    purchases = [Purchase(count, *ship) for ship, count in counts.most_common()]
    return Strongest(purchases, price_of(rules, fleet), champion.finding())
