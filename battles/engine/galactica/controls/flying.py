"""The questions that are answered on the map: where to start, the course, and each target."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Annotated

from msgspec import Meta

from battles.engine.core.matches.prompts import (
    Json,
    Offer,
    Preview,
    Reach,
    Sector,
    Step,
    Target,
    counted,
    exactly,
    odds_in_words,
)
from battles.engine.core.matches.questions import Pick, Question, shaped
from battles.engine.core.own_traits.vocabulary import listed
from battles.engine.core.story import Pose
from battles.engine.galactica.commander.steering import repertoire
from battles.engine.galactica.controls.prospects import dangers, prospects
from battles.engine.galactica.controls.reach import (
    destinations,
    flown_out,
    moved,
    on_board,
    spots,
    threats_to,
)
from battles.engine.galactica.courses import MOVES, Course, trace
from battles.engine.galactica.craft import Arm, Craft
from battles.engine.galactica.decisions import HOLD_FIRE, PickRow, PickTarget, PlotCourse
from battles.engine.galactica.gunnery import targets
from battles.engine.galactica.hexes import (
    FORE_SIDE,
    FRONT,
    RANGE,
    hex_at,
)
from battles.engine.galactica.odds import shot_odds
from battles.engine.galactica.table import Table, berth

Letters = Annotated[str, Meta(max_length=99, pattern=r"^[FLRU<>]*\Z")]
STEPS = {
    "L": "Turn to port",
    "F": "Ahead",
    "R": "Turn to starboard",
    "<": "Slip to port",
    ">": "Slip to starboard",
    "U": "Half loop",
}
ARC_WIDTHS = {FRONT: 60, FORE_SIDE: 180}


def _distance(pose: Pose, point: complex) -> float:
    return round(abs(complex(pose.x, pose.y) - point), 6)


def _arcs(craft: Craft) -> tuple[Sector, ...]:
    loaded = (arm for arm in craft.arms if arm.reach and arm.shots != 0)
    arcs = (Sector(0, ARC_WIDTHS.get(arm.widest_arc, 360), arm.reach) for arm in loaded)
    return tuple(dict.fromkeys(arcs))


def _chances(table: Table, craft: Craft, arm: Arm, foe: Craft) -> dict[str, Fraction]:
    odds = shot_odds(craft, arm, foe, table.round)
    return {"hit": odds.distributions[0].chances["Hit"], "destroy": odds.kill}


class RowQuestion(Pick[PickRow]):
    kind, rule, control, confirm = "deploy", "GH5", "path", "Deploy here"

    @property
    def ship(self) -> str:
        return self.decision.craft.id

    def prompt(self) -> str:
        return f"In which row does {self.names[self.ship]} start?"

    def _pose(self, row: int) -> Pose:
        return on_board(hex_at(self.decision.column, row), self.decision.facing)

    @property
    def _middle(self) -> int:
        return self.decision.options[len(self.decision.options) // 2]

    def listed(self) -> tuple[int, ...]:
        return ()

    def spread(self) -> list[int]:
        return sorted(self.decision.options, key=lambda row: abs(row - self._middle))

    def offer(self, answer: int) -> Offer:
        return Offer(answer=answer, label=f"Row {answer}", draft=answer)

    def first_draft(self) -> int:
        craft, rows = self.decision.craft, self.decision.options
        row = self._middle + berth(self.decision.table.flying[craft.side].index(craft))
        return row if row in rows else self._middle

    def aim(self, draft: Json, point: complex) -> int:
        return min(self.decision.options, key=lambda row: _distance(self._pose(row), point))

    def preview(self, draft: Json) -> Preview:
        row, rows = self.read(draft), self.decision.options
        first, last = self._pose(rows[0]), self._pose(rows[-1])
        left = self.decision.column
        beyond = (
            "That is outside the zone." if self.decision.table.goals else "That is off the map."
        )
        return Preview(
            draft=row,
            answer=row,
            ship=self.ship,
            path=(self._pose(row),),
            reach=Reach(box=(left, first.y - 0.5, left + 1.5, last.y + 0.5)),
            steps=tuple(
                Step(label=label, draft=to, fault="" if to in rows else beyond)
                for label, to in (("Up", row + 1), ("Down", row - 1))
            ),
        )


class CourseQuestion(Question[PlotCourse]):
    kind, rule, control, confirm = "course", "GH5", "path", "Fly it"

    @property
    def ship(self) -> str:
        return self.decision.craft.id

    def prompt(self) -> str:
        return f"What course does {self.names[self.ship]} fly?"

    def notes(self) -> Iterator[str]:
        helm = self.decision.helm
        yield f"Speed {helm.speed}. It can turn after every {counted(helm.turn, 'hex', 'hexes')}."

    def read(self, data: Json) -> str:
        return shaped(data, Letters, "a course, in the letters F, L, R, <, > and U")

    def spread(self) -> list[str]:
        return [c.steps for c in repertoire(self.decision.helm, self.decision.craft.facing)]

    def offer(self, answer: str) -> Offer:
        legs = (
            f"{len(list(run))} ahead" if step == "F" else ", ".join(STEPS[s].lower() for s in run)
            for step, run in groupby(answer)
        )
        label = ", ".join(legs).capitalize() or "Hold still"
        craft = self.decision.craft
        detail = " ".join(dangers(craft, trace(answer, craft.facing)))
        return Offer(answer=answer, label=label, detail=detail, at=self._end(answer), draft=answer)

    def _end(self, steps: str) -> Pose:
        craft = self.decision.craft
        course = trace(steps, craft.facing)
        return on_board(craft.hex + course.offset, course.facing)

    def first_draft(self) -> str:
        return ""

    def aim(self, draft: Json, point: complex) -> str:
        courses = destinations(self.decision.helm)
        return min(courses, key=lambda steps: _distance(self._end(steps), point))

    def preview(self, draft: Json) -> Preview:
        craft, start = self.decision.craft, self.read(draft)
        steps = flown_out(start, self.decision.helm)
        if fault := self.fault(steps):
            return Preview(draft=draft, answer=steps, fault=fault)
        course = trace(steps, craft.facing)
        beyond = course.exit(craft.hex, craft.space.hexes)
        return Preview(
            draft=draft,
            answer=steps,
            notes=tuple(self._outlook(steps)),
            ship=craft.id,
            path=tuple(self._end(steps[:legs]) for legs in range(len(steps) + 1)),
            laid=len(start),
            arcs=_arcs(craft) if craft.orders.fires else (),
            spots=spots(craft, self.decision.helm),
            threats=tuple(threats_to(moved(craft, course), self.decision.table)),
            targets=self._targets(course) if beyond is None and craft.orders.fires else (),
            steps=tuple(self._next_steps(start)),
        )

    def _outlook(self, steps: str) -> Iterator[str]:
        craft = self.decision.craft
        yield f"{self.offer(steps).label}."
        yield from prospects(self.decision.table, craft, trace(steps, craft.facing))

    def _targets(self, course: Course) -> tuple[Target, ...]:
        table, ghost = self.decision.table, moved(self.decision.craft, course)
        shots: dict[str, list[Fraction]] = {}
        for arm in (arm for arm in ghost.arms if arm.shots != 0):
            for foe in targets(ghost, arm, table.foes[ghost.side]):
                shots.setdefault(foe.id, []).append(_chances(table, ghost, arm, foe)["hit"])
        return tuple(Target(foe, odds_in_words(hit=max(each))) for foe, each in shots.items())

    def _next_steps(self, start: str) -> Iterator[Step]:
        """A turn that is not yet allowed is offered at the first hex where it is."""
        helm = self.decision.helm
        letters = "LFR" + ("<>" if helm.slips else "") + ("U" if helm.loop else "")
        for letter in letters:
            waits = range(1 if letter in MOVES else helm.speed + 1)
            drafts = [start + "F" * wait + letter for wait in waits]
            legal = next((d for d in drafts if not self.fault(flown_out(d, helm))), None)
            if legal is None:
                fault = self.fault(flown_out(drafts[0], helm))
                yield Step(label=STEPS[letter], draft=start, fault=fault)
            else:
                yield Step(label=STEPS[letter], draft=legal, at=self._end(legal))


class TargetQuestion(Pick[PickTarget]):
    kind, rule = "target", "GH7"

    @property
    def ship(self) -> str:
        return self.decision.craft.id

    def prompt(self) -> str:
        return f"What does {self.names[self.ship]} attack with the {self.decision.arm.name}?"

    def notes(self) -> Iterator[str]:
        if (shots := self.decision.arm.shots) is not None:
            yield f"{counted(shots, 'shot')} left."
        foes = self.decision.table.foes[self.decision.side]
        ready = (c for each in foes for c in each.abilities if c.left and c.do == "shield")
        if shields := list(dict.fromkeys(charge.name for charge in ready)):
            yield f"These odds do not count {listed(shields)}."

    def offer(self, answer: str) -> Offer:
        if answer == HOLD_FIRE:
            return Offer(answer=answer, label="Hold fire")
        table, craft = self.decision.table, self.decision.craft
        foe = table.craft[answer]
        odds = _chances(table, craft, self.decision.arm, foe)
        return Offer(
            answer=answer,
            label=f"{self.names[answer]}, at {counted(RANGE[foe.hex - craft.hex], 'hex', 'hexes')}",
            detail=odds_in_words(**odds),
            odds=exactly(**odds),
            ship=answer,
        )
