"""EH14: the course of a mission. The referee scores it, and says when it is over."""

from battles.engine.core.decisions import Asking
from battles.engine.core.deployment import players_deploy
from battles.engine.core.missions.referee import Referee
from battles.engine.core.ruleset import Setup
from battles.engine.eagles import rounds
from battles.engine.eagles.deployment import deploy
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.game import Game
from battles.engine.eagles.tabletop import Marker
from battles.engine.eagles.terrain import ASTEROID, CLOUD, MINES


def play_mission(game: Game, setup: Setup) -> Asking[None]:
    table = game.table
    ships = {fighter.id: fighter for fighter in table.fighters}
    referee = game.referee = Referee(setup, game.log, lambda ship: ships[ship].position)
    _lay_out(game, referee)
    _bring_on(game, referee, ships)
    rounds.open_play(game)
    if players_deploy(setup.options):
        yield from deploy(game)
    while not referee.over:
        yield from rounds.begin_round(game)
        _bring_on(game, referee, ships)
        if not (yield from rounds.activations(game, lambda ship: referee.over)):
            rounds.end_round(game)
            referee.end_round()
    referee.finish()


def _lay_out(game: Game, referee: Referee) -> None:
    table = game.table
    referee.open()
    for kind, markers in ((ASTEROID, table.asteroids), (CLOUD, table.clouds), (MINES, table.mines)):
        pieces = (piece for piece in referee.mission.terrain if piece.kind == kind.key)
        markers += (Marker(kind.name, piece.centre, piece.radius) for piece in pieces)
    for wing in table.wings.values():
        for fighter in wing:
            fighter.goals, fighter.in_play, fighter.arrived = referee.goals, False, False
        wing.clear()


def _bring_on(game: Game, referee: Referee, ships: dict[str, Fighter]) -> None:
    for arrival in referee.arrivals():
        ship = ships[arrival.ship]
        ship.place(arrival.place, arrival.heading)
        ship.in_play = ship.arrived = True
        ship.start = arrival.zone
        game.table.wings[ship.side].append(ship)
