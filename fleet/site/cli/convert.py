from pathlib import Path

import click

from battles.engine.core.fleetfile import fleet_json
from fleet.exchange.files import load_fleet
from fleet.site.cli._battles import FILE, game_option


@click.command()
@click.argument("path", type=FILE, metavar="FILE")
@game_option
@click.option("--sheet", help="The worksheet to read, where several hold a fleet.")
def command(path: Path, game: str | None, sheet: str | None) -> None:
    """Print a JSON, CSV or xlsx fleet as fleet JSON."""
    # As bytes, so that equal fleets print equal bytes in any locale and on any system.
    click.echo(fleet_json(load_fleet(path, game, sheet)).encode(), nl=False)
