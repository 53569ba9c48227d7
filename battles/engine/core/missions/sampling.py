"""Random legal missions, for tests."""

from typing import Any

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import OPPONENT, SIDES
from battles.engine.core.missions import mission as m
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.missions.problems import mission_problems
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.sampling import random_ship


def random_mission(rules: RuleSet, dice: Dice) -> m.Mission:
    """Draw a mission that has some of everything: zones, terrain, waves and ships of its own."""
    assert rules.mission_kit
    while mission_problems(rules, mission := _Draw(rules, rules.mission_kit, dice).mission()):
        pass
    return mission


class _Draw:
    def __init__(self, rules: RuleSet, kit: MissionKit, dice: Dice) -> None:
        self.rules, self.kit, self.dice = rules, kit, dice
        self.table, self.rounds = dice.pick(kit.tables), dice.between(2, 8)

    def mission(self) -> m.Mission:
        dice = self.dice
        zones = [m.Zone(key=f"zone_{n}", **self._circle()) for n in range(dice.between(2, 3))]
        groups = [self._group(f"group_{n}") for n in range(dice.between(0, 2))]
        a, b = (
            m.Force(start=m.Start(**self._start()) if dice.chance(0.4) else None) for _ in SIDES
        )
        return m.Mission(
            game=self.rules.key,
            name=f"Mission {dice.between(100, 999)}",
            table=self.table.key,
            rounds=self.rounds,
            attrition=dice.pick((0, 50)),
            a=a,
            b=b,
            zones=tuple(zones),
            terrain=tuple(
                m.Terrain(kind=dice.pick(self.kit.terrain).key, **self._circle())
                for _ in range(dice.between(0, 5))
            ),
            objectives=tuple(self._objective(zones, groups) for _ in range(dice.between(1, 4))),
            waves=tuple(self._wave() for _ in range(dice.between(0, 2))),
            ships=tuple(groups),
        )

    def _circle(self) -> dict[str, Any]:
        dice, table = self.dice, self.table
        radius = int(self.kit.least_start_radius) + dice.between(0, 3)
        x, y = (dice.between(radius, int(side) - radius) for side in (table.width, table.height))
        return {"x": x, "y": y, "radius": radius}

    def _start(self) -> dict[str, Any]:
        return {**self._circle(), "heading": self.dice.pick(range(0, 360, self.kit.heading_step))}

    def _wave(self) -> m.Wave:
        dice = self.dice
        round_, percent = dice.between(2, self.rounds), dice.between(20, 70)
        return m.Wave(side=dice.pick(SIDES), round=round_, percent=percent, **self._start())

    def _group(self, key: str) -> m.Group:
        dice = self.dice
        return m.Group(
            key=key,
            side=dice.pick(SIDES),
            ship=random_ship(self.rules, dice),
            count=dice.between(1, 2),
            round=dice.pick((1, 1, 2)),
            anchored=dice.chance(0.3),
            **self._start(),
        )

    def _objective(self, zones: list[m.Zone], groups: list[m.Group]) -> m.Objective:
        dice = self.dice
        kind = dice.pick(list(m.OBJECTIVE_KINDS.values()))
        group = dice.pick([None, *groups])
        zone, home, *_ = dice.shuffled(zones)
        drawn: dict[str, Any] = {
            "zone": zone.key,
            "home": home.key,
            "edge": dice.pick(m.EDGES).key,
            "ship": group.key if group else m.FLAGSHIP,
            "round": dice.between(1, self.rounds),
        }
        wanted = [*kind.needs, *(key for key in kind.takes if dice.chance(0.3))]
        side: str = dice.pick((*SIDES, m.BOTH))
        if group and "ship" in wanted:
            side = OPPONENT[group.side] if kind.key == m.DESTROY else group.side
        return m.Objective(
            side=side,
            kind=kind.key,
            points=dice.between(1, 30),
            decisive=dice.chance(0.15),
            **{key: value for key, value in drawn.items() if key in wanted},
        )
