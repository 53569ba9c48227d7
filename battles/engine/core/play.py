"""The play loop. A battle is a pure function of its setup, its seed and the rules' version."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import UNSET

from battles.engine.core.decisions import Commander, Decision, RandomCommander
from battles.engine.core.declarations import Scenario
from battles.engine.core.deployment import reported
from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput, IllegalAnswer, Problem, naming, quoted
from battles.engine.core.events import Log, Outcome
from battles.engine.core.fields import Field, find_option
from battles.engine.core.fleet import NO_FACTION, SIDES, Fleet, Side
from battles.engine.core.fleetfile import read_values, write_fleet
from battles.engine.core.legality import appraise
from battles.engine.core.matches.cadet import Cadet
from battles.engine.core.missions.file import write_mission
from battles.engine.core.missions.mission import Mission
from battles.engine.core.missions.problems import mission_problems
from battles.engine.core.own_traits.holding import unplayed
from battles.engine.core.report import (
    ANSWERS_VERSION,
    NEWEST_VERSION,
    REPORT_VERSION,
    Report,
    ShipRecord,
)
from battles.engine.core.ruleset import Entrant, RuleSet, Setup

COMMANDERS = ("standard", "random", "cadet")
STANDARD = ("standard", "standard")


def find_scenario(rules: RuleSet, name: str | None, mission: Mission | None = None) -> Scenario:
    """Find a scenario by its key or name. A mission takes its place, and must be legal."""
    if mission:
        if problems := mission_problems(rules, mission):
            raise BadInput(*problems)
        assert rules.mission_kit
        return rules.mission_kit.scenario_of(mission)
    if not name:
        return rules.scenarios[0]
    with naming("scenario"):
        key = find_option(name, rules.scenarios, f"mission of {rules.name}")
    return next(scenario for scenario in rules.scenarios if scenario.key == key)


def prepare(
    rules: RuleSet,
    a: Fleet,
    b: Fleet,
    scenario: str | None = None,
    options: Mapping[str, object] | None = None,
    pinned: Mapping[Side, Sequence[int]] | None = None,
    mission: Mission | None = None,
) -> Setup:
    """Check that a battle can be fought. `pinned` gives each ship its points, unpriced."""
    if not a.game == b.game == rules.key:
        raise BadInput(
            f"{a.name} is a fleet for {a.game} and {b.name} is for {b.game}. "
            "Games never mix in a battle.",
            field="game",
        )
    chosen = find_scenario(rules, scenario, mission)
    values = read_values(options or {}, chosen.options, "options")
    fleets: dict[Side, Fleet] = {"a": a, "b": b}
    entrants: list[Entrant] = []
    problems: list[str] = []
    for side, fleet in fleets.items():
        appraisal = appraise(rules, fleet, itemised=False)
        problems += (f"{fleet.name} (side {side}): {problem}" for problem in appraisal.problems)
        prices = pinned[side] if pinned else [bill.points for bill in appraisal.bills]
        entrants += (
            Entrant(f"{side}{number}", side, ship, fleet.faction, points)
            for number, (ship, points) in enumerate(zip(fleet.ships, prices, strict=True), 1)
        )
        if chosen.mission:
            entrants += _brought(rules, chosen.mission, side, len(fleet.ships))
    setup = Setup(rules, fleets, chosen, values, tuple(entrants), pinned is not None)
    if problems := problems or list(rules.setup_problems(setup)):
        raise BadInput(*(_about_option(problem, chosen.options) for problem in problems))
    return setup


def _brought(rules: RuleSet, mission: Mission, side: Side, after: int) -> list[Entrant]:
    """Enter the ships that a mission brings for one side, numbered after those of its fleet."""
    groups = [group for group in mission.ships if group.side == side for _ in range(group.count)]
    return [
        Entrant(f"{side}{n}", side, g.ship, NO_FACTION, rules.points(g.ship, NO_FACTION), g)
        for n, g in enumerate(groups, after + 1)
    ]


def _about_option(problem: str, options: Iterable[Field]) -> Problem:
    """A game puts `options.KEY: ` before a fault in an option. Pages show its label instead."""
    for option in options:
        if problem.startswith(start := f"options.{option.key}: "):
            return Problem(problem.removeprefix(start), f"options.{option.key}", option.label)
    return Problem(problem)


class Battle:
    """A battle in progress. An illegal answer is refused, and the same decision stays open."""

    def __init__(self, setup: Setup, dice: Dice, recording: bool = True) -> None:
        self.log = Log(recording)
        self._play = setup.rules.play(setup, dice, self.log)
        self.pending: Decision[Any] | None = next(self._play, None)

    def answer(self, answer: object) -> None:
        if self.pending is None:
            raise IllegalAnswer("The battle is over.")
        self.pending.check(answer)
        try:
            self.pending = self._play.send(answer)
        except StopIteration:
            self.pending = None


def appoint(setup: Setup, seed: int, names: Sequence[str] = STANDARD) -> dict[Side, Commander]:
    """Make a commander for each side, and give it dice of its own."""
    return {
        side: commander_named(name, setup, side, Dice(seed, stream))
        for stream, (side, name) in enumerate(zip(SIDES, names, strict=True), 1)
    }


def commander_named(name: str, setup: Setup, side: Side, dice: Dice) -> Commander:
    if name not in COMMANDERS:
        raise BadInput(f"{quoted(name)} is not one of {', '.join(COMMANDERS)}.", field="commanders")
    if name == "random":
        return RandomCommander(dice)
    make = setup.rules.mission_commander if setup.mission else setup.rules.commander
    standard = make(side, setup.fleets[side].doctrine, dice)
    return Cadet(standard, setup.rules.controls, dice) if name == "cadet" else standard


def run(setup: Setup, seed: int, commanders: Sequence[str] = STANDARD, record: bool = False) -> Log:
    """Play a battle to its end. Recording never changes the play."""
    appointed = appoint(setup, seed, commanders)
    battle = Battle(setup, Dice(seed), record)
    while (decision := battle.pending) is not None:
        battle.answer(appointed[decision.side].answer(decision))
    return battle.log


def fight(setup: Setup, seed: int, commanders: Sequence[str] = STANDARD) -> Report:
    """Play a battle and write its report."""
    log = run(setup, seed, commanders, record=True)
    return write_report(setup, seed, commanders, log, log.outcome)


def write_report(
    setup: Setup, seed: int, commanders: Sequence[str], log: Log, outcome: Outcome
) -> Report:
    fates, kills = log.fates(), Counter(log.killers())
    ships = []
    for entrant in setup.entrants:
        design, pilot = entrant.ship.design, entrant.ship.crew["pilot"]
        ships.append(
            ShipRecord(
                id=entrant.id,
                side=entrant.side,
                design=design.name,
                skill=setup.rules.rank_of(pilot).key,
                fate=fates.get(entrant.id, "survived"),
                pilot=pilot.name,
                points=entrant.points,
                kills=kills[entrant.id],
                silhouette=design.silhouette,
                group=entrant.group.key if entrant.group else UNSET,
            )
        )
    fleets = {side: write_fleet(fleet) for side, fleet in setup.fleets.items()}
    has_own_traits = any("own_traits" in fleet for fleet in fleets.values())
    left_out = unplayed(*setup.fleets.values()) if has_own_traits else ()
    version = ANSWERS_VERSION if has_own_traits else REPORT_VERSION
    if setup.mission or any(fleet["version"] >= NEWEST_VERSION for fleet in fleets.values()):
        version = NEWEST_VERSION
    return Report(
        version=version,
        game=setup.rules.key,
        rules_version=setup.rules.version,
        seed=seed,
        scenario=setup.scenario.key,
        options=reported(setup.options),
        commanders=(commanders[0], commanders[1]),
        pinned=setup.pinned,
        fleets=fleets,
        ships=tuple(ships),
        events=log.events,
        outcome=outcome,
        left_out=left_out or UNSET,
        mission=write_mission(setup.mission) if setup.mission else UNSET,
    )
