"""G11 and G12: the two scenarios, and who wins them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from battles.engine.core.decisions import Asking
from battles.engine.core.declarations import Assault, Scenario
from battles.engine.core.deployment import DEPLOYMENT
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fields import Field, Option
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.ruleset import Setup
from battles.engine.galactica.craft import Craft
from battles.engine.galactica.deployment import Deployment
from battles.engine.galactica.game import Game
from battles.engine.galactica.house import HouseRules
from battles.engine.galactica.space import OPEN_SPACE
from battles.engine.galactica.table import POINTS_PER_VP, Table

ROUND_LIMIT = 20


class Verdict(NamedTuple):
    winner: Side | None
    rule: str
    reason: str


def on_vp(table: Table, rule: str, why: str) -> Verdict:
    """GH11: decide the battle on victory points."""
    vp = table.vp()
    high, low = sorted(vp.values(), reverse=True)
    winner = None if high == low else max(SIDES, key=vp.__getitem__)
    return Verdict(winner, rule, f"{why}, with the score at {high:g} VP to {low:g}.")


@dataclass(frozen=True, kw_only=True)
class SourceScenario(Scenario, ABC):
    @abstractmethod
    def verdict(self, table: Table) -> Verdict | None:
        """The result, once the battle is over."""

    def runner(self, options: Mapping[str, Any]) -> str | None:
        """The id of the craft that must get away."""
        return None

    def problems(self, setup: Setup) -> Iterator[str]:
        runner = self.runner(setup.options)
        if runner and all(entrant.id != runner for entrant in setup.entrants):
            yield f"options.runner: side {runner[0]} has no ship number {runner[1:]}."


class Dogfight(SourceScenario):
    def verdict(self, table: Table) -> Verdict | None:
        for side in SIDES:
            if table.flying[side]:
                continue
            if not table.foes[side]:
                return on_vp(table, self.rule, "Neither side has a craft left")
            if "escaped" not in table.fates(side):
                return Verdict(OPPONENT[side], self.rule, "Every enemy craft is destroyed.")
            return on_vp(table, self.rule, "One side has left the map")
        return None


class ShuttleRun(SourceScenario):
    def runner(self, options: Mapping[str, Any]) -> str:
        return f"{options['defender']}{options['runner']}"

    def verdict(self, table: Table) -> Verdict | None:
        runner = table.runner
        if runner is None or not runner.fate:
            return None
        if runner.fate == "escaped":
            return Verdict(runner.side, self.rule, "The ship that had to escape is away.")
        return Verdict(OPPONENT[runner.side], self.rule, "The ship that had to escape is lost.")


_HEAD_STARTS = tuple(
    Field(
        key=f"vp_{side}",
        label=f"Starting VP, side {side}",
        kind="number",
        default=0,
        high=3,
        help="A handicap for uneven fleets, agreed by both players.",
    )
    for side in SIDES
)

SCENARIOS = {
    scenario.key: scenario
    for scenario in (
        Dogfight(
            key="dogfight",
            name="Dogfight in Space",
            rule="G11",
            text="The sides start on opposite edges, and fight until one has nothing left on the "
            "map. A side that is wiped out loses; otherwise victory points decide.",
            options=(*_HEAD_STARTS, DEPLOYMENT),
        ),
        ShuttleRun(
            key="shuttle",
            name="My little Shuttle",
            rule="G12",
            text="One of the defender’s ships is caught at rest in the middle of the map, and must "
            "get off it by any edge. The attacker must destroy it first.",
            mirrored=False,
            assault=Assault(
                text="The defender’s first ship is the one that must get away.",
                options={"defender": "b"},
            ),
            options=(
                Field(
                    key="defender",
                    label="Defender",
                    kind="choice",
                    default="a",
                    options=(Option("a", "Side a"), Option("b", "Side b")),
                ),
                Field(
                    key="runner",
                    label="Ship that must escape",
                    kind="number",
                    default=1,
                    low=1,
                    high=50,
                    help="Its number in the defender’s fleet.",
                ),
                *_HEAD_STARTS,
                DEPLOYMENT,
            ),
        ),
    )
}


class ScenarioGame(Game):
    def __init__(self, setup: Setup, house: HouseRules, dice: Dice, log: Log) -> None:
        super().__init__(setup, house, dice, log, OPEN_SPACE)
        self.scenario = SCENARIOS[setup.scenario.key]
        self.out_of_time = False
        if runner := self.scenario.runner(setup.options):
            self.table.runner = self.table.craft[runner]
            self.table.runner.laden = house.chase
        for side in SIDES:
            self.table.score[side] = int(str(setup.options[f"vp_{side}"])) * POINTS_PER_VP

    def deploy(self) -> Asking[None]:
        deployment = Deployment(self.table, self.rule, self.dice, self.log)
        deployment.brief()
        if self.players_deploy:
            yield from deployment.by_players(self.roll_initiative())
        else:
            deployment.standard()
        if not self.table.runner:
            for side in SIDES:
                deployment.run_in(side)

    def leave(self, craft: Craft, beyond: int) -> None:
        if self.table.may_leave(craft, beyond):
            self.combat.escape(craft, self.rule)
        else:
            self.combat.destroy(craft, self.rule, cause="mines")

    def end_round(self) -> None:
        self.out_of_time = self.table.round >= ROUND_LIMIT

    @property
    def over(self) -> bool:
        return self.out_of_time or self.scenario.verdict(self.table) is not None

    def finish(self) -> None:
        verdict = self.scenario.verdict(self.table) or on_vp(self.table, "GH11", "Time has run out")
        self.log.end(*verdict, vp=self.table.vp())
