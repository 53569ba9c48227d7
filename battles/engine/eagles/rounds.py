"""A whole battle: setting up, then rounds of activations (EH2, EH10)."""

from collections.abc import Mapping
from typing import cast

from battles.engine.core.decisions import Asking
from battles.engine.core.deployment import players_deploy
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fields import Value
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.ruleset import Setup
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


def play(rules: EaglesRules, setup: Setup, dice: Dice, log: Log) -> Asking[None]:
    scenario = cast("Dogfight", setup.scenario)
    table = Tabletop((Fighter(entrant, rules) for entrant in setup.entrants), rules.house)
    game = Game(table, dice, log)
    yield from _set_up(game, scenario, setup.options)

    draws = _draws_each_round(rules, setup)
    verdict = None
    while verdict is None:
        table.round = log.round = table.round + 1
        for side in draws:
            yield from game.draw(side, "EH9")
        verdict = yield from _round(game, scenario)
    log.end(verdict.winner, scenario.rule, verdict.reason)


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
    if game.log.recording:
        _record_table(table, game.log)
    _roll_off(game)
    if by_players:
        yield from deploy(game)


def _round(game: Game, scenario: Dogfight) -> Asking[Verdict | None]:
    """EH2: the holder of the initiative activates ships until it loses it, or has none left."""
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
        if verdict := scenario.after_activation(game, ship):
            return verdict
        side = OPPONENT[side] if table.house.alternate else table.initiative
    if routed := check_nerve(game):
        return scenario.cleared(table, OPPONENT[routed], "The enemy’s nerve has broken.")
    return scenario.after_round(table)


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
        ships={f.id: {**pose(f), "durability": f.durability} for f in table.fighters},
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
