"""The arguments that name fleets and battles, shared by the commands that take them."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import click

from battles.engine.analysis.mission_forecast import fleets_for
from battles.engine.core.dice import MAX_SEED
from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fleet import Fleet
from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.missions.mission import Mission
from battles.engine.core.missions.shares import share_advice
from battles.engine.core.play import COMMANDERS, prepare
from battles.engine.core.ruleset import Setup
from battles.engine.registry import find_game, find_matchup, read_fleet, read_mission
from fleet.collection.fleets.versions import flown_under
from fleet.exchange.files import load_file, load_fleet, read_file
from fleet.exchange.formats.decoding import parse_json

Command = TypeVar("Command", bound=Callable[..., None])

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

game_option = click.option("--game", help="The game, for a sheet that does not name it.")
rules_option = click.option(
    "--rules", "version", metavar="N", help="The rules version. Default: the newest."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def _commanders(ctx: click.Context, param: click.Parameter, text: str) -> tuple[str, str]:
    names = [name.strip().lower() for name in text.split(",")]
    if len(names) != 2 or not set(names) <= set(COMMANDERS):
        raise click.BadParameter(f"{quoted(text)} is not two of {', '.join(COMMANDERS)}, as A,B.")
    return names[0], names[1]


def battle_options(command: Command) -> Command:
    """Add the arguments of `choose_setup`, and `seed` and `commanders`."""
    for option in reversed(
        (
            click.argument("fleets", nargs=-1, type=FILE, metavar="[FLEET FLEET]"),
            click.option("--matchup", help="A ready-made battle, in place of two fleet files."),
            game_option,
            rules_option,
            click.option(
                "--scenario",
                help="A built-in mission. Default: the matchup's, or the game's first.",
            ),
            click.option(
                "--mission",
                type=FILE,
                help="A mission file, in place of --scenario. With no fleets, stock ones fly it.",
            ),
            click.option(
                "--option", "options", multiple=True, metavar="KEY=VALUE", help="For the mission."
            ),
            click.option("--seed", type=click.IntRange(0, MAX_SEED), default=1, show_default=True),
            click.option(
                "--commanders",
                default="standard,standard",
                callback=_commanders,
                metavar="A,B",
                help="Each is standard (the default) or random.",
            ),
        )
    ):
        command = option(command)
    return command


def choose_fleet(path: Path, game: str | None, version: str | None) -> Fleet:
    """The fleet in a file. It is refused if it holds something that its rules version lacks."""
    fleet = load_fleet(path, game)
    return read_fleet(write_fleet(flown_under(find_game(fleet.game, version), fleet)), version)


def choose_mission(path: Path, version: str | None) -> Mission:
    def read(source: str | bytes) -> tuple[Mission, tuple[()]]:
        if isinstance(source, bytes):
            raise BadInput("A mission is a JSON file, and this is a workbook or an archive.")
        return read_mission(parse_json(source), version), ()

    return load_file(path, lambda data: read_file(data, read))


def choose_setup(
    fleets: Sequence[Path],
    matchup: str | None,
    game: str | None,
    scenario: str | None,
    options: Sequence[str],
    version: str | None = None,
    mission: Path | None = None,
) -> Setup:
    values = dict(_option(text) for text in options)
    if mission and scenario:
        raise BadInput("Give either --scenario or --mission, not both.")
    written = choose_mission(mission, version) if mission else None
    if written and not fleets and not matchup:
        rules = find_game(written.game, version)
        return prepare(rules, *fleets_for(rules, written), None, values, mission=written)
    if matchup and not fleets:
        ready = find_matchup(matchup, version)
        if scenario in (None, ready.scenario) and not written:
            scenario, values = ready.scenario, {**ready.options, **values}
        rules = find_game(ready.game, version)
        return _advised(prepare(rules, ready.a, ready.b, scenario, values, mission=written))
    if matchup or len(fleets) != 2:
        raise BadInput("Give either two fleet files or --matchup ID.")
    a, b = (choose_fleet(path, game, version) for path in fleets)
    return _advised(prepare(find_game(a.game, version), a, b, scenario, values, mission=written))


def _advised(setup: Setup) -> Setup:
    if advice := share_advice(setup):
        click.echo(f"Warning: {advice}", err=True)
    return setup


def _option(text: str) -> tuple[str, object]:
    key, equals, value = text.partition("=")
    if not equals:
        raise BadInput(f"--option: expected KEY=VALUE, not {quoted(text)}.")
    try:
        return key, json.loads(value)
    except ValueError:
        return key, value
