"""Galactica, as the rest of Ready Room sees it."""

from collections.abc import Iterator, Mapping

from battles.engine.core.decisions import Asking, Commander
from battles.engine.core.declarations import Rank
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fields import Value
from battles.engine.core.fleet import Design, Doctrine, Faction, Pilot, Ship, Side
from battles.engine.core.guide import Guide
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.odds import Odds
from battles.engine.core.pricing import Tally, Tariff
from battles.engine.core.report import Report
from battles.engine.core.ruleset import Entrant, Setup
from battles.engine.core.sheet import Sheet
from battles.engine.core.story import Story
from battles.engine.core.versions import VersionedRules
from battles.engine.galactica import crew, designs, pricing, traits
from battles.engine.galactica.commander import StandardCommander
from battles.engine.galactica.controls import GalacticaControls
from battles.engine.galactica.guide import guide
from battles.engine.galactica.house import HouseRules
from battles.engine.galactica.missions import KIT
from battles.engine.galactica.missions.game import MissionGame
from battles.engine.galactica.narrator import GalacticaNarrator
from battles.engine.galactica.odds import SITUATION_FIELDS, attack_odds
from battles.engine.galactica.rulebook import CHARTS, RULEBOOK
from battles.engine.galactica.scenarios import SCENARIOS, ScenarioGame
from battles.engine.galactica.sheet import sheet
from battles.engine.galactica.stock import STOCK
from battles.engine.galactica.vocabulary import VOCABULARY


class Galactica(VersionedRules):
    """The newest rules. `versions.py` says how each earlier version differs."""

    key = "galactica"
    name = "Galactica"
    tagline = "Starfighters on a hex map: plan in secret, then find out if your pilot can fly it."
    credit = (
        "After an unofficial Battlestar Galactica supplement for a hex starfighter game. Rules G1 "
        "to G15 are the supplement’s; the house rules, charts and ship sheets are ours."
    )
    house = HouseRules()
    rulebook = RULEBOOK
    charts = CHARTS

    ship_fields = designs.SHIP_FIELDS
    weapon_fields = designs.WEAPON_FIELDS
    crew_fields = crew.CREW_FIELDS
    seats = crew.SEATS
    skill_label = "Piloting"
    skill_only_when = crew.UNLESS_A_CHARACTER
    ranks = crew.RANKS
    default_rank = "average"
    rolls_crew = True
    classes = ("Fighter", "Bomber", "Scout", "Gunship", "Transport", "Prototype")

    ship_traits = traits.SHIP_TRAITS
    talents = traits.TALENTS
    faction_traits = traits.FACTION_TRAITS
    vocabulary = VOCABULARY
    max_weapons = 3
    max_ship_traits = 3
    max_weapon_traits = 1
    faction_budget = 4
    max_drawbacks = 2
    usual_points = 250

    formula: tuple[str, ...] = pricing.FORMULA
    fitting = pricing.CraftFitting

    mission_kit: MissionKit | None = KIT
    scenarios = (*SCENARIOS.values(), *KIT.scenarios)
    situation_fields = SITUATION_FIELDS
    stock = STOCK
    controls = GalacticaControls()

    def guide(self) -> Guide:
        return guide(self.house, self.mission_kit)

    def play(self, setup: Setup, dice: Dice, log: Log) -> Asking[None]:
        game = MissionGame if setup.mission else ScenarioGame
        return game(setup, self.house, dice, log).play()

    def commander(self, side: Side, doctrine: Doctrine, dice: Dice) -> Commander:
        return StandardCommander(doctrine)

    def tally(self, ship: Ship, faction: Faction, tariff: Tariff) -> Tally:
        return self.fitting(self, ship, faction, tariff).tally()

    def worth(self, ship: Ship, faction: Faction, tariff: Tariff) -> float:
        return self.fitting(self, ship, faction, tariff).total()

    def sheet(self, ship: Ship, faction: Faction) -> Sheet:
        return sheet(ship, faction, self, self.house)

    def tell(self, report: Report) -> Story:
        return GalacticaNarrator(report).story()

    def odds(
        self, attacker: Entrant, weapon: int, target: Entrant, situation: Mapping[str, Value]
    ) -> Odds:
        return attack_odds(attacker, weapon, target, situation, self, self.house)

    def seats_of(self, design: Design) -> tuple[str, ...]:
        return designs.seats_of(design)

    def design_problems(self, design: Design) -> Iterator[str]:
        return designs.design_problems(design)

    def pilot_problems(self, pilot: Pilot) -> Iterator[str]:
        return crew.crew_problems(pilot)

    def setup_problems(self, setup: Setup) -> Iterator[str]:
        return iter(()) if setup.mission else SCENARIOS[setup.scenario.key].problems(setup)

    def rank_of(self, pilot: Pilot) -> Rank:
        return self.ranks[crew.piloting_level(pilot)]

    def rank_in_seat(self, pilot: Pilot, seat: str) -> Rank:
        return self.ranks[crew.gunnery_level(pilot)] if seat == "gunner" else self.rank_of(pilot)

    def promote(self, pilot: Pilot) -> Pilot:
        return crew.promoted(pilot)

    def roll_crew(self, pilot: Pilot, dice: Dice) -> Pilot:
        return crew.rolled(pilot, dice)

    def draft_design(self, dice: Dice, design: Design) -> Design:
        return designs.mended(design)
