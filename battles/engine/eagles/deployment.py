"""EH2: how the fleets come on to the table."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from battles.engine.core.decisions import Asking
from battles.engine.core.dice import Dice
from battles.engine.core.fleet import OPPONENT
from battles.engine.eagles.decisions import Deploy, Placement
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.game import Game, pose
from battles.engine.eagles.geometry import CENTRE, INWARDS, TABLE, direction

FRONTAGE = 18
GAP = 4


def form_up(wing: Sequence[Fighter], dice: Dice) -> None:
    """A ragged line by the side's own edge, so that no two approaches are quite alike."""
    slide = (dice.d6() - 3.5) * 2
    _line(wing, slide, [dice.d6() / 2 for _ in wing])


def wait_at_edge(wing: Sequence[Fighter]) -> None:
    """Where ships stand until their players place them."""
    _line(wing, 0, [0] * len(wing))


def _line(wing: Sequence[Fighter], slide: float, depths: Sequence[float]) -> None:
    gap = min(GAP, FRONTAGE / len(wing))
    for place, (fighter, depth) in enumerate(zip(wing, depths, strict=True)):
        heading = INWARDS[fighter.side]
        across = slide + (place - (len(wing) - 1) / 2) * gap
        fighter.place(CENTRE + complex(depth - TABLE / 2, across) * direction(heading), heading)


def deploy(game: Game) -> Asking[None]:
    """The sides take turns to place a ship, in fleet order. The holder of the initiative begins."""
    table = game.table
    sides = (table.initiative, OPPONENT[table.initiative])
    pairs = zip_longest(*([ship for ship in table.wings[s] if not ship.brought] for s in sides))
    for ship in filter(None, chain.from_iterable(pairs)):
        placement: Placement = yield Deploy(ship.side, table, ship)
        ship.place(complex(placement.x, placement.y), placement.heading)
        game.log.add("deploy", "EH2", ship=ship.id, **pose(ship))
