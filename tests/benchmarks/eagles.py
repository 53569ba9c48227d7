"""Whether Eagles is a good game: its length, its luck, and whether its choices matter."""

from collections import Counter
from statistics import median

import click

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import SIDES
from battles.engine.core.play import Battle, appoint, prepare, run
from battles.engine.eagles.decisions import CARD, INITIATIVE, PickPenalty, RiskDice
from battles.engine.registry import find_game
from tests.benchmarks.release import time_against_release
from tests.benchmarks.report import figure, heading


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


def percent(flags):
    flags = list(flags)
    return 100 * sum(flags) / max(1, len(flags))


def early_flights(setup, events):
    """Whether each ship that fled did so before its fleet had lost half its points."""
    points, lost = {each.id: each.points for each in setup.entrants}, Counter()
    for event in events:
        if event["type"] in ("destroyed", "escaped"):
            side = event["ship"][0]
            if event.get("how") == "fled":
                yield 2 * lost[side] < sum(n for ship, n in points.items() if ship[0] == side)
            else:
                lost[side] += points[event["ship"]]


def dice_of_shots(events):
    """The attack and defence dice of each shot, with its saves and any damage die."""
    counts = []
    for event in events:
        if event["type"] == "attack":
            counts.append(2)
        elif event["type"] in ("save", "glance", "damage") and event["die"]:
            counts[-1] += 1
    return counts


def character(setup, battles):
    logs = [run(setup, seed, record=True) for seed in range(battles)]
    rounds = [log.outcome.rounds for log in logs]
    figure("Length, median", median(rounds), "rounds", at_least=6, at_most=9)
    figure("Over by round 3", percent(n <= 3 for n in rounds), "%", at_most=5)
    figure("Decided on points", percent("score" in log.outcome.reason for log in logs), "%")
    early = sum(any(early_flights(setup, log.events)) for log in logs)
    figure("Fleets that ran before losing half their points", early, at_most=0)
    events = [event for log in logs for event in log.events]
    figure("Most dice in one shot", max(dice_of_shots(events)), at_most=3)
    kills = [e for e in of_type(events, "damage") if e["state"] == "destroyed"]
    at_once = percent(e["amount"] == e["total"] for e in kills)
    figure("Kills of an unharmed ship by one shot", at_once, "%", at_most=12)
    turns = of_type(events, "activation")
    for dice, least in ((1, None), (2, 20), (3, 20)):
        share = percent(len(turn["dice"]) == dice for turn in turns)
        figure(f"Activations with {dice} of 3 dice", share, "%", at_least=least)
    open_ = [turn for turn in turns if turn["penalty"] and turn["initiative"] == turn["ship"][0]]
    taken = percent(turn["penalty"] == INITIATIVE for turn in open_)
    figure("Initiative taken, where it can be", taken, "%", at_least=25, at_most=75)
    figure("Side a wins", percent(log.outcome.winner == "a" for log in logs), "%")
    first = (of_type(log.events, "initiative")[0]["side"] == log.outcome.winner for log in logs)
    figure("The winner of the opening roll wins", percent(first), "%")


def habit_wins(setup, seed, kind, answer):
    """Whether the standard commander wins, if it always answers one kind of decision so."""
    side, commanders = SIDES[seed % 2], appoint(setup, seed)
    battle = Battle(setup, Dice(seed), recording=False)
    while decision := battle.pending:
        stubborn = decision.side == side and isinstance(decision, kind)
        battle.answer(answer if stubborn else commanders[decision.side].answer(decision))
    return battle.log.outcome.winner == side


def habits(setup, battles):
    for label, kind, answer, most in (
        *((f"rolling {dice} of 3 dice", RiskDice, dice, 45) for dice in (1, 2, 3)),
        ("taking the initiative", PickPenalty, INITIATIVE, None),
        ("taking a card", PickPenalty, CARD, None),
    ):
        wins = percent(habit_wins(setup, seed, kind, answer) for seed in range(battles))
        figure(f"Always {label} wins, sides swapped", wins, "%", at_most=most)


@click.command()
@click.option("--battles", default=1000, help="For each figure.")
@click.option("--rules", "version", help="The rules version. Default: the newest.")
def main(battles, version):
    rules = find_game("eagles", version)
    for matchup in rules.stock.matchups:
        if matchup.scenario == "dogfight":
            heading(f"Eagles {rules.version}: {matchup.id}, {battles:,} battles")
            setup = prepare(rules, matchup.a, matchup.b, matchup.scenario, matchup.options)
            character(setup, battles)
            habits(setup, battles)
    heading(f"Eagles {rules.version}: speed")
    ratio = time_against_release("eagles", "3", rules.version, battles=battles, turns=3)
    figure(f"{battles:,} battles: time, against the last release", ratio, "×", at_most=0.6)


if __name__ == "__main__":
    main()
