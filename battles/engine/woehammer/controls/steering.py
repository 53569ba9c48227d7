"""Laying a move on the board, for one ship or for several together."""

from cmath import polar
from collections.abc import Iterator, Sequence
from math import degrees

import msgspec

from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.matches.prompts import Follower, Json, Preview, Reach, Sector, Step, Target
from battles.engine.core.matches.questions import Question, shaped
from battles.engine.core.story import Pose
from battles.engine.woehammer.controls.threats import threats_to
from battles.engine.woehammer.decisions import GiveOrder, Move, MoveTogether, Orders
from battles.engine.woehammer.helm import limited
from battles.engine.woehammer.hulls import AFT, FORE, PORT, STARBOARD
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.shooting import hits_on
from battles.engine.woehammer.space import TERRAIN

BEARINGS = {FORE: 0, PORT: 90, AFT: 180, STARBOARD: -90}
NUDGE = 15
"""Degrees that one press of a button turns a ship."""


def arcs_of(ship: Warship) -> tuple[Sector, ...]:
    arcs = (Sector(BEARINGS[arc], 90, gun.reach) for gun in ship.mounts for arc in gun.arcs)
    return tuple(dict.fromkeys(arcs))


def in_words(move: Move) -> str:
    if not move.turn:
        return f"{move.distance:g}″ straight ahead"
    way = "port" if move.turn > 0 else "starboard"
    run = f"then {move.distance:g}″" if move.distance else "on the spot"
    return f"{abs(move.turn)}° to {way}, {run}"


def as_json(orders: Orders) -> Json:
    """Write orders just as they will be read back, with lists for tuples."""
    return msgspec.json.decode(msgspec.json.encode(orders))


def can_move(ship: Warship) -> bool:
    return bool(ship.orders_left and (ship.longest_move or ship.sharpest_turn))


def _within_limits(ship: Warship, turn: int, distance: float) -> Move:
    return Move(ship.id, limited(ship, turn), round(max(0, min(distance, ship.longest_move)), 1))


class Steering:
    """A draft of one move or of several. The first ship leads, and the others keep station."""

    def __init__(self, question: Question[GiveOrder], draft: Json) -> None:
        self.question, self.draft, self.table = question, draft, question.decision.table
        self.order: Move | MoveTogether = shaped(draft, Move | MoveTogether, "a move")  # type: ignore[arg-type]
        self.moves = self.order.moves if isinstance(self.order, MoveTogether) else (self.order,)
        if fault := question.fault(self._redrafted([Move(m.ship, 0, 0) for m in self.moves])):
            raise IllegalAnswer(fault)
        self.ships = [self.table.ships[move.ship] for move in self.moves]

    def _redrafted(self, moves: Sequence[Move]) -> Move | MoveTogether:
        return MoveTogether(tuple(moves)) if isinstance(self.order, MoveTogether) else moves[0]

    def towards(self, point: complex) -> Json:
        """Send the leader as near to a point as it can get, and the others the same way."""
        distance, bearing = polar(point - complex(self.ships[0].x, self.ships[0].y))
        heading = round(degrees(bearing))
        moves = [
            _within_limits(ship, (heading - ship.heading + 180) % 360 - 180, distance)
            for ship in self.ships
        ]
        return as_json(self._redrafted(moves))

    def preview(self) -> Preview:
        if fault := self.question.fault(self.order):
            return Preview(draft=self.draft, answer=self.draft, fault=fault)
        ship, start = self.ships[0], Pose(**self.ships[0].pose())
        ghosts = [self.table.ships[m.ship].after_move(m.turn, m.distance) for m in self.moves]
        paths = [
            (Pose(**before.pose()), Pose(**after.pose()))
            for before, after in zip(self.ships, ghosts, strict=True)
        ]
        stays = ship.space.holds(ghosts[0].x, ghosts[0].y)
        return Preview(
            draft=self.draft,
            answer=as_json(self.order),
            notes=tuple(self._notes(ghosts)),
            ship=ship.id,
            path=paths[0],
            laid=1,
            followers=tuple(map(Follower, (ghost.id for ghost in ghosts[1:]), paths[1:])),
            arcs=arcs_of(ship),
            reach=Reach(at=start, width=2 * ship.sharpest_turn, radius=ship.longest_move),
            targets=self._targets(ghosts[0]) if stays else (),
            threats=tuple(threats_to(ghosts[0], self.table)) if stays else (),
            steps=(*self._nudges(), *self._company()),
        )

    def _notes(self, ghosts: list[Warship]) -> Iterator[str]:
        yield f"{in_words(self.moves[0])}."
        if len(ghosts) > 1:
            yield f"It takes {len(ghosts)} orders."
        for ship, move, ghost in zip(self.ships, self.moves, ghosts, strict=True):
            name, dangers = self.question.names[ship.id], ship.dangers(move.turn, move.distance)
            if further := ship.runs_on(move.turn, move.distance):
                yield f"At full speed, an ability carries {name} {further:g}″ further."
            for kind in TERRAIN:
                if kind.key in dangers:
                    yield f"{name} risks hits from the {kind.name.lower()}."
            if not ship.space.holds(ghost.x, ghost.y):
                yield f"{name} leaves the table for good."
            elif ghost.veiled:
                yield f"{name} ends in a nebula."

    def _targets(self, ghost: Warship) -> tuple[Target, ...]:
        table, shots = self.table, dict[str, list[str]]()
        for gun in ghost.guns:
            for enemy, distance in table.targets(ghost, gun).items():
                needs = hits_on(ghost, gun, table.ships[enemy], distance, evaded=False)
                shots.setdefault(enemy, []).append(f"{gun.name} on {needs}+")
        return tuple(Target(enemy, ", ".join(guns)) for enemy, guns in shots.items())

    def _nudges(self) -> Iterator[Step]:
        for label, group, turn, run in (
            (f"Port {NUDGE}°", "Turn", NUDGE, 0),
            (f"Starboard {NUDGE}°", "Turn", -NUDGE, 0),
            ("1″ shorter", "Run", 0, -1),
            ("1″ longer", "Run", 0, 1),
        ):
            wanted = [Move(m.ship, m.turn + turn, max(0, m.distance + run)) for m in self.moves]
            allowed = self._redrafted(
                [_within_limits(self.table.ships[m.ship], m.turn, m.distance) for m in wanted]
            )
            limit = self.question.fault(self._redrafted(wanted)) or "The ship stays where it is."
            fault = limit if allowed == self.order else ""
            yield Step(label=label, group=group, draft=as_json(allowed), fault=fault)

    def _company(self) -> Iterator[Step]:
        """Offer to leave each ship out of a joint move, or to bring it along."""
        if not isinstance(self.order, MoveTogether):
            return
        lead = self.moves[0]
        for ship in filter(can_move, self.table.fleets[self.ships[0].side]):
            moves = tuple(move for move in self.moves if move.ship != ship.id)
            if ship not in self.ships:
                moves += (_within_limits(ship, lead.turn, lead.distance),)
            yield Step(
                label=f"{'Drop' if ship in self.ships else 'Add'} {self.question.names[ship.id]}",
                group="Ships",
                draft=as_json(MoveTogether(moves)),
                fault=self.question.fault(MoveTogether(moves)),
            )
