"""A whole battle: setting up, then rounds of alternate activations (EH2, EH10)."""

from collections.abc import Sequence

from battles.engine.core.decisions import Asking
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.ruleset import Setup
from battles.engine.eagles.activation import activate
from battles.engine.eagles.decisions import PickShip
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.game import Game, pose
from battles.engine.eagles.geometry import CENTRE, TABLE, direction, rounded
from battles.engine.eagles.nerve import check_nerve
from battles.engine.eagles.scenarios import SCENARIOS, Dogfight, Verdict
from battles.engine.eagles.tabletop import Marker, Tabletop
from battles.engine.eagles.traits import TRAITS

FRONTAGE = 18


def play(setup: Setup, dice: Dice, log: Log) -> Asking[None]:
    scenario = next(each for each in SCENARIOS if each.key == setup.scenario.key)
    table = Tabletop(Fighter(entrant) for entrant in setup.entrants)
    game = Game(table, dice, log)
    _form_up(table.wings["a"], 0.0, dice)
    _form_up(table.wings["b"], 180.0, dice)
    scenario.lay_out(table, setup.options)
    if setup.options["asteroids"]:
        table.asteroids = _scatter_asteroids(dice)
    if log.recording:
        _record_table(table, log)
    _roll_off(game)

    draws = _draws_each_round(setup)
    verdict = None
    while verdict is None:
        table.round = log.round = table.round + 1
        for side in draws:
            yield from game.draw(side, "EH9")
        verdict = yield from _round(game, scenario)
    log.end(verdict.winner, scenario.rule, verdict.reason)


def _round(game: Game, scenario: Dogfight) -> Asking[Verdict | None]:
    """EH2: the sides take turns, so one that has just taken the initiative always goes next."""
    table = game.table
    for fighter in table.fighters:
        fighter.reactions_left = fighter.reactions
    waiting = {side: list(wing) for side, wing in table.wings.items()}
    side = table.initiative
    while waiting["a"] or waiting["b"]:
        ready = waiting[side] = [fighter for fighter in waiting[side] if fighter.in_play]
        if ready:
            ship = ready[0] if len(ready) == 1 else (yield PickShip(side, table, tuple(ready)))
            ready.remove(ship)
            yield from activate(game, ship)
            if verdict := scenario.after_activation(game, ship):
                return verdict
        side = OPPONENT[side]
    if routed := check_nerve(game):
        return scenario.cleared(table, OPPONENT[routed], "The enemy’s nerve has broken.")
    return scenario.after_round(table)


def _form_up(wing: Sequence[Fighter], heading: float, dice: Dice) -> None:
    """EH2: a ragged line by the side's own edge, so that no two approaches are quite alike."""
    middle = (dice.d6() - 3.5) * 2
    gap = min(4, FRONTAGE / len(wing))
    for place, fighter in enumerate(wing):
        across = middle + (place - (len(wing) - 1) / 2) * gap
        start = complex((dice.d6() - TABLE) / 2, across)
        fighter.place(CENTRE + start * direction(heading), heading)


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


def _draws_each_round(setup: Setup) -> list[Side]:
    """EH9: a side, once for each card that faction traits give it."""
    draws = []
    for side in SIDES:
        for key in setup.fleets[side].faction.traits:
            cards = TRAITS[key].cards
            draws += [side if cards > 0 else OPPONENT[side]] * abs(cards)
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
