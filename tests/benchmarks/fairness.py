"""Whether equal points make an even battle, and how strong the strongest legal fleet is."""

from battles.balance import rogue_files
from battles.balance.printing import fleet_lines
from battles.engine.analysis import broken, fairness
from battles.engine.registry import GAMES
from battles.parallel import processes
from tests.benchmarks.engine import run_from_command_line
from tests.benchmarks.report import figure, heading

SEED = 2025
"""Not the tools' default, so that these fleets are not the ones that prices were tuned on."""


def fair_pairings(rules, scale, mapper):
    pairings = fairness.measure_fairness(rules, SEED, max(4, round(360 * scale)), mapper=mapper)
    share = 100 * fairness.fair_share(pairings)
    label = f"Pairings within 35–65%, of {len(pairings)} at 200 battles"
    figure(label, share, "%", at_least=round(100 * fairness.TARGET))
    for kind in dict.fromkeys(fairness.KINDS):
        of_kind = [pairing for pairing in pairings if pairing.kind is kind]
        figure(f"  {kind}, of {len(of_kind)}", 100 * fairness.fair_share(of_kind), "%")


def most_broken_fleet(rules, scale, mapper):
    steps, battles = round(20 * scale), max(20, round(1000 * scale))
    points, rogues = rules.usual_points, rogue_files.load(rules)
    champion = broken.most_broken(rules, points, SEED, steps, battles, mapper, rogues)
    label = f"The most broken fleet's wins against the field, after {steps} steps"
    figure(label, 100 * champion.score.share, "%", at_most=round(100 * broken.TARGET))
    print(f"  {champion.score}", *fleet_lines(rules, champion.fleet), sep="\n")


def main(games=(), scale=1.0):
    with processes() as mapper:
        for key in games or GAMES:
            heading(f"Fair points: {GAMES[key].name}")
            fair_pairings(GAMES[key], scale, mapper)
            most_broken_fleet(GAMES[key], scale, mapper)


if __name__ == "__main__":
    run_from_command_line(main)
