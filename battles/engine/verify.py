"""Fights a report's battle again, to show that the rules really gave it."""

from itertools import zip_longest

import msgspec

from battles.engine.core.dice import MAX_SEED
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import SIDES
from battles.engine.core.matches.progress import replay_answers
from battles.engine.core.missions.file import mission_from
from battles.engine.core.play import fight, prepare
from battles.engine.core.report import Report, read_report
from battles.engine.registry import find_game, read_fleet, versions_of


def refight(report: Report) -> Report:
    game = find_game(report.game)
    playable = versions_of(game.key)
    if (rules := playable.get(report.rules_version)) is None:
        raise BadInput(
            f"this battle was fought under version {report.rules_version} of {game.name}, and "
            f"this release plays version {' or '.join(playable)}.",
            field="rules_version",
        )
    if not 0 <= report.seed <= MAX_SEED:
        raise BadInput(f"seed: {report.seed} is outside 0 to {MAX_SEED}.")
    if set(report.fleets) != set(SIDES):
        raise BadInput("fleets: expected two fleets, a and b.")
    a, b = (read_fleet(report.fleets[side], rules.version) for side in SIDES)
    points = {side: [ship.points for ship in report.fleet_ships(side)] for side in SIDES}
    if report.pinned and [len(points[side]) for side in SIDES] != [len(a.ships), len(b.ships)]:
        raise BadInput("ships: they do not match the fleets.")
    mission = None if report.mission is msgspec.UNSET else mission_from(rules, report.mission)
    pinned = points if report.pinned else None
    setup = prepare(rules, a, b, report.scenario, report.options, pinned, mission)
    if report.answers is not msgspec.UNSET:
        return read_report(replay_answers(setup, report).to_json())
    return read_report(fight(setup, report.seed, report.commanders).to_json())


def first_difference(report: Report) -> str | None:
    again = refight(report)
    pairs = [
        *((f"Event {n}", *pair) for n, pair in enumerate(zip_longest(report.events, again.events))),
        *((f"Ship {n}", *pair) for n, pair in enumerate(zip_longest(report.ships, again.ships))),
        ("The outcome", report.outcome, again.outcome),
    ]
    for what, stored, fought in pairs:
        if stored != fought:
            return f"{what} differs.\n  report: {_shown(stored)}\n  rules:  {_shown(fought)}"
    return None


def _shown(value: object) -> str:
    return "nothing" if value is None else msgspec.json.encode(value).decode()
