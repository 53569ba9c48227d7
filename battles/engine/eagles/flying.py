"""A ship flies its sticks (E9–E14), and meets what lies in its way (EH2, EH10)."""

from itertools import pairwise
from typing import Any

from msgspec.structs import asdict

from battles.engine.core.decisions import Asking
from battles.engine.core.fleet import OPPONENT
from battles.engine.eagles.decisions import Plot, SpoilTurn
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.game import Game, exception, pose
from battles.engine.eagles.geometry import on_table
from battles.engine.eagles.sticks import REVERSE, Flight
from battles.engine.eagles.tabletop import Marker, Tabletop

Rolls = dict[int, dict[str, Any]]
"""The Quality roll of each reverse turn, by its place among the sticks."""


def reverse_passes(die: int, quality: int) -> bool:
    """E11: a Quality roll at −1."""
    return die - 1 >= quality


def fly(game: Game, plot: Plot) -> Asking[int]:
    """Move the ship, and return the actions that it spent."""
    ship, table = plot.ship, game.table
    flight: Flight = yield plot
    rolls: Rolls = {}
    if flight.reverses:
        flight, rolls = yield from _roll_reverses(game, ship, flight)
    struck = asteroids_struck(table, ship, flight) if table.asteroids else ()
    start, cost = pose(ship), plot.cost(flight)
    ship.place(ship.position + flight.offset * ship.facing, ship.heading + flight.turn)
    if game.log.recording:
        sticks = [asdict(stick) | rolls.get(i, {}) for i, stick in enumerate(flight.sticks)]
        game.log.add(
            "move",
            "E12",
            ship=ship.id,
            speed=ship.speed,
            thrust=flight.length - ship.speed,
            cost=cost,
            sticks=sticks,
            **{"from": start, "to": pose(ship)},
            **exception(plot.waiver(flight)),
        )
    for _ in struck:
        if ship.in_play:
            _thread_asteroid(game, ship)
    if ship.in_play and not on_table(ship.position):
        table.remove(ship)
        game.log.escaped(ship.id, "EH2", how="withdrew")
    return cost


def _roll_reverses(game: Game, ship: Fighter, flight: Flight) -> Asking[tuple[Flight, Rolls]]:
    """E11: the opponent decides each turn that fails. Later sticks are flown as they were laid."""
    sticks, rolls = list(flight.sticks), {}
    for place, stick in enumerate(flight.sticks):
        if stick.kind != REVERSE:
            continue
        die = game.dice.d6()
        passed = reverse_passes(die, ship.quality)
        rolls[place] = {"die": die, "passed": passed}
        if not passed:
            so_far = Flight(sticks[: place + 1])
            position = ship.position + so_far.offset * ship.facing
            heading = ship.heading + so_far.turn - stick.turn_end
            sticks[place] = yield SpoilTurn(
                OPPONENT[ship.side], game.table, ship, position, heading
            )
    return Flight(sticks), rolls


def asteroids_struck(table: Tabletop, ship: Fighter, flight: Flight) -> set[Marker]:
    """EH10: those that the flight would enter. Flying out of one is safe."""
    path = [ship.position + point * ship.facing for point in flight.waypoints]
    crossed = {rock for leg in pairwise(path) for rock in table.asteroids_between(*leg)}
    return {rock for rock in crossed if not rock.covers(ship.position)}


def _thread_asteroid(game: Game, ship: Fighter) -> None:
    die = game.dice.d6()
    passed = die >= ship.quality
    game.log.add("asteroid", "EH10", ship=ship.id, die=die, needed=ship.quality, passed=passed)
    if not passed:
        game.harm(ship, 1)
