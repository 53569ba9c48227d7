"""Whether equal points make an even battle, and how strong the strongest legal fleet is."""

from battles.balance import rogue_files
from battles.balance.printing import fleet_lines
from battles.engine.analysis import broken, fairness, price_error
from battles.engine.registry import GAMES
from battles.parallel import processes
from tests.benchmarks.engine import run_from_command_line
from tests.benchmarks.report import figure, heading

SEED = 2025
"""Not the tools' default, so that these fleets are not the ones that prices were tuned on."""
SEARCHES = (3201, 3202, 3203)
"""Seeds whose finds no fit has learnt from."""


def price_errors(rules, scale, mapper):
    count = max(4, round(360 * scale))
    errors = price_error.measure_price_errors(rules, SEED, count, mapper=mapper)
    label = f"Price error within 15%, of {count} pairings of 200 battles at the usual limit"
    figure(label, 100 * errors.share, "%", at_least=round(100 * price_error.TARGET))
    figure(
        "  The same pairings, within 35–65% wins", 100 * fairness.fair_share(errors.pairings), "%"
    )
    figure("  Typical price error", 100 * errors.typical, "%")
    figure("  What sampling alone gives", 100 * errors.noise, "%")
    figure("  10% more points wins", 100 / (1 + 1.1**-errors.slope), "%")
    return errors.slope


def most_broken_fleet(rules, slope, scale, mapper):
    steps, battles = round(20 * scale), max(20, round(1000 * scale))
    points, rogues = rules.usual_points, rogue_files.load(rules)
    champions = [
        broken.most_broken(rules, points, seed, steps, battles, mapper, rogues) for seed in SEARCHES
    ]
    worst = max(champions, key=lambda champion: champion.score.share)
    label = f"The most broken fleet's wins, in {len(SEARCHES)} searches of {steps} steps"
    figure(label, 100 * worst.score.share, "%", at_most=round(100 * broken.TARGET))
    figure("  Its price error", 100 * price_error.price_error(worst.score, slope), "%")
    print(*(f"  {each.score}" for each in champions), *fleet_lines(rules, worst.fleet), sep="\n")


def main(games=(), scale=1.0):
    with processes() as mapper:
        for key in games or GAMES:
            heading(f"Fair points: {GAMES[key].name}")
            slope = price_errors(GAMES[key], scale, mapper)
            most_broken_fleet(GAMES[key], slope, scale, mapper)


if __name__ == "__main__":
    run_from_command_line(main)
