"""How often each stock operation is won, with the standard commander at the controls.

The player flies the fleet that the story was written for, and buys nothing but replacements.
Give a game's key, and a number of runs, to measure that game alone.
"""

import sys
from collections import Counter
from random import Random

from battles.engine.core.fleet import OPPONENT
from battles.engine.core.legality import appraise
from battles.engine.core.play import fight, find_scenario
from battles.engine.registry import GAMES
from fleet.campaigns.formats.operation.plan.enemies import points_to_meet, raise_enemy
from fleet.campaigns.formats.operation.plan.journey import Journey, Outcome
from fleet.campaigns.formats.operation.stock import STOCK
from fleet.campaigns.season.careers import Record, Terms
from fleet.campaigns.season.log import Berth, Game, Pinned
from fleet.campaigns.season.squadron import Squadron, deploy
from tests.benchmarks.report import figure, heading

RUNS = 200


def first_fleet(rules):
    fleet = rules.stock.fleets[0]
    ships = enumerate(zip(fleet.ships, appraise(rules, fleet).bills, strict=True))
    berths = (
        Berth(f"ship{n}", b.points, {s: f"{s}{n}" for s in ship.crew}) for n, (ship, b) in ships
    )
    return Pinned(fleet, tuple(berths), dict(rules.tariff))


def fly(rules, plan, seed):
    dice, journey = Random(seed), Journey(plan)
    record = Record(Terms(), [first_fleet(rules)])
    while chapter := journey.chapter:
        squadron, side, other = Squadron(rules, record, {}), chapter.side, OPPONENT[chapter.side]
        mission = find_scenario(rules, chapter.mission).mission
        odds = mission.force(other).share / mission.force(side).share if mission else 1
        enemy = raise_enemy(rules, plan, chapter, round(points_to_meet(squadron) * odds), str(seed))
        forces = {side: squadron.line_up(None, False), other: enemy.line_up(None, False)}
        report = fight(
            deploy(rules, forces["a"], forces["b"], chapter.mission), dice.getrandbits(31)
        )
        verdict = {side: "won", other: "lost"}.get(report.outcome.winner, "drew")
        place = len(journey.steps)
        record.add(Game(str(place), verdict, report.seed, forces[side].sorties(report, side)))
        journey.add(Outcome(chapter.key, verdict, str(place), place))
        if reward := dict(journey.rewards(record.entered.points)).get(place):
            record.add(reward)
    return journey


def measure(game, runs=RUNS):
    plan = STOCK[game]
    journeys = [fly(GAMES[game], plan, seed) for seed in range(runs)]
    heading(f"{plan.name}, flown {runs} times")
    won = 100 * sum(journey.is_won for journey in journeys) / runs
    figure("Runs that end in victory", won, "%", at_least=40, at_most=75)
    steps = [step for journey in journeys for step in journey.steps]
    flown = Counter(step.chapter.key for step in steps)
    wins = Counter(step.chapter.key for step in steps if step.outcome.verdict == "won")
    for chapter in plan.chapters:
        if count := flown[chapter.key]:
            figure(f"{chapter.title} won, of {count}", 100 * wins[chapter.key] / count, "%")


if __name__ == "__main__":
    for key in sys.argv[1:2] or STOCK:
        measure(key, *map(int, sys.argv[2:3]))
