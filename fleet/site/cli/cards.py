from pathlib import Path
from typing import Any

import click

from fleet.cards.options import PrintOptions
from fleet.cards.printing import Subject, fleet_pack
from fleet.site.cli._battles import FILE, choose_fleet, game_option, rules_option
from fleet.site.cli._printing import print_options, write_pdf


@click.command(context_settings={"show_default": True})
@click.argument("path", type=FILE, metavar="FLEET")
@print_options
@game_option
@rules_option
@click.option("--backs", is_flag=True, help="Add card backs, to print two-sided on the long edge.")
@click.option("--cards-only", is_flag=True, help="Leave out roster, reference, sticks and deck.")
def command(path: Path, output: str, game: str | None, version: str | None, **options: Any) -> None:
    """Print a fleet's cards, roster and reference as a PDF."""
    fleet = choose_fleet(path, game, version)
    printed = fleet_pack(Subject(fleet, rules_version=version), PrintOptions(**options))
    write_pdf(printed, output, [path])
