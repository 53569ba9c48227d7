import json
from pathlib import Path

import click

from battles.balance.commands import balance as command
from battles.engine.analysis.measuring import measure
from battles.engine.core.nodes import given
from battles.engine.core.own_traits.holding import left_out, unplayed
from battles.engine.registry import find_game
from battles.parallel import processes
from fleet.site.cli._battles import FILE, choose_fleet, game_option, json_option, rules_option

__all__ = ["command"]


@command.command()
@click.argument("path", type=FILE, metavar="FLEET")
@game_option
@rules_option
@click.option("--workers", type=click.IntRange(1, 256), help="Processes. Default: all cores.")
@json_option
def check(
    path: Path, game: str | None, version: str | None, workers: int | None, as_json: bool
) -> None:
    """Measure a fleet's price against the field."""
    fleet = choose_fleet(path, game, version)
    with processes(workers) as mapper:
        found = measure(find_game(fleet.game, version), fleet, mapper)
    if as_json:
        keys = ("points", "measured_points", "interval", "battles")
        figures = {key: getattr(found, key) for key in keys}
        click.echo(json.dumps(figures | given(left_out=unplayed(fleet))))
        return
    low, high = found.interval
    click.echo(
        f"{fleet.name} costs {found.points} points, and plays like {found.measured_points} "
        f"(95% interval {low} to {high}): {found.verdict}."
    )
    if found.surcharge:
        click.echo(f"A campaign with surcharges would add {found.surcharge}% to its price.")
    if names := unplayed(fleet):
        click.echo(left_out(names))
    click.echo(
        f"This comes from {found.battles:,} battles between computer commanders, not people."
    )
