"""A test bench: craft placed by hand, scripted dice, and scripted answers."""

from msgspec.structs import replace

from battles.engine.core.dice import ScriptedDice
from battles.engine.core.events import Log
from battles.engine.core.fields import defaults
from battles.engine.core.fleet import Design, Doctrine, Faction, Fleet, Pilot, Ship, Weapon
from battles.engine.core.play import prepare
from battles.engine.galactica import VERSIONS
from battles.engine.galactica.actions import Plan, orders_for
from battles.engine.galactica.decisions import PlanActions
from battles.engine.galactica.gunnery import evasion
from battles.engine.galactica.hexes import EAST, hex_at
from battles.engine.galactica.missions.game import MissionGame
from battles.engine.galactica.scenarios import ScenarioGame
from tests.engine.galactica import RULES

VERSION_2 = VERSIONS[0]
STEADY = [6] * 5
"""A piloting roll on which an average pilot flies anything."""
HIT = [6, 1, 1, 1, 1]
"""A gunnery roll on which average crew hit anything."""


def weapon(**stats):
    return Weapon(name="Test weapon", stats={**defaults(RULES.weapon_fields), **stats})


def pilot(skill="average", *talents, **stats):
    stats = {**defaults(RULES.crew_fields), **stats}
    return Pilot(name="Tester", skill=skill, stats=stats, traits=talents)


def ship(*weapons, flown_by=None, gunner=None, traits=(), **stats):
    """By default: top speed 8, turbo 17, agility 2, body 4, shields 2 and one gun of power 2."""
    plain = {"turbo": 17, "body": 4, "shields": 2}
    stats = {**defaults(RULES.ship_fields), **plain, "gunner_seat": bool(gunner), **stats}
    design = Design(name="Test craft", stats=stats, traits=traits, weapons=weapons or (weapon(),))
    crew = {"pilot": flown_by or pilot(), **({"gunner": gunner} if gunner else {})}
    return Ship(design=design, crew=crew)


def unarmed(armed):
    return replace(armed, design=replace(armed.design, weapons=()))


def fleet(*ships, traits=(), **doctrine):
    return Fleet(
        game="galactica",
        name="Test fleet",
        faction=Faction(name="Testers", traits=traits),
        doctrine=Doctrine(**doctrine),
        ships=ships or (ship(),),
    )


def _as_fleet(side):
    return side if isinstance(side, Fleet) else fleet(side or ship())


def finish(asking, *answers):
    """Run a stretch of play with these answers, each checked, and give its result."""
    answers = list(answers)
    try:
        decision = next(asking)
        while True:
            decision.check(answers[0])
            decision = asking.send(answers.pop(0))
    except StopIteration as done:
        result = done.value
    assert answers == []
    return result


class Bench:
    """Side a's craft start in column 10 and b's in column 12, all flying east at speed 4."""

    def __init__(self, a=None, b=None, scenario="dogfight", rules=RULES, mission=None, **options):
        self.setup = prepare(rules, _as_fleet(a), _as_fleet(b), scenario, options, mission=mission)
        self.dice, self.log = ScriptedDice(), Log()
        game = MissionGame if mission else ScenarioGame
        self.game = game(self.setup, rules.house, self.dice, self.log)
        self.table = self.game.table
        if mission:
            self.deploy()
        else:
            self.table.round = 1
        for craft in self.table.flying["a"] + self.table.flying["b"]:
            place(craft, 10 if craft.side == "a" else 12, 16, speed=4)
        self.a, self.b = self.table.craft["a1"], self.table.craft["b1"]

    def events(self, kind):
        return [event for event in self.log.events if event["type"] == kind]

    def last(self, kind):
        return self.events(kind)[-1]

    def _scripted(self, asking, dice, answers):
        self.dice.faces = list(dice)
        result = finish(asking, *answers)
        assert self.dice.faces == []
        return result

    def plan(self, *actions, computer="", dice=None, answers=()):
        """Check and carry out a plan for a1, and give its event."""
        plan = Plan(actions, computer)
        PlanActions("a", self.table, self.a).check(plan)
        dice = dice if dice is not None else STEADY if self.a.burden(plan) else []
        self._scripted(self.game.carry_out(self.a, plan), dice, answers)
        return self.last("plan")

    def deploy(self, *answers, dice=()):
        self._scripted(self.game.deploy(), dice, answers)

    def move(self, *answers, dice=()):
        self._scripted(self.game.move(self.a), dice, answers)

    def round(self, *answers, dice=()):
        """Play a round, and give the outcome if that ends the battle."""
        self._scripted(self.game.round(), dice, answers)
        if not self.game.over:
            return None
        self.game.finish()
        return self.log.outcome

    def attack(self, dice, arm=0, by=None):
        """a1, unless `by` says otherwise, attacks the other. Gives the attack's event."""
        craft = by or self.a
        self.dice.faces = list(dice)
        self.game.combat.attack(craft, craft.arms[arm], self.b if craft is self.a else self.a)
        assert self.dice.faces == []
        return self.last("attack")

    def number(self, arm=0):
        """What a1 needs to hit b1, found by missing it."""
        return self.attack([1] * self.a.arms[arm].hand.gunnery.dice, arm)["number"]

    def hurt(self, *dice):
        """b1 hits a1, and rolls these dice for damage. Gives the damage event."""
        dodge = [1] * evasion(self.b, self.b.arms[0], self.a, 1)
        self.attack([*HIT, *dodge, *dice], by=self.b)
        return self.last("damage")


def place(craft, column, row, facing=EAST, speed=None):
    craft.hex, craft.facing = hex_at(column, row), facing
    craft.speed = craft.speed if speed is None else speed


def order(craft, *actions):
    craft.orders = orders_for(actions)
