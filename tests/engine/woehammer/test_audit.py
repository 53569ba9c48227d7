"""The source rules, derived afresh from the events of random battles as an outsider would."""

from collections import Counter, defaultdict
from math import dist

import pytest
from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import DOCTRINE_FIELDS, Doctrine
from battles.engine.core.play import fight, prepare
from battles.engine.core.sampling import random_fleet, random_values
from tests.engine.woehammer import RULES

TABLE = [None, "weapons", "weapons", "shields", "propulsion", "transported", "navigation"]
LEVELS = ["confident", "steady", "nervous", "wavering", "broken"]


class Audit:
    def __init__(self, seen):
        self.seen = seen
        self.damage = defaultdict(Counter)
        self.morale, self.troops = {}, {}
        self.orders, self.taken, self.order = {}, Counter(), None
        self.owed = []
        """The events that the last hit calls for, as (type, ship)."""

    def check(self, event):
        kind = event["type"]
        if self.owed or kind in ("morale", "destroyed"):
            assert self.owed[:1] == [(kind, event.get("ship"))]
            self.owed.pop(0)
        self.seen[event.get("exception", kind)] += 1
        getattr(self, f"on_{kind}", lambda _: None)(event)

    def on_deploy(self, event):
        for ship, start in event["ships"].items():
            self.morale[ship], self.troops[ship] = start["morale"], start["troops"]

    def on_pool(self, event):
        self.orders[event["side"]] = event["orders"]

    def on_bids(self, event):
        for side, bid in event["bids"].items():
            self.orders[side] -= bid

    def on_order(self, event):
        ship = event["ship"]
        self.orders[ship[0]] -= 1
        self.taken[ship, event["round"]] += 1
        assert self.orders[ship[0]] >= 0
        assert self.taken[ship, event["round"]] <= 2
        assert event["passed"] == (sum(event["dice"]) >= event["needs"])
        self.order = (ship, event["order"]) if event["passed"] else None

    def on_attack(self, event):
        own, enemy = self.damage[event["ship"]], self.damage[event["target"]]
        assert self.order == (event["ship"], "fire")
        assert own["weapons"] < 2
        assert event["modifiers"]["weapons"] == -bool(own["weapons"])
        assert event["modifiers"]["shields"] == bool(enemy["shields"])
        total = sum(event["modifiers"].values())
        hits = [die for die in event["dice"] if die == 6 or (die > 1 and die + total >= 4)]
        assert event["hits"] == len(hits)

    def on_system_hit(self, event):
        ship, system, damage = event["ship"], event["system"], self.damage[event["ship"]]
        if "exception" in event:
            assert (event["hit_die"], event["table_die"]) == (5, None)
        elif event["hit_die"] == 6:
            assert event["table_die"] is None
        else:
            assert system == TABLE[event["table_die"]]
        carrying = self.troops[ship] and self.morale[ship] != "broken"
        if system == "transported" and damage[system] < 2 and carrying:
            self.owed.append(("morale", ship))
        damage[system] = min(2, damage[system] + 1)
        assert event["damage"] == damage[system]
        if list(damage.values()).count(2) >= 2:
            self.owed.append(("destroyed", ship))

    def on_morale(self, event):
        assert LEVELS.index(event["morale"]) == LEVELS.index(self.morale[event["ship"]]) + 1
        self.morale[event["ship"]] = event["morale"]

    def on_repair(self, event):
        assert "exception" in event or self.order == (event["ship"], "repair")
        self.damage[event["ship"]][event["system"]] -= 1
        assert event["damage"] == self.damage[event["ship"]][event["system"]] >= 0

    def on_move(self, event):
        damage, start, end = self.damage[event["ship"]], event["from"], event["to"]
        assert self.order == (event["ship"], "move")
        assert 0 <= event["distance"] <= event["speed"] / (2 if damage["propulsion"] else 1)
        assert not (damage["navigation"] and event["turn"])
        assert (start["heading"] + event["turn"]) % 360 == end["heading"]
        flown = dist((start["x"], start["y"]), (end["x"], end["y"]))
        assert flown == pytest.approx(event["distance"], abs=0.01)

    def on_landing(self, event):
        assert event["morale"] == self.morale[event["ship"]] != "broken"
        self.troops[event["ship"]] -= event["companies"]
        assert event["troops"] == self.troops[event["ship"]] >= 0


def test_random_battles_obey_the_source_rules():
    dice, seen = Dice(3), Counter()
    for seed in range(200):
        a, b = (
            replace(
                random_fleet(RULES, dice, dice.between(1, 5)),
                doctrine=Doctrine(**random_values(DOCTRINE_FIELDS, dice)),
            )
            for _ in "ab"
        )
        setup = prepare(RULES, a, b, RULES.scenarios[seed % 2].key)
        audit = Audit(seen)
        for event in fight(setup, seed, ("standard", dice.pick(("standard", "random")))).events:
            audit.check(event)
    met = {"system_hit", "repair", "move", "destroyed", "morale", "landing", "escaped"}
    assert set(seen) >= met | {"Surgical", "Living Hulls"}
