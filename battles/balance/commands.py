"""`readyroom balance`: fit a game's prices to simulated battles, and test them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from battles.balance import pairing_files, price_files, printing, rogue_files
from battles.engine.analysis import training
from battles.engine.analysis.bouts import Bout, Job, Mapper, Result, Stream, score_bout
from battles.engine.analysis.broken import TARGET, most_broken
from battles.engine.analysis.fairness import Kind, Trial, precision_of, unseen_fleets
from battles.engine.analysis.fit import Sample, fit_tariff
from battles.engine.analysis.measuring import measure
from battles.engine.analysis.own_rates import BATTLES, fit_rates, trait_bouts
from battles.engine.analysis.residuals import residuals
from battles.engine.analysis.upgrades import cheapening, upgrades
from battles.engine.analysis.worth import measure_worth
from battles.engine.core.dice import MAX_SEED
from battles.engine.core.errors import BadInput
from battles.engine.core.fields import Option, find_options
from battles.engine.core.fleet import MAX_POINTS
from battles.engine.core.fleetfile import fleet_json
from battles.engine.core.play import find_scenario
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import find_game
from battles.parallel import processes, progress_bar

COUNT = click.IntRange(min=1)
FILE = click.Path(dir_okay=False, writable=True, path_type=Path)
DOUBT = click.option(
    "--doubt",
    type=click.FloatRange(0.01, 100),
    default=1.0,
    help="Less than 1 keeps nearer to the present numbers.",
)


class _Tools(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (BadInput, FileNotFoundError, PermissionError) as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group(cls=_Tools, context_settings={"show_default": True})
def balance() -> None:
    """Fit and test a game's prices, with battles between computer commanders."""


def _tool(command: Callable[..., None]) -> click.Command:
    """A command that is handed the rules which GAME and --rules name."""

    @wraps(command)
    def tool(game: str, version: str | None, **options: Any) -> None:
        command(find_game(game, version), **options)

    for parameter in (
        click.option("--workers", type=COUNT, show_default="all cores", help="Processes to use."),
        click.option("--seed", type=click.IntRange(0, MAX_SEED), default=1),
        click.option("--rules", "version", metavar="N", help="Rules version. Default: the newest."),
        click.argument("game"),
    ):
        parameter(tool)
    return balance.command()(tool)


@contextmanager
def _fighting(workers: int | None) -> Iterator[Mapper]:
    """A mapper that counts its bouts on stderr."""
    with processes(workers) as mapper, progress_bar("bouts") as bar:

        def counted(work: Callable[[Job], Result], jobs: Iterable[Job], /) -> Iterator[Result]:
            jobs = list(jobs)
            bar.total = bar.n + len(jobs)
            for result in mapper(work, jobs):
                bar.update()
                yield result

        yield counted


def _echo(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines))


def _fought(bouts: list[Bout], mapper: Mapper) -> Iterator[Sample]:
    for bout, score in zip(bouts, mapper(score_bout, bouts), strict=True):
        yield Sample(bout.fleet, bout.rival, score)


def _samples(
    rules: RuleSet,
    seed: int,
    pairings: int,
    kept: Path | None,
    workers: int | None,
    draw: Callable[[RuleSet, int, range], list[Bout]],
) -> list[Sample]:
    saved = pairing_files.load(kept, rules) if kept else []
    samples = [sample for sample in saved if sample]
    bouts = draw(rules, seed, range(len(saved), pairings))
    click.echo(
        f"{len(samples)} saved pairings, {len(saved) - len(samples)} no longer legal, "
        f"{len(bouts)} to fight.",
        err=True,
    )
    with _fighting(workers) as mapper:
        for sample in _fought(bouts, mapper):
            samples.append(sample)
            if kept:
                pairing_files.save(kept, sample)
    return samples


@_tool
@click.option("--pairings", type=COUNT, default=24000, help=f"Each of {training.BATTLES} battles.")
@click.option(
    "--keep",
    type=FILE,
    help="Reuse the pairings in this file, and add to it until it holds enough. "
    "Start a new file when play changes.",
)
@DOUBT
@click.option("--write", is_flag=True, help="Put the fitted numbers in the version's price table.")
def fit(
    rules: RuleSet,
    seed: int,
    workers: int | None,
    pairings: int,
    keep: Path | None,
    doubt: float,
    write: bool,
) -> None:
    """Fit the price formula's constants and every trait's percentage."""
    draw = partial(training.training_bouts, rogues=rogue_files.load(rules))
    samples = _samples(rules, seed, pairings, keep, workers, draw)
    click.echo("Fitting…", err=True)
    fitted = fit_tariff(rules, samples, doubt)
    _echo(printing.fit_lines(fitted))
    _echo(printing.residual_lines(residuals(rules, fitted, samples)))
    for name in cheapening(rules, fitted.tariff, Stream.FIT.dice(seed)):
        click.echo(f"WARNING: with these numbers, “{name}” can lower a ship's price.")
    if write:
        price_files.save(path := price_files.path_of(rules), rules, fitted.tariff)
        click.echo(f"Wrote {path}")
        click.echo(f"If version {rules.version} is released, this table belongs to a new version.")


@_tool
@click.option("--pairings", type=COUNT, default=8000, help=f"Each of {BATTLES} battles.")
@click.option("--keep", type=FILE, help="Reuse the pairings in this file, as `fit` does.")
@DOUBT
@click.option("--write", is_flag=True, help="Put the fitted numbers in the version's rate table.")
def rates(
    rules: RuleSet,
    seed: int,
    workers: int | None,
    pairings: int,
    keep: Path | None,
    doubt: float,
    write: bool,
) -> None:
    """Fit the rates of the effects and conditions of players' own traits."""
    fitted = fit_rates(rules, _samples(rules, seed, pairings, keep, workers, trait_bouts), doubt)
    _echo(f"{name:<36} {rules.rates[name]:>7g} → {rate:g}" for name, rate in fitted.items())
    if write:
        click.echo(f"Wrote {price_files.save_rates(rules, fitted)}")


@_tool
@click.option("--fleets", "--pairings", type=COUNT, default=40, help="Of each kind.")
@click.option("--battles", type=COUNT, default=600, help="About so many for each fleet.")
@click.option("--worst", type=click.IntRange(min=0), default=0, help="Mispriced fleets to show.")
@click.option("--small", is_flag=True, help="Fleets of half the usual limit.")
def fairness(
    rules: RuleSet,
    seed: int,
    workers: int | None,
    fleets: int,
    battles: int,
    worst: int,
    small: bool,
) -> None:
    """Compare the formula's prices with measured ones, on fleets that no fit has seen."""
    points = rules.usual_points // 2 if small else rules.usual_points
    precision = precision_of(battles)
    with _fighting(workers) as mapper:
        for kind in Kind:
            drawn = unseen_fleets(rules, seed, kind, fleets, points)
            trials = [Trial(f, measure(rules, f, mapper, precision=precision)) for f in drawn]
            with tqdm.external_write_mode():
                _echo([kind.capitalize(), *printing.fairness_lines(rules, trials, worst)])


@_tool
@click.option("--battles", type=COUNT, default=10000, help="For each; a clear case stops early.")
@click.option("--only", metavar="KEY,KEY", help="Just these stats, ranks and traits.")
@click.option("--scenario", help="Fight this scenario, and not each even one in turn.")
def worth(
    rules: RuleSet,
    seed: int,
    workers: int | None,
    battles: int,
    only: str | None,
    scenario: str | None,
) -> None:
    """Measure what each paid stat, rank and trait does for a fleet's wins."""
    chosen = upgrades(rules)
    if only:
        options = [Option(upgrade.key, upgrade.name) for upgrade in chosen]
        keys = find_options(only.split(","), options, "stat, rank or trait")
        chosen = [upgrade for upgrade in chosen if upgrade.key in keys]
    scenario = scenario and find_scenario(rules, scenario).key
    sound = 0
    with _fighting(workers) as mapper:
        for upgrade in chosen:
            measured = measure_worth(rules, upgrade, seed, battles, scenario, mapper)
            sound += measured.as_priced
            with tqdm.external_write_mode():
                click.echo(printing.worth_line(measured))
    click.echo(f"{sound} of {len(chosen)} measurably help or, for a hindrance, hurt.")


@_tool
@click.option("--points", type=click.IntRange(1, MAX_POINTS), show_default="the game's usual")
@click.option("--steps", type=click.IntRange(min=0), default=20, help="About 300 battles each.")
@click.option("--battles", type=COUNT, default=600, help="For the final measurement.")
@click.option("--own-traits", is_flag=True, help="Let it compose traits of its own.")
@click.option("-o", "--output", type=FILE, help="Save the fleet as a fleet file.")
@click.option(
    "--write", is_flag=True, help="Add its ship to the rogues, for the fit to learn from."
)
def broken(
    rules: RuleSet,
    seed: int,
    workers: int | None,
    points: int | None,
    steps: int,
    battles: int,
    own_traits: bool,
    output: Path | None,
    write: bool,
) -> None:
    """Search for the strongest legal fleet at a price."""
    points, rogues = points or rules.usual_points, rogue_files.load(rules)
    with _fighting(workers) as mapper:
        champion = most_broken(rules, points, seed, steps, battles, mapper, rogues, own_traits)
    _echo(printing.fleet_lines(rules, champion.fleet))
    click.echo(f"Against a fresh field it wins {champion.score}. The limit is {TARGET:.0%}.")
    if output:
        output.write_text(fleet_json(champion.fleet), encoding="utf-8")
    if write:
        click.echo(f"Wrote {rogue_files.add(rules, champion.fleet)}")
