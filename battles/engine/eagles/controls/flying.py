"""The questions that are answered on the table: deploying, laying sticks, and a fumbled turn."""

from collections.abc import Iterator
from copy import copy
from fractions import Fraction
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from battles.engine.core.fleet import OPPONENT
from battles.engine.core.matches.placing import Placing
from battles.engine.core.matches.prompts import (
    Json,
    Offer,
    Preview,
    Sector,
    Step,
    Target,
    counted,
    odds_in_words,
    percent,
)
from battles.engine.core.matches.questions import Question, shaped
from battles.engine.core.missions.mission import Start
from battles.engine.core.story import Pose
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.controls.curves import STICKS, curves
from battles.engine.eagles.controls.threats import threats_to
from battles.engine.eagles.effects import NEARBY
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.flying import entered, mine_strikes, reverse_passes
from battles.engine.eagles.geometry import ARC_HEADINGS, TABLE, on_table
from battles.engine.eagles.odds import shot_chances
from battles.engine.eagles.shooting import FACES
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

MOST_STICKS = 20
Sticks = Annotated[list[Stick], Meta(max_length=MOST_STICKS)]

MANOEUVRES = {TIGHT: "tight turn", SLIP: "sideslip", REVERSE: "reverse turn"}
INCHES_AN_ACTION = 0.75
"""How much nearer to a tap a flight must end, for each action more that it costs."""


class Draft(Struct, frozen=True):
    """The sticks laid so far. Straight ones make the flight up to its SPD and this thrust."""

    sticks: Sticks
    thrust: Annotated[int, Meta(ge=-MOST_STICKS, le=MOST_STICKS)] = 0


def arcs_of(ship: Fighter) -> tuple[Sector, ...]:
    guns = (gun for gun in ship.guns if gun.shots != 0)
    return tuple(dict.fromkeys(Sector(ARC_HEADINGS[a], 90, g.range) for g in guns for a in g.arcs))


def _way(turn: float) -> str:
    return f"{abs(turn):g}° to {'port' if turn > 0 else 'starboard'}" if turn else "straight on"


class DeployQuestion(Placing[ask.Deploy]):
    rule, shape, turn = "EH2", ask.Placement, GENTLE

    @property
    def ship(self) -> str:
        return self.decision.ship.id

    def strip(self) -> tuple[float, float, float, float]:
        west, east = self.decision.zone
        return west, 0, east, TABLE

    def circle(self) -> Start | None:
        return self.decision.ship.start

    def place_in_line(self) -> tuple[int, int]:
        ship = self.decision.ship
        return ship.wing.index(ship), len(ship.wing)

    def arcs(self) -> tuple[Sector, ...]:
        return arcs_of(self.decision.ship)


class PlotQuestion(Question[ask.Plot]):
    kind, rule, control, confirm = "plot", "E12", "path", "Fly it"

    @property
    def ship(self) -> str:
        return self.decision.ship.id

    def prompt(self) -> str:
        return f"Where does {self.names[self.ship]} fly?"

    def notes(self) -> Iterator[str]:
        plot = self.decision
        yield f"SPD {plot.ship.speed}, with {counted(plot.actions, 'action')}."

    def write(self, answer: Flight) -> Json:
        return msgspec.to_builtins(list(answer.sticks))

    def read(self, data: Json) -> Flight:
        return Flight(shaped(data, Sticks, "a list of sticks"))

    def _affordable(self, bends: int, thrust: int) -> list[Flight]:
        plot, speed = self.decision, self.decision.ship.speed
        lengths = sorted(
            range(max(0, speed - thrust), speed + thrust + 1), key=lambda n: n != speed
        )
        flights = (flight for length in lengths for flight in curves(length, bends))
        return [flight for flight in flights if plot.cost(flight) <= plot.actions]

    def spread(self) -> list[Flight]:
        return self._affordable(bends=1, thrust=1)

    def offer(self, answer: Flight) -> Offer:
        special = [MANOEUVRES[stick.kind] for stick in answer.sticks if stick.kind != NORMAL]
        turn = (answer.turn + 180) % 360 - 180
        return Offer(
            answer=self.write(answer),
            label=", ".join((counted(len(answer.sticks), "stick"), *special, _way(round(turn, 2)))),
            detail=self._cost(answer),
            draft=self._draft(answer),
        )

    def _draft(self, flight: Flight) -> Json:
        return {"sticks": self.write(flight), "thrust": flight.length - self.decision.ship.speed}

    def _cost(self, flight: Flight) -> str:
        plot = self.decision
        cost, waiver = plot.cost(flight), plot.waiver(flight)
        free = f", thanks to {waiver}" if waiver else ""
        left = counted(plot.actions - cost, "action")
        return f"Costs {cost or 'nothing'}{free}, and leaves {left}."

    def first_draft(self) -> Json:
        return {"sticks": [], "thrust": 0}

    def aim(self, draft: Json, point: complex) -> Json:
        plot = self.decision
        wanted = (point - plot.ship.position) / plot.ship.facing

        def miss(flight: Flight) -> float:
            return round(abs(flight.offset - wanted) + INCHES_AN_ACTION * plot.cost(flight), 6)

        return self._draft(min(self._affordable(bends=6, thrust=plot.actions + 1), key=miss))

    def _flown_out(self, draft: Draft) -> Flight:
        short = self.decision.ship.speed + draft.thrust - Flight(draft.sticks).length
        return Flight([*draft.sticks, *[Stick()] * short])

    def preview(self, draft: Json) -> Preview:
        laid = shaped(draft, Draft, "some sticks and a thrust")
        flight, ship = self._flown_out(laid), self.decision.ship
        if fault := self.fault(flight):
            return Preview(draft=draft, answer=self.write(flight), fault=fault)
        ghost = copy(ship)
        ghost.place(ship.position + flight.offset * ship.facing, ship.heading + flight.turn)
        ghost.wing = [friend for friend in ship.wing if friend is not ship]
        return Preview(
            draft=draft,
            answer=self.write(flight),
            notes=(self._cost(flight), *self._dangers(flight, ghost)),
            ship=ship.id,
            path=tuple(self._poses(flight)),
            laid=len(laid.sticks),
            arcs=arcs_of(ship),
            spots=self._spots(),
            targets=tuple(self._targets(ghost, self.decision.cost(flight))),
            threats=tuple(threats_to(ghost, self.decision.table)),
            steps=tuple(self._steps(laid, flight)),
        )

    def _spots(self) -> tuple[tuple[float, float], ...]:
        """A fan of the places that the ship can afford to reach."""
        plot, ship = self.decision, self.decision.ship
        flights = self._affordable(bends=2, thrust=plot.actions + 1)
        ends = (ship.position + flight.offset * ship.facing for flight in flights)
        return tuple(
            {(round(end.real, 1), round(end.imag, 1)): None for end in ends if on_table(end)}
        )

    def _poses(self, flight: Flight) -> Iterator[Pose]:
        ship = self.decision.ship
        for count in range(len(flight.sticks) + 1):
            part = Flight(flight.sticks[:count])
            point = ship.position + part.offset * ship.facing
            yield Pose(round(point.real, 2), round(point.imag, 2), (ship.heading + part.turn) % 360)

    def _dangers(self, flight: Flight, ghost: Fighter) -> Iterator[str]:
        table, ship = self.decision.table, self.decision.ship
        if not on_table(ghost.position):
            yield "It leaves the table for good."
        if flight.reverses:
            passes = Fraction(sum(reverse_passes(die, ship.quality) for die in FACES), 6)
            yield f"A reverse turn is {percent(passes)} to come off; if not, the enemy steers it."
        if rocks := len(entered(table.asteroids, ship, flight)):
            yield f"It flies into {counted(rocks, 'asteroid')}."
        if fields := len(entered(table.mines, ship, flight)):
            risk = percent(Fraction(sum(mine_strikes(die, flight) for die in FACES), 6))
            yield f"It flies into {counted(fields, 'minefield')}, at a risk of {risk} each."
        if any(cloud.covers(ghost.position) for cloud in table.clouds):
            yield f"It ends in a cloud, where no shot reaches beyond {NEARBY}″."
        if ship.goals:
            yield from ship.goals.met_at(ship.id, ghost.position)

    def _targets(self, ghost: Fighter, cost: int) -> Iterator[Target]:
        table = self.decision.table
        guns = ghost.loaded_guns(table.round)
        for enemy in table.wings[OPPONENT[ghost.side]] if on_table(ghost.position) else ():
            if shots := table.shots(ghost, guns, enemy):
                best = odds_in_words(hit=max(shot_chances(shot)["hit"] for shot in shots))
                spent = cost == self.decision.actions
                yield Target(enemy.id, "In arc, but no action left" if spent else best)

    def _steps(self, laid: Draft, flight: Flight) -> Iterator[Step]:
        thrust = flight.length - self.decision.ship.speed
        for label, stick in STICKS.items():
            group = "Lay a stick" if stick.kind == NORMAL else "Manoeuvre"
            yield self._step(label, group, Draft([*laid.sticks, stick], laid.thrust))
        yield self._step("Thrust", "Speed", Draft(laid.sticks, thrust + 1))
        if flight.sticks:
            yield self._step(
                "Retros", "Speed", Draft(laid.sticks[: len(flight.sticks) - 1], thrust - 1)
            )
            *before, last = flight.sticks
            nudge = GENTLE if last.kind == REVERSE else GENTLE / 2
            for label, turn in (("Face to port", nudge), ("Face to starboard", -nudge)):
                turned = replace(last, turn_end=(last.turn_end + turn + 180) % 360 - 180)
                yield self._step(label, "At the end", Draft([*before, turned], thrust))

    def _step(self, label: str, group: str, draft: Draft) -> Step:
        fault = self.fault(self._flown_out(draft))
        return Step(label=label, group=group, draft=msgspec.to_builtins(draft), fault=fault)


class SpoilQuestion(Question[ask.SpoilTurn]):
    """Its answer is the turn in degrees, to port if positive."""

    kind, rule = "spoil_turn", "E11"

    @property
    def ship(self) -> str:
        return self.decision.ship.id

    def prompt(self) -> str:
        return f"{self.names[self.ship]} has fumbled a reverse turn. Which way do you point it?"

    def write(self, answer: Stick) -> Json:
        return answer.turn_end

    def read(self, data: Json) -> Stick:
        return Stick(REVERSE, 0.0, shaped(data, float, "a turn in degrees"))

    def listed(self) -> list[Stick]:
        return [Stick(REVERSE, 0.0, SHARP * steps) for steps in (0, 1, -1, 2, -2, 3, -3, 4)]

    def offer(self, answer: Stick) -> Offer:
        spoil, turn = self.decision, answer.turn_end
        at = Pose(spoil.position.real, spoil.position.imag, (spoil.heading + turn) % 360)
        return Offer(answer=turn, label=_way(turn).capitalize(), at=at)
