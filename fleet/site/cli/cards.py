from pathlib import Path
from typing import Any

import click

from battles.engine.core.errors import BadInput
from fleet.cards.options import PAPERS, SIZES, USUAL, PrintOptions
from fleet.cards.printing import Subject, fleet_pack
from fleet.site.cli._battles import FILE, choose_fleet, game_option, rules_option


@click.command(context_settings={"show_default": True})
@click.argument("path", type=FILE, metavar="FLEET")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, allow_dash=True),
    metavar="OUT.pdf",
    help="The PDF to write, or - for stdout.",
)
@game_option
@rules_option
@click.option("--size", type=click.Choice(SIZES, case_sensitive=False), default=USUAL.size)
@click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False), default=USUAL.paper)
@click.option("--backs", is_flag=True, help="Add card backs, to print two-sided on the long edge.")
@click.option("--save-ink", is_flag=True, help="Outlines in place of solid colour.")
@click.option("--cards-only", is_flag=True, help="Leave out roster, reference, sticks and deck.")
def command(path: Path, output: str, game: str | None, version: str | None, **options: Any) -> None:
    """Print a fleet's cards, roster and reference as a PDF."""
    fleet = choose_fleet(path, game, version)
    if Path(output).exists() and path.samefile(output):
        raise BadInput("--output: that is the fleet file itself. Choose another name.")
    printed = fleet_pack(Subject(fleet, rules_version=version), PrintOptions(**options))
    try:
        with click.open_file(output, "wb") as file:
            file.write(printed.files[0])
    except OSError as error:
        raise BadInput(f"--output: cannot write {output}: {error.strerror}.") from None
    if printed.notice:
        click.echo(f"Warning: {printed.notice}", err=True)
