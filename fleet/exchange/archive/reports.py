"""Checks a report from elsewhere, which anyone could have edited, before it is stored.

It may have been fought under other rules than ours, so it cannot be fought again. It only has to
be one that we can show.
"""

import msgspec

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import MAX_SHIPS, SIDES
from battles.engine.core.fleetfile import clean_colours
from battles.engine.core.missions.mission import MAX_OWN_SHIPS
from battles.engine.core.missions.results import ObjectiveResult, objective_results
from battles.engine.core.nodes import clean_name, clean_text
from battles.engine.core.report import Report, read_report
from battles.engine.core.story import Story
from battles.engine.registry import GAMES

_LARGEST_NUMBER = 100_000
_MOST_BOXES = 200


def _modest(value: object) -> bool:
    """Whether every number in it is small enough to count up to."""
    if isinstance(value, dict):
        return all(map(_modest, value.values()))
    if isinstance(value, list):
        return all(map(_modest, value))
    return not isinstance(value, int | float) or abs(value) <= _LARGEST_NUMBER


def _require(holds: object, cause: str) -> None:
    if not holds:
        raise BadInput(cause)


def _check_forces(report: Report) -> None:
    for side in SIDES:
        fleet, faction = report.fleets[side], report.fleets[side].get("faction", {})
        _require(clean_name(fleet["name"]) == fleet["name"], "a fleet’s name has stray spaces.")
        clean_text(faction.get("name", ""))
        clean_text(faction.get("emblem", ""))
        clean_colours(faction.get("colours", ()))
        ids = [ship.id for ship in report.fleet_ships(side)]
        wanted = [f"{side}{place}" for place in range(1, len(fleet["ships"]) + 1)]
        _require(ids == wanted and 0 < len(ids) <= MAX_SHIPS, "its ships do not match its fleets.")
    for ship in report.ships:
        _require(clean_name(ship.design) == ship.design, "a design’s name has stray spaces.")
        clean_text(ship.pilot)
        _require(0 <= ship.kills <= MAX_SHIPS, "a ship has an impossible number of kills.")


def _check_mission(report: Report) -> None:
    brought = sum(bool(ship.group) for ship in report.ships)
    _require(brought <= MAX_OWN_SHIPS, "its mission brings too many ships.")
    _require(len({ship.id for ship in report.ships}) == len(report.ships), "two ships share an id.")
    if report.mission is not msgspec.UNSET:
        name = report.mission["name"]
        _require(clean_name(name) == name, "its mission’s name has stray spaces.")
        msgspec.convert(
            msgspec.to_builtins(objective_results(report.events)), list[ObjectiveResult]
        )


def _check_story(report: Report) -> None:
    told = GAMES[report.game].tell(report)
    # A narrator passes values on from events, so this is where their types are checked.
    story = msgspec.json.decode(msgspec.json.encode(told), type=Story)
    ships = {ship.id for ship in report.ships}
    _require(story.board.width > 0 and story.board.height > 0, "its board has no size.")
    for beat in story.beats:
        named = {beat.ship, *beat.places, *beat.gauges, *beat.tags} - {""}
        named |= set(beat.carrying.values()) - {""}
        named |= {beat.shot.target} if beat.shot else set()
        _require(named <= ships, "an event names a ship that is not in the battle.")
        boxes = (gauge.most for gauges in beat.gauges.values() for gauge in gauges)
        _require(all(0 <= most <= _MOST_BOXES for most in boxes), "a ship is impossibly tough.")


def checked_report(data: bytes) -> Report:
    report = read_report(data)
    try:
        _require(report.game in GAMES, "it is for a game that this server does not have.")
        _require(clean_text(report.scenario, 40) == report.scenario, "its mission is misnamed.")
        _require(0 <= report.outcome.rounds <= 1000, "it lasts an impossible number of rounds.")
        numbers = [report.events, report.fleets, report.options, report.mission]
        _require(_modest(numbers), "it holds an impossibly large number.")
        _check_forces(report)
        _check_mission(report)
        _check_story(report)
    except BadInput:
        raise
    except Exception:
        # Narrators trust their events, so a forged one can raise anything.
        raise BadInput("it has been altered or damaged, and cannot be told.") from None
    return report
