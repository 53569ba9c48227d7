"""A table laid out by hand, on which tests give single orders with scripted dice."""

from battles.engine.core.dice import ScriptedDice
from battles.engine.core.events import Log
from battles.engine.core.fleet import Design, Doctrine, Faction, Fleet, Pilot, Ship, Weapon
from battles.engine.core.ruleset import Entrant
from battles.engine.woehammer import battle, orders
from battles.engine.woehammer.decisions import Fire, GiveOrder, Move, Repair
from battles.engine.woehammer.ships import Warship
from battles.engine.woehammer.space import USUAL_TABLE, Space
from battles.engine.woehammer.table import Table
from tests.engine.woehammer import RULES

PASS = [6, 6]
"""An order test that no captain fails."""
FLEET_ACTION, LANDING = RULES.scenarios[:2]


def gun(firepower=1, reach=12, arcs=("fore",), traits=()):
    stats = {"firepower": firepower, "range": reach, "arcs": arcs}
    return Weapon(name="Lance", stats=stats, traits=traits)


def _among(keys, kind):
    return tuple(key for key in keys if RULES.traits[key] in kind)


def entrant(name, *traits, guns=None, rank="regular", points=100, **stats):
    """A ship with one die and no armour, to keep scripts short. Traits go where they belong.

    Side b is the usual target, so its ships are too slow to roll for evasion.
    """
    speed = 8 if name[0] == "a" else 4
    design = Design(
        name="Test",
        stats={"hull": "cruiser", "armour": 0, "speed": speed, "berths": 0, **stats},
        traits=(*_among(traits, RULES.ship_traits), *(t for t in traits if not isinstance(t, str))),
        weapons=(gun(traits=_among(traits, RULES.weapon_traits)),) if guns is None else guns,
    )
    captain = Pilot(name="Stroud", skill=rank, traits=_among(traits, RULES.talents))
    faction = Faction(name="Testers", traits=_among(traits, RULES.faction_traits))
    return Entrant(name, name[0], Ship(design=design, crew={"pilot": captain}), faction, points)


def fleet(*entrants, **doctrine):
    return Fleet(
        game="woehammer",
        name="Test fleet",
        faction=entrants[0].faction,
        doctrine=Doctrine(**doctrine),
        ships=tuple(each.ship for each in entrants),
    )


class Stage:
    """Side a faces side b across `apart` inches, with later ships an inch further north."""

    def __init__(self, *entrants, apart=10, zones=(), terrain=(), rules=RULES):
        given = {each.id: each for each in entrants}
        given = {"a1": entrant("a1"), "b1": entrant("b1"), **given}
        ships = [Warship(each, rules, Space(USUAL_TABLE, terrain)) for each in given.values()]
        self.table = Table(rules.house, ships, dict.fromkeys("ab", Doctrine()), 8, zones)
        self.log = Log()
        self.asked = []
        for ship in self.table.ships.values():
            x, heading = (10, 0) if ship.side == "a" else (10 + apart, 180)
            self.table.place(ship, x, 23 + int(ship.id[1:]), heading)
        self.next_round()

    def __getitem__(self, name):
        return self.table.ships[name]

    def next_round(self):
        self.log.round = self.table.round = self.table.round + 1
        self.table.orders = {"a": 9, "b": 9}
        for ship in self.table.ships.values():
            ship.orders_left, ship.has_fired = 2, False

    def damage(self, name, **hits):
        for system, count in hits.items():
            self[name].mark(system, count)
        return self

    def drive(self, rule, faces, answers=()):
        """Play a rule to its end, using exactly these dice and these answers."""
        dice, answers = ScriptedDice(faces), list(answers)
        play, answer = rule(dice), None
        try:
            while True:
                self.asked.append(decision := play.send(answer))
                decision.check(answer := answers.pop(0))
        except StopIteration as stop:
            result = stop.value
        assert (dice.faces, answers) == ([], [])
        return result

    def give(self, order, faces, answers=()):
        GiveOrder(order.ship[0], self.table).check(order)
        return self.drive(
            lambda dice: orders.give(self.table, order, dice, self.log), faces, answers
        )

    def fire(self, *faces, answers=(), ship="a1"):
        self.give(Fire(ship), [*PASS, *faces], answers)
        return self.events("attack")[-1]

    def move(self, turn, distance, ship="a1"):
        self.give(Move(ship, turn, distance), PASS)
        return self.events("move")[-1]

    def repair(self, system, *dice, ship="a1"):
        self.give(Repair(ship, system), [*PASS, *dice])
        return self.log.events[-1]

    def play_round(self, faces, answers, scenario=FLEET_ACTION):
        self.drive(
            lambda dice: battle.play_round(self.table, scenario, dice, self.log), faces, answers
        )

    def events(self, kind):
        return [event for event in self.log.events if event["type"] == kind]
