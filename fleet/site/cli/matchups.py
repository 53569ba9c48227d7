import json

import click

from battles.engine.registry import MATCHUPS
from fleet.site.cli._battles import json_option


@click.command()
@json_option
def command(as_json: bool) -> None:
    """List the ready-made battles."""
    rows = [{"id": m.id, "game": m.game, "name": m.name} for m in MATCHUPS.values()]
    if as_json:
        click.echo(json.dumps(rows))
        return
    width = max(map(len, MATCHUPS))
    for row in rows:
        click.echo(f"{row['id']:{width}}  {row['game']:10}  {row['name']}")
