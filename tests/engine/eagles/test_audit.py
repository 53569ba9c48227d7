"""The source rules, worked out afresh from the events of random battles."""

from collections import Counter
from math import cos, radians, sin

import pytest

from tests.engine.eagles import RULES
from tests.engine.test_conformance import random_reports

LIMITS = {"normal": (0, 22.5), "tight": (45, 45), "slip": (45, 45), "reverse": (0, 180)}


class Audit:
    def __init__(self, report):
        self.seen = Counter()
        self.harm = Counter()
        self.quality, self.replying = {}, None
        for event in report.events:
            if check := getattr(self, event["type"], None):
                check(event)
                self.seen.update([event["type"], event.get("exception"), event.get("penalty")])

    def setup(self, event):
        self.poses = {
            ship: {key: at[key] for key in ("x", "y", "heading")}
            for ship, at in event["ships"].items()
        }

    def arrival(self, event):
        self.poses[event["ship"]] = {key: event[key] for key in ("x", "y", "heading")}

    def ability(self, event):
        ship = event["ship"]
        self.harm[ship] -= event["do"] == "repair"
        self.poses[ship] = event.get("to", self.poses[ship])
        if event["do"] == "shoot_back":
            self.replying = ship

    def initiative(self, event):
        self.holder = event["side"]

    def activation(self, event):
        dice, ship = event["dice"], event["ship"]
        passed = sum(die >= event["quality"] for die in dice)
        assert 1 <= len(dice) <= 3
        assert event["actions"] == passed + (event.get("exception") == "Second Wind")
        assert (event["penalty"] is not None) == (len(dice) - passed >= 2)
        assert event["initiative"] == self.holder
        assert event["penalty"] != "initiative" or self.holder == ship[0]
        self.active, self.actions, self.quality[ship] = ship, event["actions"], event["quality"]

    def spend(self, ship, actions):
        self.actions -= actions
        assert (ship, self.actions >= 0) == (self.active, True)

    def move(self, event):
        ship, sticks = event["ship"], event["sticks"]
        special = sum(stick["kind"] != "normal" for stick in sticks)
        assert len(sticks) + special == event["speed"] + event["thrust"]
        assert event["cost"] == abs(event["thrust"]) + special - ("exception" in event) >= 0
        self.spend(ship, event["cost"])
        assert event["from"] == self.poses[ship]
        x, y, heading = event["from"].values()
        for stick in sticks:
            start, end = LIMITS[stick["kind"]]
            assert abs(stick["turn_start"]) <= start
            assert abs(stick["turn_end"]) <= end
            if stick["kind"] == "reverse":
                assert stick["passed"] == (stick["die"] - 1 >= self.quality[ship])
            heading += stick["turn_start"]
            x, y = x + 3 * cos(radians(heading)), y + 3 * sin(radians(heading))
            heading += stick["turn_end"]
            self.seen[stick["kind"]] += 1
        assert event["to"] == pytest.approx({"x": x, "y": y, "heading": heading % 360}, abs=1e-4)
        self.poses[ship] = event["to"]

    def attack(self, event):
        for roll in (event["attack"], event["defence"]):
            assert roll["total"] == roll["die"] + roll["combat"] + sum(roll["modifiers"].values())
        margin = event["attack"]["total"] - event["defence"]["total"]
        assert (margin > 0) == (event["result"] in ("hit", "heavy"))
        if event["ship"] == self.replying:
            self.replying = None
        elif event["snap"]:
            assert event["target"] == self.active
        else:
            self.spend(event["ship"], 1 + event["aimed"])

    def damage(self, event):
        self.harm[event["ship"]] += event["amount"]
        total, durability = event["total"], event["durability"]
        assert total == self.harm[event["ship"]]
        state = (
            "sound" if total < durability else "critical" if total == durability else "destroyed"
        )
        assert event["state"] == state

    def lock(self, event):
        self.spend(event["ship"], 1)

    survey = lock


def test_random_battles_keep_the_source_rules():
    seen = Counter()
    for report in random_reports(RULES, 150):
        seen += Audit(report).seen
    expected = {*LIMITS, "attack", "lock", "survey", "damage", "card", "Second Wind", "Afterburner"}
    assert expected <= set(seen)
