"""Whether points can be trusted: the formula against measured prices, and what campaigns charge."""

from battles.balance import rogue_files
from battles.balance.printing import fleet_lines
from battles.engine.analysis import broken
from battles.engine.analysis.fairness import (
    MARGINS,
    Kind,
    Trial,
    precision_of,
    sampling_error,
    typical_error,
    unseen_fleets,
)
from battles.engine.analysis.measuring import FAIR_ERROR, measure
from battles.engine.registry import GAMES
from battles.parallel import processes
from tests.benchmarks.engine import run_from_command_line
from tests.benchmarks.report import figure, heading

SEED = 2027
"""This is not the tools' default, so these fleets are not ones that prices were tuned on."""
SEARCHES = (4201, 4202, 4203)
"""No fit has learnt from what these seeds find."""
FLEETS = 100
TARGETS = dict(zip(MARGINS, (75, 90), strict=True))


def battles_at(scale):
    return max(300, round(1000 * scale))


def remembering(mapper):
    """Make a mapper for one fleet's heats, which fights none of them twice."""
    results = {}

    def recall(fight, heats):
        new = [heat for heat in heats if heat.number not in results]
        results.update(zip((heat.number for heat in new), mapper(fight, new), strict=True))
        return [results[heat.number] for heat in heats]

    return recall


def show_errors(trials, targets):
    for margin, target in targets.items():
        within = sum(trial.within(margin) for trial in trials)
        label = f"  Within {margin:.0%} of the measured price: {within} of {len(trials)}"
        figure(label, 100 * within / len(trials), "%", at_least=target)
    figure("  Typical error", 100 * typical_error(trials), "%")
    figure("  What sampling alone gives", 100 * sampling_error(trials), "%")
    figure("  Battles for each", sum(each.measured.battles for each in trials) // len(trials))


def formula_and_surcharges(rules, scale, mapper):
    """A surcharged fleet counts as fair if a second field finds it within 15% of its price."""
    count, precision = max(2, round(FLEETS * scale)), precision_of(battles_at(scale))
    spared = wronged = caught = 0
    for kind in Kind:
        trials = []
        for fleet in unseen_fleets(rules, SEED, kind, count, rules.usual_points):
            recall = remembering(mapper)
            trials.append(Trial(fleet, measure(rules, fleet, recall, precision=precision)))
            if not measure(rules, fleet, recall, for_campaign=True).surcharge:
                spared += trials[-1].within(FAIR_ERROR)
            elif measure(rules, fleet, mapper, precision=precision, seed=SEED).verdict == "cheap":
                caught += 1
            else:
                wronged += 1
        print(kind.capitalize())
        show_errors(trials, TARGETS)
    fair = spared + wronged
    label = f"Fair fleets that are surcharged: {wronged} of {fair}"
    figure(label, 100 * wronged / max(1, fair), "%", at_most=2)
    figure("  Cheap fleets that are surcharged", caught)


def most_broken_fleet(rules, scale, mapper, seeds=SEARCHES, own_traits=False):
    """Each champion meets a fresh field at its price with the surcharge."""
    steps, battles = max(4, round(20 * scale)), battles_at(scale)
    points, rogues = rules.usual_points, rogue_files.load(rules)
    for seed in seeds:
        champion = broken.most_broken(
            rules, points, seed, steps, battles, mapper, rogues, own_traits, max(0.3, scale)
        )
        measured = measure(rules, champion.fleet, mapper, for_campaign=True)
        score = champion.score
        if measured.surcharge:
            charged = measured.points * (1 + measured.surcharge / 100)
            score = broken.retest(rules, champion.fleet, charged, seed, battles, mapper)
        label = f"Search {seed}, of {steps} steps: wins with a surcharge of {measured.surcharge}%"
        figure(label, 100 * score.share, "%", at_most=round(100 * broken.TARGET))
        print(f"  That is {score}. At the formula's price it wins {champion.score.share:.0%}.")
        print(*fleet_lines(rules, champion.fleet), sep="\n", flush=True)


def main(games=(), scale=1.0):
    with processes() as mapper:
        for key in games or GAMES:
            heading(f"Fair points: {GAMES[key].name}")
            formula_and_surcharges(GAMES[key], scale, mapper)
            most_broken_fleet(GAMES[key], scale, mapper)


if __name__ == "__main__":
    run_from_command_line(main)
