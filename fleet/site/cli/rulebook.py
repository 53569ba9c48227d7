from pathlib import Path
from typing import Any

import click

from battles.engine.core.errors import BadInput
from battles.engine.registry import find_game
from fleet.cards.options import PrintOptions
from fleet.cards.rulebook.printing import rulebook_pdf
from fleet.site.cli._battles import FILE, choose_fleet, rules_option
from fleet.site.cli._printing import print_options, write_pdf


@click.command(context_settings={"show_default": True})
@click.argument("game")
@print_options
@rules_option
@click.option(
    "--fleet",
    "paths",
    type=FILE,
    multiple=True,
    metavar="FLEET",
    help="Print counters and cards for this fleet, in place of two stock ones. May be repeated.",
)
def command(
    game: str, output: str, version: str | None, paths: tuple[Path, ...], **options: Any
) -> None:
    """Print a game's rulebook and its print-and-play kit as a PDF."""
    rules = find_game(game, version)
    fleets = [choose_fleet(path, rules.key, version) for path in paths]
    for fleet in fleets:
        if fleet.game != rules.key:
            own = find_game(fleet.game).name
            raise BadInput(f"--fleet: {fleet.name} is a fleet for {own}, not for {rules.name}.")
    write_pdf(rulebook_pdf(rules, fleets, PrintOptions(**options)), output, paths)
