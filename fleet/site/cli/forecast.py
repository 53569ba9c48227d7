import json
from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from battles.engine.analysis.forecast import Forecast, Trials, forecast_parts
from battles.engine.analysis.mission_forecast import mission_forecast
from battles.engine.core.fleet import SIDES
from battles.engine.core.nodes import given
from battles.engine.core.own_traits.holding import left_out, unplayed
from battles.engine.core.ruleset import Setup
from battles.parallel import processes, progress_bar
from fleet.site.cli._battles import battle_options, choose_setup, json_option

MOST_TRIALS = 100_000_000


@click.command()
@battle_options
@click.option(
    "--trials",
    type=click.IntRange(1, MOST_TRIALS),
    default=1000,
    show_default=True,
    help="Battles, with seeds N, N+1 …",
)
@click.option("--workers", type=click.IntRange(1, 256), help="Processes. Default: all cores.")
@json_option
def command(
    fleets: tuple[Path, ...],
    matchup: str | None,
    game: str | None,
    version: str | None,
    scenario: str | None,
    mission: Path | None,
    options: tuple[str, ...],
    seed: int,
    commanders: tuple[str, str],
    trials: int,
    workers: int | None,
    as_json: bool,
) -> None:
    """Simulate many battles, and say who tends to win."""
    setup = choose_setup(fleets, matchup, game, scenario, options, version, mission)
    battles = Trials.of(setup, range(seed, seed + trials), commanders)
    total = Forecast()
    with processes(workers) as mapper:
        parts = forecast_parts(battles, mapper)
        with progress_bar("battles", trials) as bar:
            for part in parts:
                total += part
                bar.update(part.trials)
    summary = total.summary() | given(left_out=unplayed(*setup.fleets.values()))
    if setup.mission:
        summary["mission"] = msgspec.to_builtins(mission_forecast(setup.mission, total))
    click.echo(json.dumps(summary) if as_json else "\n".join(_account(setup, total)))


def _account(setup: Setup, forecast: Forecast) -> Iterator[str]:
    trials = forecast.trials
    yield f"{setup.scenario.name}: {trials:,} battles between computer commanders, not people."
    if names := unplayed(*setup.fleets.values()):
        yield left_out(names)
    for side in SIDES:
        wins, (low, high) = forecast.wins(side), forecast.interval(side)
        share = f"{wins / trials:.1%} (95% interval {low:.1%} to {high:.1%})"
        yield f"\n{side}: {setup.fleets[side].name} wins {wins:,}, which is {share}"
        for entrant in setup.entrants:
            if entrant.side == side:
                ship, kills = entrant.ship, forecast.kills.get(entrant.id, 0) / trials
                figures = f"survives {forecast.survival(entrant.id):4.0%}, {kills:.2f} kills"
                yield f"  {entrant.id:4}{figures}  {ship.crew['pilot'].name}, {ship.design.name}"
    yield f"\nDraws: {forecast.draws:,}"
    if setup.mission:
        yield from mission_forecast(setup.mission, forecast).lines(setup.mission)
    for label, seed in (
        ("A typical win for a", forecast.typical_win("a")),
        ("A typical win for b", forecast.typical_win("b")),
        ("The biggest upset", forecast.biggest_upset),
    ):
        if seed is not None:
            yield f"{label}: readyroom battle … --seed {seed}"
