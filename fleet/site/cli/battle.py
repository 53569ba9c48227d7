from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import click

from battles.engine.core.dice import MAX_SEED
from battles.engine.core.errors import BadInput
from battles.engine.core.missions.results import objective_results
from battles.engine.core.own_traits.holding import left_out
from battles.engine.core.play import fight
from battles.engine.core.report import Report
from battles.engine.registry import GAMES
from fleet.site.cli._battles import battle_options, choose_setup, json_option


@click.command()
@battle_options
@click.option("--count", type=click.IntRange(1), default=1, help="Battles, with seeds N, N+1 …")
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
    count: int,
    as_json: bool,
) -> None:
    """Simulate a battle, and print its story or its report."""
    if seed + count - 1 > MAX_SEED:
        raise BadInput(f"--seed: with --count, the last seed would pass {MAX_SEED}.")
    setup = choose_setup(fleets, matchup, game, scenario, options, version, mission)
    for number in range(count):
        report = fight(setup, seed + number, commanders)
        click.echo(report.to_json() if as_json else "\n".join(_story(report)))


def _story(report: Report) -> Iterator[str]:
    a, b = (fleet["name"] for fleet in report.fleets.values())
    played = report.mission["name"] if report.mission else report.scenario
    yield f"{a} against {b}: {played}, seed {report.seed}"
    if report.left_out:
        yield left_out(report.left_out)
    for number, beats in groupby(GAMES[report.game].tell(report).beats, lambda beat: beat.round):
        yield f"\nRound {number}" if number else "\nSet-up"
        for beat in beats:
            dice = f" [{' '.join(map(str, beat.dice))}]" if beat.dice else ""
            yield f"  {beat.text}{dice} ({beat.rule})"
    yield ""
    for objective in objective_results(report.events):
        yield f"{objective.title}: {objective.progress}"
    for ship in report.ships:
        yield f"{ship.id:4}{ship.pilot}, {ship.design}: {ship.fate}; kills: {ship.kills}"
    yield ""
