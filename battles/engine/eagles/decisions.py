"""Every question that the rules put to a player. All but three are a pick from `options`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from battles.engine.core.decisions import Choice, Decision
from battles.engine.core.dice import Dice
from battles.engine.core.errors import IllegalAnswer, quoted
from battles.engine.core.fleet import Side
from battles.engine.eagles.cards import Card
from battles.engine.eagles.conditions import Shot
from battles.engine.eagles.effects import Modifier
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.geometry import HAIR, INWARDS, TABLE, ZONE
from battles.engine.eagles.sticks import (
    GENTLE,
    NORMAL,
    REVERSE,
    SHARP,
    SLIP,
    TIGHT,
    Flight,
    Stick,
)
from battles.engine.eagles.tabletop import Marker, Tabletop

INITIATIVE, CARD = "initiative", "card"


class Scan(Struct, frozen=True):
    """EH6, EH10: lock on to a ship, or survey a beacon."""

    subject: Fighter | Marker


class Placement(Struct, frozen=True):
    """EH2: where a ship starts, and which way it faces."""

    x: float
    y: float
    heading: float


@dataclass(slots=True)
class Deploy(Decision[Placement]):
    """EH2: put this ship anywhere in the strip along its side's edge, facing any way.

    EH14: in a mission, put it anywhere in its deployment zone.
    """

    side: Side
    table: Tabletop
    ship: Fighter

    @property
    def zone(self) -> tuple[float, float]:
        """Give the least and the greatest x at which the ship may deploy."""
        return (0, ZONE) if self.side == "a" else (TABLE - ZONE, TABLE)

    def check(self, answer: object) -> None:
        if not isinstance(answer, Placement):
            raise IllegalAnswer(f"Expected a place and a heading, not {quoted(answer)}.")
        least, most = self.zone
        if start := self.ship.start:
            if not abs(complex(answer.x, answer.y) - start.centre) <= start.radius + HAIR:
                raise IllegalAnswer("A ship starts inside its deployment zone.")
        elif not (least <= answer.x <= most and 0 <= answer.y <= TABLE):
            raise IllegalAnswer(f"A ship starts on the table, within {ZONE}″ of its own edge.")
        if not abs(answer.heading) <= 360:
            raise IllegalAnswer("A heading is from −360° to 360°.")

    def any_answer(self, dice: Dice) -> Placement:
        if start := self.ship.start:
            x, y = (n + dice.between(-1, 1) * start.radius / 2 for n in (start.x, start.y))
            return Placement(x, y, (start.heading + GENTLE * dice.between(-2, 2)) % 360)
        x, y = self.zone[0] + dice.between(0, ZONE), dice.between(0, int(TABLE))
        return Placement(x, y, INWARDS[self.side] + GENTLE * dice.between(-2, 2))


@dataclass(slots=True)
class PickShip(Choice[Fighter]):
    """EH2: which ship activates next?"""

    side: Side
    table: Tabletop
    options: Sequence[Fighter]


@dataclass(slots=True)
class RiskDice(Choice[int]):
    """E4: how many activation dice?"""

    side: Side
    table: Tabletop
    ship: Fighter
    options: Sequence[int] = (1, 2, 3)

    def check(self, answer: object) -> None:
        if type(answer) is not int or answer not in self.options:
            raise IllegalAnswer(f"Roll 1, 2 or 3 dice, not {quoted(answer)}.")


@dataclass(slots=True)
class PickPenalty(Choice[str]):
    """E5: the enemy has failed two dice. Take the initiative, or a card?"""

    side: Side
    table: Tabletop
    hand: Sequence[Card]
    options: Sequence[str] = (INITIATIVE, CARD)


@dataclass(slots=True)
class Discard(Choice[Card]):
    """EH8: the hand is over its limit. Which card goes?"""

    side: Side
    table: Tabletop
    options: Sequence[Card]


@dataclass(slots=True)
class PlayActivationCard(Choice[Card | None]):
    """EH8: the dice have given so many actions. Play a card before moving?"""

    side: Side
    table: Tabletop
    ship: Fighter
    actions: int
    options: Sequence[Card | None]


@dataclass(slots=True)
class PlayShotCard(Choice[Card | None]):
    """EH8: play a card on this shot, as its attacker or its target?"""

    side: Side
    table: Tabletop
    shot: Shot
    options: Sequence[Card | None]
    behind: Sequence[Modifier] = ()
    """The card that the attacker has played already."""


@dataclass(slots=True)
class Act(Choice[Shot | Scan | None]):
    """E8: after the move, spend an action, or end the activation?"""

    side: Side
    table: Tabletop
    ship: Fighter
    actions: int
    options: Sequence[Shot | Scan | None]


@dataclass(slots=True)
class SnapShot(Choice[Shot | None]):
    """EH7: an enemy has ended its move close by. React?"""

    side: Side
    table: Tabletop
    options: Sequence[Shot | None]


@dataclass(slots=True)
class Dodge(Choice[bool]):
    """EH7: a missile is on its way. React?"""

    side: Side
    table: Tabletop
    shot: Shot
    options: Sequence[bool] = (True, False)
    behind: Sequence[Modifier] = ()
    against: Sequence[Modifier] = ()
    """The cards that the attacker, and the target, have played."""


@dataclass(slots=True)
class Plot(Decision[Flight]):
    """E12: lay out the ship's sticks. Any more or fewer than its SPD are thrust or retros."""

    side: Side
    table: Tabletop
    ship: Fighter
    actions: int
    waivers: Mapping[str, str]
    """What may cost one action less, and the trait or card that says so."""

    def waiver(self, flight: Flight) -> str:
        """The trait or card that pays one action of this flight. Only one ever does."""
        for expense, name in self.waivers.items():
            if flight.uses(expense, self.ship.speed):
                return name
        return ""

    def cost(self, flight: Flight) -> int:
        return flight.cost(self.ship.speed) - bool(self.waivers and self.waiver(flight))

    def check(self, answer: object) -> None:
        if not isinstance(answer, Flight):
            raise IllegalAnswer(f"Expected a flight of sticks, not {quoted(answer)}.")
        if answer.fault:
            raise IllegalAnswer(answer.fault)
        if (cost := self.cost(answer)) > self.actions:
            raise IllegalAnswer(
                f"At SPD {self.ship.speed}, that flight takes more actions than the ship has: "
                f"{cost} against {self.actions}."
            )

    def any_answer(self, dice: Dice) -> Flight:
        spent = dice.between(0, self.actions)
        thrust = dice.between(-min(spent, self.ship.speed), spent)
        length = self.ship.speed + thrust
        manoeuvres = min(spent - abs(thrust), length // 2)
        kinds = [dice.pick((TIGHT, SLIP, REVERSE)) for _ in range(manoeuvres)]
        kinds += [NORMAL] * (length - 2 * manoeuvres)
        return Flight(_any_stick(kind, dice) for kind in dice.shuffled(kinds))


@dataclass(slots=True)
class SpoilTurn(Decision[Stick]):
    """E11: an enemy has fumbled a reverse turn. Answer with the reverse stick that it flies."""

    side: Side
    table: Tabletop
    ship: Fighter
    position: complex
    """Where the stick ends."""
    heading: float
    """Which way the ship faces there, before it turns."""

    def check(self, answer: object) -> None:
        if not isinstance(answer, Stick) or answer.kind != REVERSE:
            raise IllegalAnswer(f"Expected a reverse stick, not {quoted(answer)}.")
        if answer.fault:
            raise IllegalAnswer(answer.fault)

    def any_answer(self, dice: Dice) -> Stick:
        return _any_stick(REVERSE, dice)


def _any_stick(kind: str, dice: Dice) -> Stick:
    if kind in (TIGHT, SLIP):
        way = dice.pick((-1, 1))
        start, end = (way * dice.pick((GENTLE, SHARP)) for _ in range(2))
        return Stick(kind, start, end if kind == TIGHT else -end)
    steps = 1 if kind == NORMAL else 8
    return Stick(kind, 0.0, GENTLE * dice.between(-steps, steps))
