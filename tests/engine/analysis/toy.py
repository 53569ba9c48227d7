"""A game so small that the right prices are known.

Fleets trade shots until one is gone, so by Lanchester's square law a ship is worth about the
square root of its guns times its hull. Paint does nothing, and the jinx really helps.
"""

from battles.engine.core.decisions import RandomCommander
from battles.engine.core.declarations import Rank, Scenario, Stock, Trait
from battles.engine.core.fields import Field
from battles.engine.core.fleet import OPPONENT, Design, Faction, Fleet, Pilot, Ship, Weapon
from battles.engine.core.pricing import Tally
from battles.engine.core.ruleset import RuleSet

CONSTANTS = {"scale": 10.0, "guns": 0.5, "hull": 0.5, "skill": 1.1}


def ship(hull=3, power=2, traits=()):
    gun = Weapon(name="Gun", stats={"power": power})
    design = Design(name=f"H{hull}P{power}", stats={"hull": hull}, weapons=(gun,), traits=traits)
    return Ship(design=design, crew={"pilot": Pilot(name="Ash", skill="green")})


def fleet(*ships):
    return Fleet(game="toy", name="Toys", ships=ships)


def number(key, high):
    return Field(key=key, label=key, kind="number", default=1, low=1, high=high, better="higher")


class Toy(RuleSet):
    key = name = "toy"
    version = "1"
    ship_fields = (number("hull", 8),)
    weapon_fields = (number("power", 4),)
    ranks = (Rank(key="green", name="Green", stars=1), Rank(key="ace", name="Ace", stars=2))
    default_rank = "green"
    ship_traits = (
        Trait(key="plated", name="Plated", text="Twice the hull.", price=40),
        Trait(key="paint", name="Paint", text="Nothing.", price=1),
        Trait(key="jinx", name="Jinx", text="Half as many guns again.", price=-5),
    )
    faction_traits = ()
    max_weapons = max_ship_traits = 2
    faction_budget = max_drawbacks = 0
    usual_points = 120
    scenarios = (Scenario(key="duel", name="Duel", text="", rule="T1"),)
    stock = Stock(
        factions=(Faction(),),
        designs=(ship().design, ship(1, 1).design, ship(6, 3).design),
        fleets=(fleet(*[ship()] * 4),),
        matchups=(),
        callsigns=("Ash", "Birch"),
    )

    def __init__(self, **constants):
        self.constants = CONSTANTS | constants

    def play(self, setup, dice, log):
        afloat, hull, guns = {"a": [], "b": []}, {}, {}
        for entrant in setup.entrants:
            design, ace = entrant.ship.design, entrant.ship.pilot.skill == "ace"
            afloat[entrant.side].append(entrant.id)
            hull[entrant.id] = design.stats["hull"] * (2 if "plated" in design.traits else 1)
            power = sum(weapon.stats["power"] for weapon in design.weapons)
            guns[entrant.id] = power * (1.5 if "jinx" in design.traits else 1) * (1.4 if ace else 1)
        while all(afloat.values()) and log.round < 60:
            log.round += 1
            shooters = afloat["a"] + afloat["b"]
            aim = dice.fraction() * sum(guns[each] for each in shooters)
            shooter = next((s for s in shooters if (aim := aim - guns[s]) < 0), shooters[0])
            targets = afloat[OPPONENT[shooter[0]]]
            hull[targets[0]] -= dice.between(0, 2)
            if hull[targets[0]] <= 0:
                log.destroyed(targets.pop(0), "T1", by=shooter)
        log.end(None if all(afloat.values()) else "a" if afloat["a"] else "b", "T1", "Over.")
        yield from ()

    def tally(self, ship, faction, tariff):
        tally, design = Tally(), ship.design
        power = sum(weapon.stats["power"] for weapon in design.weapons)
        tally.set("Hull", tariff["scale"] * design.stats["hull"] ** tariff["hull"])
        tally.set("Guns", tally.worth * power ** tariff["guns"])
        if ship.pilot and ship.pilot.skill == "ace":
            tally.set("Ace", tally.worth * tariff["skill"])
        for key in design.traits:
            tally.set(key, tally.worth * (1 + tariff[key] / 100))
        return tally

    def commander(self, side, doctrine, dice):
        return RandomCommander(dice)

    sheet = tell = odds = None
