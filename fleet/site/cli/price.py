import json
from pathlib import Path

import click
import msgspec

from battles.engine.core.legality import appraise
from battles.engine.registry import find_game
from fleet.site.cli._battles import FILE, choose_fleet, game_option, json_option, rules_option


@click.command()
@click.argument("path", type=FILE, metavar="FLEET")
@game_option
@rules_option
@json_option
def command(path: Path, game: str | None, version: str | None, as_json: bool) -> None:
    """Price a fleet, and say whether it is legal."""
    fleet = choose_fleet(path, game, version)
    appraisal = appraise(find_game(fleet.game, version), fleet)
    if as_json:
        verdict = {"points": appraisal.points, "legal": appraisal.legal}
        ships = msgspec.to_builtins(appraisal.bills)
        click.echo(json.dumps({**verdict, "problems": appraisal.problems, "ships": ships}))
        return
    for ship, bill in zip(fleet.ships, appraisal.bills, strict=True):
        click.echo(f"{bill.points:5}  {ship.design.name}, {ship.pilot.name if ship.pilot else '—'}")
        for line in bill.lines:
            click.echo(f"{line.points:+12}  {line.label}")
    click.echo(f"{appraisal.points:5}  {fleet.name}: {'legal' if appraisal.legal else 'not legal'}")
    for problem in appraisal.problems:
        click.echo(f"       {problem}")
