"""Whether Woehammer's orders are scarce: what they go on, and what a bid is worth."""

from collections import Counter
from statistics import median

import click

from battles.engine.core.dice import Dice
from battles.engine.core.play import Battle, appoint, prepare, run
from battles.engine.woehammer.decisions import Bid
from battles.parallel import processes
from tests.benchmarks.report import figure, heading
from tests.engine.woehammer import RULES

MATCHUPS = {matchup.id: matchup for matchup in RULES.stock.matchups}
HABITS = {"Never bidding": 0, "Always bidding half": 0.5}
"""The share of its orders that each habit bids, rounded down."""


def setup_of(key):
    matchup = MATCHUPS[key]
    return prepare(RULES, matchup.a, matchup.b, matchup.scenario, matchup.options)


def play(job):
    key, battles = job
    setup, counts, rounds = setup_of(key), Counter(), []
    for seed in range(battles):
        log = run(setup, seed, record=True)
        rounds.append(log.outcome.rounds)
        counts.update([log.outcome.winner, *set(log.fates().values())])
        for event in log.events:
            if event["type"] == "pool":
                counts["pool"] += event["orders"]
            elif event["type"] == "bids":
                counts["bid"] += sum(event["bids"].values())
            elif event["type"] == "order":
                counts.update(["given", event["order"]])
    return counts, rounds


def wins_by_habit(job):
    """The standard commander has the habit on each side in turn. Gives a percentage."""
    key, share, battles = job
    setup, wins = setup_of(key), 0
    for seed in range(battles):
        side, commanders = "ab"[seed % 2], appoint(setup, seed)
        battle = Battle(setup, Dice(seed), recording=False)
        while (decision := battle.pending) is not None:
            if isinstance(decision, Bid) and decision.side == side:
                battle.answer(int(decision.table.orders[side] * share))
            else:
                battle.answer(commanders[decision.side].answer(decision))
        wins += battle.log.outcome.winner == side
    return 100 * wins / battles


def show(key, counts, rounds):
    share = 100 * counts["a"] / len(rounds)
    figure(f"{key}: side a wins", share, "%", at_least=35, at_most=65)
    figure("  Median rounds", median(rounds), at_least=4, at_most=7)
    share = 100 * counts["destroyed"] / len(rounds)
    figure("  Battles with a ship destroyed", share, "%", at_least=95)
    figure("  Orders that are given", 100 * counts["given"] / counts["pool"], "%", at_least=70)
    for use in ("move", "fire", "repair", "bid"):
        figure(f"  Orders spent to {use}", 100 * counts[use] / counts["pool"], "%")


def main(scale=1.0, workers=None):
    battles = max(2, round(1000 * scale))
    heading(f"Woehammer's stock matchups, {battles:,} battles each")
    with processes(workers) as mapper:
        results = list(mapper(play, [(key, battles) for key in MATCHUPS]))
        for key, (counts, rounds) in zip(MATCHUPS, results, strict=True):
            show(key, counts, rounds)
            jobs = [(key, share, battles) for share in HABITS.values()]
            for habit, wins in zip(HABITS, mapper(wins_by_habit, jobs), strict=True):
                figure(f"  {habit} wins", wins, "%", at_most=45)


if __name__ == "__main__":
    options = [click.Option(["--scale"], default=1.0), click.Option(["--workers"], type=int)]
    click.Command(None, callback=main, params=options)()
