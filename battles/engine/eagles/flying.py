"""A ship flies its sticks (E9–E14), and meets what lies in its way (EH2, EH10)."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from msgspec.structs import asdict

from battles.engine.core.decisions import Asking
from battles.engine.core.fleet import OPPONENT
from battles.engine.eagles.decisions import Plot, SpoilTurn
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.game import Game, exception, pose
from battles.engine.eagles.geometry import HAIR, crosses, on_table
from battles.engine.eagles.sticks import REVERSE, Flight
from battles.engine.eagles.tabletop import Marker
from battles.engine.eagles.terrain import MINE_DAMAGE, MINES

Rolls = dict[int, dict[str, Any]]
"""The Quality roll of each reverse turn, by its place among the sticks."""
View = list[tuple[complex, Marker]]
"""Pieces of terrain, each with its centre as seen from a ship that stands at 0, facing +x."""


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
    struck = table.asteroids and entered(table.asteroids, ship, flight)
    mined = table.mines and entered(table.mines, ship, flight)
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
    for _ in mined:
        if ship.in_play:
            _cross_mines(game, ship, flight)
    if ship.in_play and not on_table(ship.position):
        table.remove(ship)
        if not (game.referee and game.referee.flew_off(ship.id)):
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


def entered(terrain: Sequence[Marker], ship: Fighter, flight: Flight) -> list[Marker]:
    """EH10, EH15: the pieces that a flight would enter."""
    return met_by(flight, in_view(terrain, ship))


def in_view(terrain: Sequence[Marker], ship: Fighter) -> View:
    """Flying out of a piece is safe, so one that covers the ship is left out."""
    here = ship.position
    return [((p.position - here) / ship.facing, p) for p in terrain if not p.covers(here)]


def met_by(flight: Flight, view: View) -> list[Marker]:
    found = []
    back, front, starboard, port = flight.box
    for centre, piece in view:
        gap = piece.radius + 2 * HAIR
        if starboard - gap < centre.imag < port + gap and back - gap < centre.real < front + gap:
            for start, end in pairwise(flight.waypoints):
                if crosses(start, end, centre, piece.radius):
                    found.append(piece)
                    break
    return found


def mine_strikes(die: int, flight: Flight) -> bool:
    """EH15: the further a ship flies, the likelier it is to meet a mine."""
    return die <= len(flight.sticks)


def _cross_mines(game: Game, ship: Fighter, flight: Flight) -> None:
    die = game.dice.d6()
    passed = not mine_strikes(die, flight)
    roll = {"die": die, "needed": len(flight.sticks) + 1, "passed": passed}
    game.log.add("terrain", MINES.rule, ship=ship.id, kind=MINES.key, **roll)
    if not passed:
        game.harm(ship, MINE_DAMAGE)


def _thread_asteroid(game: Game, ship: Fighter) -> None:
    die = game.dice.d6()
    passed = die >= ship.quality
    game.log.add("asteroid", "EH10", ship=ship.id, die=die, needed=ship.quality, passed=passed)
    if not passed:
        game.harm(ship, 1)
