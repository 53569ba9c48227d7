"""The findings of the points tools, as lines of text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from battles.engine.analysis.fairness import MARGINS, Trial, sampling_error, typical_error
from battles.engine.analysis.fit import Fit
from battles.engine.analysis.residuals import Residuals
from battles.engine.analysis.scores import wilson
from battles.engine.analysis.worth import Worth
from battles.engine.analysis.yard import price_of
from battles.engine.core.fleet import ALWAYS, Fleet, TraitRef
from battles.engine.core.ruleset import RuleSet


def _trait(ref: TraitRef) -> str:
    if isinstance(ref, str):
        return ref
    if ability := ref.ability:
        return f"own ({ability.do} on {ability.on}, uses {ability.uses})"
    effects = " ".join(f"{key} {amount:+}" for key, amount in ref.effects)
    return f"own ({effects}{'' if ref.when == ALWAYS else f' when {ref.when}'})"


def _details(stats: Mapping[str, object], traits: Sequence[TraitRef]) -> str:
    values = (f"{key} {'+'.join(v) if isinstance(v, tuple) else v}" for key, v in stats.items())
    return ", ".join((*values, *map(_trait, traits)))


def fleet_lines(rules: RuleSet, fleet: Fleet) -> Iterator[str]:
    traits = ", ".join(map(_trait, fleet.faction.traits)) or "none"
    yield f"  {len(fleet.ships)} ships, {price_of(rules, fleet)} points; faction traits: {traits}"
    for ship, copies in groupby(fleet.ships):
        design, points = ship.design, rules.points(ship, fleet.faction)
        yield f"    {len(list(copies))} at {points}: {_details(design.stats, design.traits)}"
        for weapon in design.weapons:
            yield f"        weapon: {_details(weapon.stats, weapon.traits)}"
        for seat, pilot in ship.crew.items():
            yield f"        {seat}: {_details({'skill': pilot.skill, **pilot.stats}, pilot.traits)}"


def fit_lines(fit: Fit) -> Iterator[str]:
    for heading, estimates, digits in (("Constant", fit.constants, 4), ("Trait", fit.traits, 3)):
        yield f"{heading:26}{'was':>10}{'fitted':>11}   95% interval"
        for each in estimates:
            interval = f"{each.low:.{digits}g} to {each.high:.{digits}g}"
            note = "   WANTS THE OTHER SIGN" if each.contrary else ""
            yield f"{each.key:26}{each.old:10g}{each.new:11g}   {interval}{note}"
        yield ""
    yield f"Log loss of a battle: {fit.loss_before:.4f} before, {fit.loss_after:.4f} after."
    yield f"10% more points wins {1 / (1 + 1.1**-fit.slope):.0%} (slope {fit.slope:.2f})."


def residual_lines(residuals: Residuals) -> Iterator[str]:
    yield (
        f"A pairing's true share of wins is typically {residuals.scatter:.0%} from the formula's "
        "forecast."
    )
    yield ""
    yield "What such ships should cost beyond the fitted price (* is more than chance):"
    for heading, groups in groupby(residuals.groups, lambda group: group.heading):
        cells = (f"{g.label}: {g.change:+.0%}{'*' if g.clear else ''}" for g in groups)
        yield f"  {heading:18}{'   '.join(cells)}"


def _count_line(heading: str, count: int, total: int) -> str:
    low, high = wilson(count, total)
    return f"{heading:16}{count:4} of {total:<4} {count / total:4.0%} ({low:.0%} to {high:.0%})"


def fairness_lines(rules: RuleSet, trials: Sequence[Trial], worst: int) -> Iterator[str]:
    for trial in sorted(trials, key=lambda each: -abs(each.gap))[:worst]:
        yield f"  This fleet plays like {trial.measured.measured_points} points:"
        yield from fleet_lines(rules, trial.fleet)
    for margin in MARGINS:
        count = sum(trial.within(margin) for trial in trials)
        yield _count_line(f"  within {margin:.0%}", count, len(trials))
    yield (
        f"  The typical error is {typical_error(trials):.1%}. "
        f"Sampling alone gives {sampling_error(trials):.1%}."
    )


def worth_line(worth: Worth) -> str:
    flag = "" if worth.as_priced else "   <-- CHECK"
    return (
        f"{worth.upgrade.name:28} price {worth.markup:+4.0%}  {worth.verdict:8}{worth.score}{flag}"
    )
