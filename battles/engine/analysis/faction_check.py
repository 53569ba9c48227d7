"""The faction check: its bargains and poor buys, its strongest fleet, and how it meets rivals.

Each step is planned from the results of those before it, which are all its progress. First every
ship is measured as a squadron. Then its options are tried at the price where that ship is even.
Then the fleets that should be strongest race against the field, and the winner is measured.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from math import hypot

from battles.engine.analysis.bouts import Bout, Stream, draw_seed, even_scenario, total_score
from battles.engine.analysis.break_even import Result, Results, break_even
from battles.engine.analysis.check import Finding, squadron
from battles.engine.analysis.measuring import (
    HEATS_A_STAGE,
    Heat,
    Measuring,
    bouts_in_a_heat,
    fight_heat,
    read_results,
    whole_stages,
)
from battles.engine.analysis.musters import (
    best_musters,
    least_points,
    listed_ship,
    offer_of,
    plain_offers,
)
from battles.engine.analysis.scores import Score
from battles.engine.core.army_lists.lists import ArmyList, Listing
from battles.engine.core.army_lists.refits import options_of
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import LEAST_ADJUST, MOST_ADJUST, Fleet
from battles.engine.core.ruleset import RuleSet

SHIPS, RIVALS, OPTIONS, RACE, FINAL = range(0, 50_000, 10_000)
"""The parts of each step are numbered from these, and each subject has a hundred numbers."""
SHIP_PRECISION, FINAL_PRECISION = 0.06, 0.04
RIVAL_HEATS = 3
MOST_OPTIONS, OPTION_HEATS = 24, 48
"""So many options are tried, and they share so many heats."""
RUNNERS, RACE_HEATS, DRAWS = 6, 2, 120
ADVICE_STEP = 5
MEETING_SEED, MUSTER_SEED, TRIAL_SEED = 101, 102, 103


@dataclass(frozen=True)
class Trial:
    """A heat at a price that no measurement asked for, so it is not stored as part of one."""

    heat: Heat

    def fight(self) -> Result:
        return fight_heat(self.heat)


@dataclass(frozen=True)
class Meeting:
    """A heat between random fleets of two lists, with their usual crews and no options."""

    rules: RuleSet
    armies: tuple[ArmyList, ArmyList]
    number: int

    def fight(self) -> Result:
        rules, dice = self.rules, Stream.CHECK.dice(MEETING_SEED, self.number)
        points = max(rules.usual_points, *(least_points(rules, army) for army in self.armies))
        sides = [(army, plain_offers(rules, army)) for army in self.armies]
        bouts = []
        for turn in range(bouts_in_a_heat(rules, points)):
            ours, theirs = (best_musters(rules, *side, dice, points, draws=5) for side in sides)
            if ours and theirs:
                scenario = even_scenario(rules, turn)
                bouts.append(Bout(rules, ours[0], theirs[0], scenario, draw_seed(dice)))
        return Result(points, total_score(bouts))


Job = Heat | Trial | Meeting


@dataclass(frozen=True)
class Subject:
    """A fleet that the check fights with, and the number of its first part."""

    rules: RuleSet
    fleet: Fleet
    first: int
    results: Results

    @cached_property
    def measuring(self) -> Measuring:
        return Measuring.of(self.rules, self.fleet)

    @property
    def score(self) -> Score:
        return sum((each.score for each in self.results.run_from(self.first)), Score())

    def trials(self, count: int, points: float) -> dict[int, Job]:
        """Plan heats against rivals that no measurement meets, so that their luck is their own."""
        field = replace(self.measuring, seed=TRIAL_SEED)
        return {self.first + n: Trial(Heat(field, n, max(1, round(points)))) for n in range(count)}

    def finding(self, copies: int = 1) -> Finding | None:
        if not (results := whole_stages(self.results.run_from(self.first))):
            return None
        formula, unplayed = self.measuring.formula, self.measuring.unplayed
        return Finding(self.measuring.points, formula + unplayed, unplayed, results, copies)


@dataclass(frozen=True)
class ShipCheck:
    place: int
    listing: Listing
    subject: Subject

    @cached_property
    def pending(self) -> dict[int, Heat]:
        subject = self.subject
        return subject.measuring.pending(subject.results, subject.first, SHIP_PRECISION)

    @cached_property
    def finding(self) -> Finding | None:
        return self.subject.finding(len(self.subject.fleet.ships))

    @property
    def advice(self) -> int | None:
        """Give the `adjust` that would make it fair, once it is known not to be."""
        if self.pending or not (found := self.finding) or found.verdict not in ("cheap", "dear"):
            return None
        wanted = 100 * (found.measurement.measured_points / found.formula - 1)
        advice = min(max(ADVICE_STEP * round(wanted / ADVICE_STEP), LEAST_ADJUST), MOST_ADJUST)
        return None if advice == self.listing.adjust else advice


@dataclass(frozen=True)
class OptionCheck:
    name: str
    ship: ShipCheck
    subject: Subject
    heats: int

    @property
    def points(self) -> int:
        """Give what the option adds to the price of its ship."""
        rules, fleets = self.subject.rules, (self.subject.fleet, self.ship.subject.fleet)
        loaded, plain = (rules.points(fleet.ships[0], fleet.faction) for fleet in fleets)
        return loaded - plain

    @property
    def trials(self) -> dict[int, Job]:
        """Fight it where it would be even, if the option were priced as well as its ship is."""
        if self.ship.pending or not (plain := self.ship.finding):
            return {}
        even = plain.measurement.measured_points / plain.formula
        return self.subject.trials(self.heats, self.subject.measuring.formula * even)

    @property
    def error(self) -> float:
        """Give the share by which the ship plays above its price, with the option."""
        results = self.subject.results.run_from(self.subject.first)
        formula = self.subject.measuring.formula
        even = read_results(formula, 0, results).measured_points + self.subject.measuring.unplayed
        return even / self.subject.measuring.points - 1

    @cached_property
    def verdict(self) -> str:
        """Say whether the ship does better or worse for its points with it, beyond doubt."""
        results = self.subject.results.run_from(self.subject.first)
        if len(results) < self.heats or not (plain := self.ship.finding):
            return ""
        before = break_even(plain.formula - plain.unplayed, plain.results)
        after = break_even(self.subject.measuring.formula, results)
        if abs(after.gap - before.gap) <= hypot(before.doubt, after.doubt):
            return "fair"
        return "cheap" if after.gap > before.gap else "dear"


@dataclass(frozen=True)
class FactionCheck:
    rules: RuleSet
    army: ArmyList
    rivals: Sequence[ArmyList]
    results: Results

    def pending(self) -> dict[int, Job]:
        """Give the parts that can be fought now, most urgent first. At the end there are none."""
        heats = [item for ship in self.ships for item in ship.pending.items()]
        jobs: dict[int, Job] = dict(sorted(heats, key=lambda h: h[1].number // HEATS_A_STAGE))
        for place, rival in enumerate(self.rivals):
            for number in range(RIVAL_HEATS):
                jobs[RIVALS + 100 * place + number] = Meeting(
                    self.rules, (self.army, rival), number
                )
        for option in self.options:
            jobs |= option.trials
        for runner in self.runners:
            jobs |= runner.trials(RACE_HEATS, self.points)
        if champion := self.champion:
            jobs |= champion.measuring.pending(self.results, FINAL, FINAL_PRECISION)
        return {part: job for part, job in jobs.items() if part not in self.results}

    @property
    def likely_parts(self) -> int:
        measured = HEATS_A_STAGE * (2 * len(self.ships) + 4)
        tried = sum(option.heats for option in self.options) + RUNNERS * RACE_HEATS
        return measured + tried + RIVAL_HEATS * len(self.rivals)

    @cached_property
    def points(self) -> int:
        return max(self.rules.usual_points, least_points(self.rules, self.army))

    def _subject(self, fleet: Fleet, step: int, place: int) -> Subject:
        return Subject(self.rules, fleet, step + 100 * place, self.results)

    @cached_property
    def ships(self) -> list[ShipCheck]:
        """List the ships that can fight alone. An unarmed one has its worth only beside others."""
        found = []
        for place, listing in enumerate(self.army.ships):
            if not listing.design.weapons:
                continue
            with suppress(BadInput):
                ship = listed_ship(self.rules, listing, listing.design)
                fleet = squadron(self.rules, ship, self.army.faction)
                found.append(ShipCheck(place, listing, self._subject(fleet, SHIPS, place)))
        return found

    @property
    def untested(self) -> list[str]:
        tested = {ship.place for ship in self.ships}
        return [each.name for place, each in enumerate(self.army.ships) if place not in tested]

    def _loadouts(self) -> Iterator[tuple[str, ShipCheck, Fleet]]:
        """Put each option on the first ship that may take it."""
        rules, seen = self.rules, set()
        for ship in self.ships:
            for name, refit in options_of(rules, self.army, ship.listing):
                if name in seen:
                    continue
                with suppress(BadInput):
                    design = refit.applied_to(rules, ship.listing.design)
                    loaded = listed_ship(rules, ship.listing, design)
                    yield name, ship, squadron(rules, loaded, self.army.faction)
                    seen.add(name)

    @cached_property
    def options(self) -> list[OptionCheck]:
        loadouts = list(islice(self._loadouts(), MOST_OPTIONS))
        heats = min(HEATS_A_STAGE, OPTION_HEATS // max(1, len(loadouts)))
        return [
            OptionCheck(name, ship, self._subject(fleet, OPTIONS, place), heats)
            for place, (name, ship, fleet) in enumerate(loadouts)
        ]

    @property
    def meetings(self) -> list[tuple[str, Score]]:
        """Give each rival's name, and the faction's score against it so far."""
        return [
            (rival.name, sum((r.score for r in self.results.run_from(RIVALS + 100 * n)), Score()))
            for n, rival in enumerate(self.rivals)
        ]

    @cached_property
    def runners(self) -> list[Subject]:
        """Muster the fleets that should be strongest, once all ships and options are known."""
        if any(ship.pending for ship in self.ships) or not all(o.verdict for o in self.options):
            return []
        rules, army = self.rules, self.army
        errors = {s.listing.name: s.finding.measurement.error for s in self.ships if s.finding}
        builds = [(each, each.design, errors.get(each.name, 0.0)) for each in army.ships]
        builds += [
            (option.ship.listing, option.subject.fleet.ships[0].design, option.error)
            for option in self.options
            if option.verdict == "cheap"
        ]
        offers = [
            offer
            for listing, design, error in builds
            for rank in rules.ranks
            for ship in [listed_ship(rules, listing, design, rank.key)]
            if (offer := offer_of(rules, army, listing, ship, error))
        ]
        dice = Stream.CHECK.dice(MUSTER_SEED)
        fleets = best_musters(rules, army, offers, dice, self.points, draws=DRAWS, most=RUNNERS)
        return [self._subject(fleet, RACE, place) for place, fleet in enumerate(fleets)]

    @cached_property
    def champion(self) -> Subject | None:
        """Give the winner of the race. It is measured afresh, free of the luck that won it."""
        raced = (len(self.results.run_from(each.first)) == RACE_HEATS for each in self.runners)
        if not self.runners or not all(raced):
            return None
        return self._subject(max(self.runners, key=lambda each: each.score.share).fleet, FINAL, 0)
