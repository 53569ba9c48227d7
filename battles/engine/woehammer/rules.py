"""Woehammer as the rest of the project sees it."""

from collections.abc import Iterator, Mapping

from battles.engine.core.decisions import Asking, Commander
from battles.engine.core.dice import Dice
from battles.engine.core.events import Log
from battles.engine.core.fields import Option, Value
from battles.engine.core.fleet import Design, Doctrine, Faction, Ship, Side
from battles.engine.core.guide import Guide
from battles.engine.core.missions.kit import MissionKit
from battles.engine.core.odds import Odds
from battles.engine.core.pricing import Tally, Tariff
from battles.engine.core.report import Report
from battles.engine.core.ruleset import Entrant, Setup
from battles.engine.core.sheet import Sheet
from battles.engine.core.story import Story
from battles.engine.core.versions import VersionedRules
from battles.engine.woehammer import battle, hulls, odds, pricing, rulebook, sheet, traits
from battles.engine.woehammer.captains import DEFAULT_RANK, RANKS
from battles.engine.woehammer.commander import Admiral
from battles.engine.woehammer.controls import WoehammerControls
from battles.engine.woehammer.controls.lessons import LESSONS
from battles.engine.woehammer.factions import FACTION_TRAITS
from battles.engine.woehammer.guide import guide
from battles.engine.woehammer.house import HouseRules
from battles.engine.woehammer.missions.kit import KIT
from battles.engine.woehammer.narrator import Narrator
from battles.engine.woehammer.scenarios import SCENARIOS
from battles.engine.woehammer.stock import STOCK, USUAL_POINTS
from battles.engine.woehammer.vocabulary import WITH_ABILITIES


class Woehammer(VersionedRules):
    """What every version shares. Each is declared in `versions.py`."""

    key = "woehammer"
    name = "Woehammer"
    tagline = "Capital ships with no hull points: they are shot apart one system at a time."
    credit = (
        "The five systems and their damage (W1–W12) follow the Woehammer space-combat rules. "
        "The house rules (numbered WH), traits, hulls and prices are Ready Room’s own."
    )
    charts = rulebook.CHARTS
    house = HouseRules()
    admiral: type[Admiral] = Admiral

    ship_fields = hulls.SHIP_FIELDS
    weapon_fields = hulls.WEAPON_FIELDS
    seats = (Option("pilot", "Captain"),)
    skill_label = "Rank"
    ranks = tuple(RANKS.values())
    default_rank = DEFAULT_RANK
    classes = tuple(hull.name for hull in hulls.HULLS.values())

    ship_traits = traits.SHIP_TRAITS
    weapon_traits = traits.WEAPON_TRAITS
    talents = traits.TALENTS
    faction_traits = FACTION_TRAITS
    vocabulary = WITH_ABILITIES
    max_weapons = max(hull.mounts for hull in hulls.HULLS.values())
    max_ship_traits = rulebook.MAX_SHIP_TRAITS
    max_weapon_traits = rulebook.MAX_WEAPON_TRAITS
    faction_budget = rulebook.FACTION_BUDGET
    max_drawbacks = rulebook.MAX_DRAWBACKS
    usual_points = USUAL_POINTS

    formula: tuple[str, ...] = pricing.FORMULA
    mission_kit: MissionKit | None = KIT
    scenarios = (*SCENARIOS, *KIT.scenarios)
    situation_fields = odds.SITUATION_FIELDS
    stock = STOCK
    controls = WoehammerControls(LESSONS)
    rulebook = rulebook.RULEBOOK

    def guide(self) -> Guide:
        return guide(self.house)

    def play(self, setup: Setup, dice: Dice, log: Log) -> Asking[None]:
        return battle.play(setup, self.house, dice, log)

    def commander(self, side: Side, doctrine: Doctrine, dice: Dice) -> Commander:
        return self.admiral(side, doctrine, dice)

    def tally(self, ship: Ship, faction: Faction, tariff: Tariff) -> Tally:
        return pricing.WarshipFitting(self, self.house, ship, faction, tariff).tally()

    def worth(self, ship: Ship, faction: Faction, tariff: Tariff) -> float:
        return pricing.WarshipFitting(self, self.house, ship, faction, tariff).total()

    def sheet(self, ship: Ship, faction: Faction) -> Sheet:
        return sheet.sheet(self, ship, faction)

    def tell(self, report: Report) -> Story:
        return Narrator(report).story()

    def odds(
        self, attacker: Entrant, weapon: int, target: Entrant, situation: Mapping[str, Value]
    ) -> Odds:
        return odds.odds(self, attacker, weapon, target, situation)

    def design_problems(self, design: Design) -> Iterator[str]:
        return hulls.hull_problems(self, design)

    def draft_design(self, dice: Dice, design: Design) -> Design:
        return hulls.fit_to_hull(design, dice)
