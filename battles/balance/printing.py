"""The findings of the points tools, as lines of text."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from statistics import fmean

from battles.engine.analysis import fairness, price_error
from battles.engine.analysis.fit import Fit
from battles.engine.analysis.residuals import Residuals
from battles.engine.analysis.scores import wilson
from battles.engine.analysis.worth import Worth
from battles.engine.analysis.yard import Kind, points_of
from battles.engine.core.fleet import ALWAYS, Fleet, TraitRef
from battles.engine.core.ruleset import RuleSet


def _trait(ref: TraitRef) -> str:
    if isinstance(ref, str):
        return ref
    effects = " ".join(f"{key} {amount:+}" for key, amount in ref.effects)
    return f"own ({effects}{'' if ref.when == ALWAYS else f' when {ref.when}'})"


def _details(stats: Mapping[str, object], traits: Sequence[TraitRef]) -> str:
    values = (f"{key} {'+'.join(v) if isinstance(v, tuple) else v}" for key, v in stats.items())
    return ", ".join((*values, *map(_trait, traits)))


def fleet_lines(rules: RuleSet, fleet: Fleet) -> Iterator[str]:
    traits = ", ".join(map(_trait, fleet.faction.traits)) or "none"
    yield f"  {len(fleet.ships)} ships, {points_of(rules, fleet)} points; faction traits: {traits}"
    for ship, copies in groupby(fleet.ships):
        design, points = ship.design, rules.bill(ship, fleet.faction).points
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
    return f"{heading:20}{count:4} of {total:<4} {count / total:4.0%} ({low:.0%} to {high:.0%})"


def _fair_line(heading: str, pairings: Sequence[fairness.Pairing]) -> str:
    return _count_line(heading, sum(pairing.fair for pairing in pairings), len(pairings))


def fairness_lines(pairings: Sequence[fairness.Pairing], worst: int) -> Iterator[str]:
    for pairing in sorted(pairings, key=lambda p: -abs(p.score.share - 0.5))[:worst]:
        bout = pairing.bout
        yield f"In {bout.scenario}, the first of these won {pairing.score}:"
        yield from fleet_lines(bout.rules, bout.fleet)
        yield from fleet_lines(bout.rules, bout.rival)
        yield ""
    yield "Pairings at equal points that land within {:.0%} to {:.0%}:".format(*fairness.FAIR)
    for kind in Kind:
        if of_kind := [pairing for pairing in pairings if pairing.kind is kind]:
            many = f"; the many win {fmean(pairing.score.share for pairing in of_kind):.0%}"
            yield _fair_line(kind, of_kind) + (many if kind is Kind.FEW_AGAINST_MANY else "")
    if len({pairing.kind for pairing in pairings}) > 1:
        yield _fair_line("all", pairings)
    draws = sum(p.score.draws for p in pairings) / sum(p.score.battles for p in pairings)
    yield f"{draws:.0%} of the battles were drawn."


def price_error_lines(errors: price_error.PriceErrors) -> Iterator[str]:
    yield ""
    yield f"10% more points wins {1 / (1 + 1.1**-errors.slope):.0%} (slope {errors.slope:.2f})."
    yield f"Pairings at equal points with a price error within {price_error.FAIR_ERROR:.0%}:"
    counted = _count_line(Kind.FULL_SIZE, errors.within, len(errors.pairings))
    yield f"{counted}; the target is {price_error.TARGET:.0%}"
    yield f"The typical error is {errors.typical:.1%}. Sampling alone gives {errors.noise:.1%}."


def worth_line(worth: Worth) -> str:
    flag = "" if worth.as_priced else "   <-- CHECK"
    return (
        f"{worth.upgrade.name:28} price {worth.markup:+4.0%}  {worth.verdict:8}{worth.score}{flag}"
    )
