"""The versions of Woehammer, and how they differ. Their prices are in `prices/`."""

from battles.engine.woehammer import odds
from battles.engine.woehammer.controls import WoehammerControls
from battles.engine.woehammer.house import HouseRules
from battles.engine.woehammer.rules import Woehammer
from battles.engine.woehammer.scenarios import SCENARIOS
from battles.engine.woehammer.version2 import commander, stock, words
from battles.engine.woehammer.vocabulary import VOCABULARY


class Woehammer2(Woehammer):
    version = "2"
    house = HouseRules(
        rolled_orders=True,
        initiative=False,
        joint_orders=False,
        all_hands=False,
        missions=False,
        waives_idle_traits=False,
    )
    vocabulary = VOCABULARY
    mission_kit = None
    scenarios = SCENARIOS
    admiral = commander.LavishAdmiral
    controls = WoehammerControls(words.LESSONS)
    rulebook = words.RULEBOOK
    formula = words.FORMULA
    talents = words.TALENTS
    faction_traits = words.FACTION_TRAITS
    stock = stock.STOCK
    situation_fields = tuple(each for each in odds.SITUATION_FIELDS if each is not odds.INITIATIVE)


class Woehammer3(Woehammer):
    version = "3"


VERSIONS = (Woehammer2(), Woehammer3())
"""The versions run from oldest to newest."""
