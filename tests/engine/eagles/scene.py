"""Small staged scenes, played by the real rules with scripted dice and answers."""

from battles.engine.core.dice import ScriptedDice
from battles.engine.core.events import Log
from battles.engine.core.fleet import Design, Doctrine, Faction, Fleet, Pilot, Ship, Weapon
from battles.engine.core.play import prepare
from battles.engine.core.ruleset import Entrant
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.activation import activate
from battles.engine.eagles.cards import CARDS
from battles.engine.eagles.conditions import Shot
from battles.engine.eagles.fighter import Fighter
from battles.engine.eagles.game import Game
from battles.engine.eagles.sticks import Flight, Stick
from battles.engine.eagles.tabletop import Tabletop
from tests.engine.eagles import RULES

CARD = {card.name: card for card in CARDS}
AHEAD = Stick()
TIGHT_LEFT = Stick("tight", 45, 45)
ABOUT_FACE = Stick("reverse", 0, 180)
ALL_ROUND = ("fore", "aft", "port", "starboard")


def gun(*traits, arcs=("fore",), reach=12, power=2):
    return Weapon(name="Gun", stats={"arcs": arcs, "range": reach, "power": power}, traits=traits)


def ship(*traits, speed=3, durability=3, combat=2, skill="experienced", guns=None, talents=()):
    design = Design(
        name="Test",
        stats={"speed": speed, "durability": durability, "combat": combat},
        traits=traits,
        weapons=(gun(),) if guns is None else tuple(guns),
    )
    return Ship(design=design, crew={"pilot": Pilot(name="Pilot", skill=skill, traits=talents)})


def bearing(key, guns=None, **stats):
    """A ship and a faction, one of which has this trait, whatever its kind."""
    trait = RULES.traits[key]
    if trait in RULES.faction_traits:
        return ship(guns=guns, **stats), Faction(name="Test", traits=(key,))
    if trait in RULES.talents:
        return ship(talents=(key,), guns=guns, **stats), Faction()
    if trait in RULES.weapon_traits:
        return ship(guns=[gun(key)], **stats), Faction()
    return ship(key, guns=guns, **stats), Faction()


def fleet(*ships, traits=(), **doctrine):
    faction = Faction(name="Test", traits=traits)
    return Fleet(
        game="eagles", name="Test", faction=faction, ships=ships, doctrine=Doctrine(**doctrine)
    )


def battle(a, b, scenario=None, rules=RULES, **options):
    return prepare(rules, a, b, scenario, options)


def entrant(name, entry, points=50):
    craft, faction = entry if isinstance(entry, tuple) else (entry, Faction())
    return Entrant(name, name[0], craft, faction, points)


class Scene:
    """a1 is at (6, 18), facing +x. Unless they are moved, all others are far away."""

    def __init__(self, dice=(), initiative="a", rules=RULES, **ships):
        ships = {"a1": ship(), "b1": ship(), **ships}
        fighters = [Fighter(entrant(name, entry), rules) for name, entry in ships.items()]
        for fighter in fighters:
            fighter.place(35 + 35j, 0)
            setattr(self, fighter.id, fighter)
        self.a1.place(6 + 18j, 0)
        self.table = Tabletop(fighters, rules.house)
        self.table.initiative, self.table.round = initiative, 1
        self.dice = ScriptedDice(dice)
        self.game = Game(self.table, self.dice, Log())
        self.asked = []

    def deal(self, side, *names):
        self.game.hands[side] += [CARD[name] for name in names]

    def play(self, asking, **answers):
        """Answers go by the name of the decision; a function is given the decision."""
        answer = None
        while True:
            try:
                decision = asking.send(answer)
            except StopIteration:
                return
            self.asked.append(decision)
            answer = answers.get(type(decision).__name__, _passive)
            answer = answer(decision) if callable(answer) else answer
            decision.check(answer)

    def activate(self, dice=1, sticks=None, who="a1", **answers):
        if sticks is not None:
            answers["Plot"] = Flight(sticks)
        self.play(activate(self.game, getattr(self, who)), RiskDice=dice, **answers)

    def shoot(self, rolls=(1, 1), distance=8, heading=180, aimed=False, **answers):
        """a1 earns two actions, flies straight up to b1 and fires once. Returns the attack."""
        self.a1.place(6 + 18j, 0)
        self.b1.place(6 + 3 * self.a1.speed + distance + 18j, heading)
        self.dice.faces = [6, 6, *rolls]
        before = len(self.events("attack"))

        def once(act):
            return first_shot(act, aimed) if len(self.events("attack")) == before else None

        self.activate(2, **{"Act": once, **answers})
        return next(iter(self.events("attack")[before:]), None)

    def events(self, kind):
        return [event for event in self.game.log.events if event["type"] == kind]

    def last(self, kind):
        return self.events(kind)[-1]

    def questions(self, kind):
        return [decision for decision in self.asked if isinstance(decision, kind)]


def first(decision):
    return decision.options[0]


def first_shot(act, aimed=False):
    return next((o for o in act.options if isinstance(o, Shot) and o.aimed == aimed), None)


def _passive(decision):
    if isinstance(decision, ask.Plot):
        return Flight([AHEAD] * decision.ship.speed)
    return decision.options[-1]
