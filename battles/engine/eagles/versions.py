"""The versions of Eagles, and how they differ. Their prices are in `prices/`."""

from functools import cached_property

from battles.engine.core.decisions import Commander
from battles.engine.core.dice import Dice
from battles.engine.core.fleet import Doctrine, Side
from battles.engine.core.frozen_stock import frozen_stock
from battles.engine.eagles import version2, version3
from battles.engine.eagles.commander.version2 import Version2Commander
from battles.engine.eagles.house import HouseRules
from battles.engine.eagles.odds import GUARD
from battles.engine.eagles.rules import Eagles
from battles.engine.eagles.scenarios import SCENARIOS


class Eagles4(Eagles):
    version = "4"


class Eagles3(Eagles):
    version = "3"
    rulebook = version3.RULEBOOK
    vocabulary = version3.VOCABULARY
    formula = version3.FORMULA
    fitting = version3.Version3Fitting
    scenarios = SCENARIOS
    mission_kit = None
    stock = cached_property(frozen_stock)


class Eagles2(Eagles3):
    version = "2"
    house = HouseRules(
        alternate=True,
        heavy_margin=4,
        damage_die=True,
        two_saves=True,
        nerve_roll=True,
        guard=False,
        scores_by_share=False,
    )
    rulebook = version2.RULEBOOK
    formula = version2.FORMULA
    fitting = version2.Version2Fitting
    situation_fields = tuple(field for field in Eagles.situation_fields if field is not GUARD)

    def commander(self, side: Side, doctrine: Doctrine, dice: Dice) -> Commander:
        return Version2Commander(side, doctrine)


VERSIONS = (Eagles2(), Eagles3(), Eagles4())
"""The versions run from oldest to newest."""
