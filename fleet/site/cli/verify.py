from pathlib import Path

import click

from battles.engine.core.report import read_report
from battles.engine.verify import first_difference
from fleet.site.cli._battles import FILE


@click.command()
@click.argument("path", type=FILE, metavar="REPORT")
def command(path: Path) -> None:
    """Simulate a report's battle again. Exit 1 and name the first difference, if there is one."""
    report = read_report(path.read_bytes())
    if difference := first_difference(report):
        click.echo(difference)
        raise SystemExit(1)
    click.echo(f"Verified: all {len(report.events)} events are as the rules give them.")
