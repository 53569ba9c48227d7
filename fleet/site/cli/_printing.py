"""What the commands that write a PDF share."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click

from battles.engine.core.errors import BadInput
from fleet.cards.options import PAPERS, SIZES, USUAL
from fleet.cards.press import Printed

_OPTIONS = (
    click.option(
        "-o",
        "--output",
        required=True,
        type=click.Path(dir_okay=False, allow_dash=True),
        metavar="OUT.pdf",
        help="The PDF to write, or - for stdout.",
    ),
    click.option("--size", type=click.Choice(SIZES, case_sensitive=False), default=USUAL.size),
    click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False), default=USUAL.paper),
    click.option("--save-ink", is_flag=True, help="Outlines in place of solid colour."),
)


def print_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def write_pdf(printed: Printed, output: str, sources: Iterable[Path]) -> None:
    if Path(output).exists() and any(path.samefile(output) for path in sources):
        raise BadInput("--output: that is the fleet file itself. Choose another name.")
    try:
        with click.open_file(output, "wb") as file:
            file.write(printed.files[0])
    except OSError as error:
        raise BadInput(f"--output: cannot write {output}: {error.strerror}.") from None
    if printed.notice:
        click.echo(f"Warning: {printed.notice}", err=True)
