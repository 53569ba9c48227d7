"""The scenarios (EH10): what each puts on the table, and how each is won."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from battles.engine.core.declarations import Assault, Scenario
from battles.engine.core.deployment import DEPLOYMENT
from battles.engine.core.fields import Field
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.game import Game
from battles.engine.eagles.geometry import CENTRE
from battles.engine.eagles.tabletop import Marker, Tabletop

ROUNDS = 12

ASTEROIDS = Field(
    key="asteroids",
    label="Asteroids",
    kind="flag",
    default=False,
    help="Scatter six asteroids, which give cover and wreck the careless.",
)


class Verdict(Struct, frozen=True):
    winner: Side | None
    reason: str


def _by_share(when: str, a: tuple[int, int], b: tuple[int, int]) -> Verdict:
    """Each side's score comes with the points of the fleet that it faced."""
    lead = a[0] * b[1] - b[0] * a[1]
    first, second = (a, b) if lead >= 0 else (b, a)
    score = "{} of {} points to {} of {}".format(*first, *second)
    if not lead:
        return Verdict(None, f"{when}, the score is level: {score}.")
    return Verdict("a" if lead > 0 else "b", f"{when}, the score is {score}.")


@dataclass(frozen=True, kw_only=True)
class Dogfight(Scenario):
    """The plain battle, to which the other scenarios add."""

    rule: str = "EH10"
    options: tuple[Field, ...] = (ASTEROIDS, DEPLOYMENT)

    def lay_out(self, table: Tabletop, options: Mapping[str, Any]) -> None:
        """Put the objectives on the table."""

    def after_activation(self, game: Game, ship: Fighter) -> Verdict | None:
        wings = game.table.wings
        if wings["a"] and wings["b"]:
            return None
        if not wings["a"] and not wings["b"]:
            return self.on_points(game.table, "With both fleets gone")
        holder: Side = "a" if wings["a"] else "b"
        return self.cleared(game.table, holder, "No enemy ship is left on the table.")

    def cleared(self, table: Tabletop, holder: Side, how: str) -> Verdict:
        """The battle is over, since only this side is left."""
        return Verdict(holder, how)

    def after_round(self, table: Tabletop) -> Verdict | None:
        return self.on_points(table, f"After {ROUNDS} rounds") if table.round >= ROUNDS else None

    def on_points(self, table: Tabletop, when: str) -> Verdict:
        a, b = (self.score(table, side) for side in SIDES)
        if table.house.scores_by_share:
            return _by_share(when, (a, table.points_of("b")), (b, table.points_of("a")))
        if a == b:
            return Verdict(None, f"{when}, the score is level at {a} points each.")
        reason = f"{when}, the score is {max(a, b)} points to {min(a, b)}."
        return Verdict("a" if a > b else "b", reason)

    def score(self, table: Tabletop, side: Side) -> int:
        return table.losses(OPPONENT[side])


@dataclass(frozen=True, kw_only=True)
class Escort(Dogfight):
    def lay_out(self, table: Tabletop, options: Mapping[str, Any]) -> None:
        wing, number = table.wings["a"], options["charge"]
        table.charge = wing[number - 1] if number else max(wing, key=lambda f: f.durability)
        table.charge.under_escort = True
        table.jump_point = Marker("Jump point", CENTRE + 9, 4)
        table.jump_round = options["jump_round"]

    def after_activation(self, game: Game, ship: Fighter) -> Verdict | None:
        table = game.table
        if table.charge and not table.charge.in_play:
            return Verdict("b", "The ship under escort never reached the jump point.")
        gate = table.jump_point if table.round >= table.jump_round else None
        at_open_gate = gate and gate.covers(ship.position)
        if ship is table.charge and at_open_gate:
            table.remove(ship)
            game.log.escaped(ship.id, self.rule, how="jumped")
            return Verdict("a", "The ship under escort has jumped to safety.")
        return super().after_activation(game, ship)

    def score(self, table: Tabletop, side: Side) -> int:
        held_up = table.charge.points if table.charge and side == "b" else 0
        return super().score(table, side) + held_up


@dataclass(frozen=True, kw_only=True)
class Reconnaissance(Dogfight):
    def lay_out(self, table: Tabletop, options: Mapping[str, Any]) -> None:
        places = {
            "Alpha": -8 + 9j,
            "Bravo": 8 + 9j,
            "Charlie": 0j,
            "Delta": -8 - 9j,
            "Echo": 8 - 9j,
        }
        table.beacons = [Marker(name, CENTRE + place, 3) for name, place in places.items()]
        table.unscanned = {side: list(table.beacons) for side in SIDES}

    def cleared(self, table: Tabletop, holder: Side, how: str) -> Verdict:
        return self.on_points(table, "With one fleet gone and the scans counted")

    def score(self, table: Tabletop, side: Side) -> int:
        scanned = len(table.beacons) - len(table.unscanned[side])
        return super().score(table, side) + scanned * table.beacon_worth


SCENARIOS = (
    Dogfight(
        key="dogfight",
        name="Dogfight",
        text="Clear the table of enemy ships, or be ahead on points after 12 rounds.",
    ),
    Escort(
        key="escort",
        name="Escort",
        text=(
            "One ship of the first fleet is under escort. That fleet wins if the ship ends an "
            "activation at the jump point once it has opened, and loses if the ship is destroyed "
            "or withdraws. If it is still there after 12 rounds, the raiders add its points to "
            "their score."
        ),
        mirrored=False,
        # A fleet that was built to fight has no ship that can last until the usual round.
        assault=Assault(
            text="The attacker has the ship under escort, and the jump point opens in round 3.",
            options={"jump_round": 3},
        ),
        options=(
            ASTEROIDS,
            DEPLOYMENT,
            Field(
                key="charge",
                label="Ship under escort",
                kind="number",
                default=0,
                high=50,
                help="Its place in the first fleet, or 0 for the most durable ship.",
            ),
            Field(
                key="jump_round",
                label="Jump point opens in round",
                kind="number",
                default=4,
                low=1,
                high=ROUNDS,
                help="The later it opens, the harder the escort’s task.",
            ),
        ),
    ),
    Reconnaissance(
        key="reconnaissance",
        name="Reconnaissance",
        text=(
            "Each side can scan each of five beacons, for an action, from within 3″. A scan scores "
            "a twentieth of the points of both fleets together. However the battle ends, the "
            "score decides it, so a fleet that is driven off can still win."
        ),
    ),
)
