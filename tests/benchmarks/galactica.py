"""Whether Galactica is a good game: its luck, its mixes, and how often each rule comes up."""

from collections import Counter
from statistics import median

import click

from battles.engine.core.play import prepare, run
from battles.parallel import processes
from tests.benchmarks.engine import SEVEN_MIXES
from tests.benchmarks.report import figure, heading
from tests.engine.galactica import RULES

MATCHUPS = {matchup.id: matchup for matchup in RULES.stock.matchups}
SIGHTING = 200
"""Each rare rule should come up within so many battles of some matchup."""
RARE = {
    "G6, an engine hit on a turbo": lambda e: e["rule"] == "G6",
    "G7's choice of 0 or 1": lambda e: e["rule"] == "G7" and e["speed_before"] <= 6,
    "G10's repair": lambda e: e["rule"] == "G10",
    "G11's escape": lambda e: (e["type"], e["rule"]) == ("escaped", "G11"),
    "G15, a wound": lambda e: e["rule"] == "G15",
}


def losses(events):
    """How each craft was lost: by the damage totals, by volatile fuel, or regardless of them."""
    blows = {}
    for event in events:
        if event["type"] in ("damage", "mishap"):
            blows[event["ship"]] = event
        elif event["type"] == "destroyed":
            blow = blows[event["ship"]]
            if blow["type"] == "mishap" or blow["chart"] == "critical":
                yield "regardless"
            else:
                yield (
                    "fuel"
                    if (blow["chart"], blow["result"]) == ("engine", "destroyed")
                    else "total"
                )


def play(job):
    key, battles = job
    matchup, counts, rounds = MATCHUPS[key], Counter(), []
    setup = prepare(RULES, matchup.a, matchup.b, matchup.scenario, matchup.options)
    for seed in range(battles):
        log = run(setup, seed, record=True)
        rounds.append(log.outcome.rounds)
        counts.update([log.outcome.winner, *losses(log.events)])
        if seed < SIGHTING:
            counts.update(rule for rule, shows in RARE.items() if any(map(shows, log.events)))
    return counts, rounds


def show(key, counts, rounds):
    least = 25 if key in SEVEN_MIXES else None
    for side in "ab":
        figure(f"{key}: side {side} wins", 100 * counts[side] / len(rounds), "%", at_least=least)
    figure("  Median rounds", median(rounds))
    kills = max(1, counts["total"] + counts["fuel"] + counts["regardless"])
    figure(
        "  Kills that ignore the damage total", 100 * counts["regardless"] / kills, "%", at_most=15
    )
    if counts["fuel"]:
        figure("  Kills by Volatile Fuel, on an engine total", 100 * counts["fuel"] / kills, "%")


def main(scale=1.0):
    battles = max(2, round(1000 * scale))
    heading(f"Galactica's stock matchups, {battles:,} battles each")
    with processes() as mapper:
        results = dict(
            zip(MATCHUPS, mapper(play, [(key, battles) for key in MATCHUPS]), strict=True)
        )
    for key, (counts, rounds) in results.items():
        show(key, counts, rounds)
    for rule in RARE:
        seen, key = max((counts[rule], key) for key, (counts, _) in results.items())
        figure(f"{rule}: battles of {min(battles, SIGHTING)}, in {key}", seen, at_least=1)


if __name__ == "__main__":
    click.Command(None, callback=main, params=[click.Option(["--scale"], default=1.0)])()
