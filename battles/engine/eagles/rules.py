"""Eagles, as the rest of the project sees it."""

from collections.abc import Iterator, Mapping

from battles.engine.core.decisions import Asking, Commander
from battles.engine.core.declarations import Scenario
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fields import Value
from battles.engine.core.fleet import Design, Doctrine, Faction, Fleet, Ship, Side
from battles.engine.core.guide import Guide
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.odds import Odds
from battles.engine.core.pricing import Tally, Tariff
from battles.engine.core.report import Report
from battles.engine.core.ruleset import Entrant, Setup
from battles.engine.core.sheet import Sheet
from battles.engine.core.story import Story
from battles.engine.eagles import fields, traits
from battles.engine.eagles.commander.missions import MissionCommander
from battles.engine.eagles.commander.standard import StandardCommander
from battles.engine.eagles.controls import EaglesControls
from battles.engine.eagles.guide import guide
from battles.engine.eagles.house import EaglesRules
from battles.engine.eagles.missions import KIT
from battles.engine.eagles.missions.play import play_mission
from battles.engine.eagles.narrator import EaglesNarrator
from battles.engine.eagles.odds import SITUATION_FIELDS, odds
from battles.engine.eagles.pricing import FORMULA, SWARM, SWARM_POINTS, FighterFitting
from battles.engine.eagles.rounds import new_game, play_scenario
from battles.engine.eagles.rulebook import CHARTS, RULEBOOK
from battles.engine.eagles.scenarios import SCENARIOS
from battles.engine.eagles.sheet import DECK, STICKS, sheet
from battles.engine.eagles.stock import STOCK, USUAL_POINTS
from battles.engine.eagles.vocabulary import VOCABULARY


class Eagles(EaglesRules):
    """The newest rules. `versions.py` says how older ones differ."""

    key = "eagles"
    name = "Eagles"
    tagline = "Starfighter dogfights, flown with movement sticks on an open table."
    credit = "After the Star Eagles preview by Ganesha Games."
    rulebook = RULEBOOK
    charts = CHARTS

    ship_fields = fields.SHIP_FIELDS
    weapon_fields = fields.WEAPON_FIELDS
    ranks = fields.RANKS
    default_rank = fields.DEFAULT_RANK
    classes = (
        "Fighter",
        "Light fighter",
        "Interceptor",
        "Raider",
        "Scout",
        "Bomber",
        "Gunship",
        "Transport",
    )

    ship_traits = traits.SHIP_TRAITS
    weapon_traits = traits.WEAPON_TRAITS
    talents = traits.TALENTS
    faction_traits = traits.FACTION_TRAITS
    vocabulary = VOCABULARY
    max_weapons = 4
    max_ship_traits = 3
    max_weapon_traits = 2
    faction_budget = 3
    max_drawbacks = 2
    usual_points = USUAL_POINTS

    formula: tuple[str, ...] = FORMULA
    fitting = FighterFitting

    scenarios: tuple[Scenario, ...] = (*SCENARIOS, *KIT.scenarios)
    mission_kit: MissionKit | None = KIT
    situation_fields = SITUATION_FIELDS
    sticks = STICKS
    deck = DECK
    stock = STOCK
    controls = EaglesControls()

    def guide(self) -> Guide:
        return guide(self.house, missions=self.mission_kit is not None)

    def play(self, setup: Setup, dice: Dice, log: Log) -> Asking[None]:
        game = new_game(self, setup, dice, log)
        return play_mission(game, setup) if setup.mission else play_scenario(game, setup)

    def commander(self, side: Side, doctrine: Doctrine, dice: Dice) -> Commander:
        return StandardCommander(side, doctrine)

    def mission_commander(self, side: Side, doctrine: Doctrine, dice: Dice) -> Commander:
        return MissionCommander(side, doctrine)

    def tally(self, ship: Ship, faction: Faction, tariff: Tariff) -> Tally:
        return self.fitting(self, ship, faction, tariff).tally()

    def worth(self, ship: Ship, faction: Faction, tariff: Tariff) -> float:
        return self.fitting(self, ship, faction, tariff).total()

    def sheet(self, ship: Ship, faction: Faction) -> Sheet:
        return sheet(self, ship, faction)

    def tell(self, report: Report) -> Story:
        return EaglesNarrator(report).story()

    def odds(
        self, attacker: Entrant, weapon: int, target: Entrant, situation: Mapping[str, Value]
    ) -> Odds:
        return odds(self, attacker, weapon, target, situation)

    def design_problems(self, design: Design) -> Iterator[str]:
        if (hindrances := sum(self.traits[key].hindrance for key in design.traits)) > 1:
            yield f"It has {hindrances} hindrances; the limit is 1."
        for weapon in design.weapons:
            for trait in self.traits_named(weapon.traits):
                if weapon.stats["power"] < trait.least_power:
                    yield f"{weapon.name}: {trait.name} needs power {trait.least_power} or more."

    def price_doubts(self, design: Design) -> Iterator[str]:
        if any(t.missile for weapon in design.weapons for t in self.traits_named(weapon.traits)):
            yield "what a missile is worth depends on the whole ship"

    def fleet_problems(self, fleet: Fleet) -> Iterator[str]:
        if (size := len(fleet.ships)) <= SWARM:
            return
        points = sum(self.points(ship, fleet.faction) for ship in fleet.ships)
        if points < SWARM_POINTS * size:
            yield (
                f"A fleet of more than {SWARM} ships must cost at least {SWARM_POINTS} points a "
                f"ship (EH11). These {size} cost {points}, and need {SWARM_POINTS * size}."
            )

    def setup_problems(self, setup: Setup) -> Iterator[str]:
        number, fleet = setup.options.get("charge", 0), setup.fleets["a"]
        if isinstance(number, int) and number > len(fleet.ships):
            yield f"options.charge: {fleet.name} has no ship {number}; it has {len(fleet.ships)}."
