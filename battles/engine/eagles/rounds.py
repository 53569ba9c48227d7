"""A whole battle: setting up, then rounds of activations (EH2, EH10)."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar, cast

from battles.engine.core.decisions import Asking
from battles.engine.core.deployment import players_deploy
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fields import Value
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.ruleset import Setup
from battles.engine.eagles.abilities import set_off
from battles.engine.eagles.activation import activate
from battles.engine.eagles.decisions import PickShip
from battles.engine.eagles.deployment import deploy, form_up, wait_at_edge
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.game import Game, pose
from battles.engine.eagles.geometry import CENTRE, TABLE, rounded
from battles.engine.eagles.house import EaglesRules
from battles.engine.eagles.nerve import check_nerve
from battles.engine.eagles.scenarios import Dogfight, Verdict
from battles.engine.eagles.tabletop import Marker, Tabletop
from battles.engine.eagles.triggers import ROUND_END

Ending = TypeVar("Ending")


def new_game(rules: EaglesRules, setup: Setup, dice: Dice, log: Log) -> Game:
    table = Tabletop((Fighter(entrant, rules) for entrant in setup.entrants), rules.house)
    game = Game(table, dice, log)
    game.draws = _draws_each_round(rules, setup)
    return game


def play_scenario(game: Game, setup: Setup) -> Asking[None]:
    scenario = cast("Dogfight", setup.scenario)
    yield from _set_up(game, scenario, setup.options)
    verdict = None
    while verdict is None:
        yield from begin_round(game)
        verdict = yield from activations(game, partial(scenario.after_activation, game))
        verdict = verdict or _after_round(game, scenario)
    game.log.end(verdict.winner, scenario.rule, verdict.reason)


def _set_up(game: Game, scenario: Dogfight, options: Mapping[str, Value]) -> Asking[None]:
    table, by_players = game.table, players_deploy(options)
    for wing in table.wings.values():
        if by_players:
            wait_at_edge(wing)
        else:
            form_up(wing, game.dice)
    scenario.lay_out(table, options)
    if options["asteroids"]:
        table.asteroids = _scatter_asteroids(game.dice)
    open_play(game)
    if by_players:
        yield from deploy(game)


def open_play(game: Game) -> None:
    """Record the table as it has been set, and roll for the initiative."""
    if game.log.recording:
        _record_table(game.table, game.log)
    _roll_off(game)


def begin_round(game: Game) -> Asking[None]:
    game.table.round = game.log.round = game.table.round + 1
    for side in game.draws:
        yield from game.draw(side, "EH9")


def activations(game: Game, ending: Callable[[Fighter], Ending]) -> Asking[Ending | None]:
    """EH2: the holder of the initiative activates ships until it loses it, or has none left.

    The round is cut short by any activation after which `ending` gives something.
    """
    table = game.table
    for fighter in table.fighters:
        fighter.reactions_left = fighter.reactions
    waiting = table.waiting = {side: list(wing) for side, wing in table.wings.items()}
    side = table.initiative
    while waiting["a"] or waiting["b"]:
        side = side if waiting[side] else OPPONENT[side]
        ready = waiting[side]
        ship = ready[0] if len(ready) == 1 else (yield PickShip(side, table, tuple(ready)))
        ready.remove(ship)
        yield from activate(game, ship)
        if ended := ending(ship):
            return ended
        side = OPPONENT[side] if table.house.alternate else table.initiative
    return None


def end_round(game: Game) -> None:
    """EH16: the side that holds the initiative plays its abilities first."""
    table = game.table
    for ship in (*table.wings[table.initiative], *table.wings[OPPONENT[table.initiative]]):
        if ship.abilities:
            set_off(game, ship, ROUND_END)


def _after_round(game: Game, scenario: Dogfight) -> Verdict | None:
    end_round(game)
    if routed := check_nerve(game):
        return scenario.cleared(game.table, OPPONENT[routed], "The enemy’s nerve has broken.")
    return scenario.after_round(game.table)


def _scatter_asteroids(dice: Dice) -> list[Marker]:
    """EH10: three pairs, each mirrored through the centre, so that neither side is favoured."""
    asteroids = []
    for lane in (3, 8, 13):
        place = complex(dice.between(-80, 80) / 10, lane + dice.between(-5, 5) / 10)
        radius = dice.between(12, 20) / 10
        asteroids += [Marker("Asteroid", rounded(CENTRE + way * place), radius) for way in (1, -1)]
    return asteroids


def _roll_off(game: Game) -> None:
    a = b = 0
    while a == b:
        a, b = game.dice.roll(2)
    game.table.initiative = "a" if a > b else "b"
    game.log.add("initiative", "EH2", side=game.table.initiative, dice=[a, b])


def _draws_each_round(rules: EaglesRules, setup: Setup) -> list[Side]:
    """EH9: a side, once for each card that faction traits give it."""
    draws = []
    for side in SIDES:
        for trait in rules.traits_named(setup.fleets[side].faction.traits):
            draws += [side if trait.cards > 0 else OPPONENT[side]] * abs(trait.cards)
    return draws


def _record_table(table: Tabletop, log: Log) -> None:
    markers = {
        "asteroid": table.asteroids,
        "beacon": table.beacons,
        "jump_point": [table.jump_point] if table.jump_point else [],
    }
    log.add(
        "setup",
        "EH2",
        size=TABLE,
        ships={f.id: {**pose(f), "durability": f.durability} for f in table.fighters if f.arrived},
        markers=[
            {
                "kind": kind,
                "name": m.name,
                "x": m.position.real,
                "y": m.position.imag,
                "radius": m.radius,
            }
            for kind, each in markers.items()
            for m in each
        ],
    )
    if table.charge:
        log.add("escort", "EH10", ship=table.charge.id, jump_round=table.jump_round)
