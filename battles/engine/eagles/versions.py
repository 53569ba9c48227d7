"""The versions of Eagles, and how they differ. Their prices are in `prices/`."""

from battles.engine.core.decisions import Commander
from battles.engine.core.dice import Dice
from battles.engine.core.fleet import Doctrine, Side
from battles.engine.eagles import version2
from battles.engine.eagles.commander.version2 import Version2Commander
from battles.engine.eagles.house import HouseRules
from battles.engine.eagles.missions import KIT
from battles.engine.eagles.odds import GUARD
from battles.engine.eagles.rules import Eagles


class Eagles2(Eagles):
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
    stock = version2.STOCK
    formula = version2.FORMULA
    fitting = version2.Version2Fitting
    situation_fields = tuple(field for field in Eagles.situation_fields if field is not GUARD)

    def commander(self, side: Side, doctrine: Doctrine, dice: Dice) -> Commander:
        return Version2Commander(side, doctrine)


class Eagles3(Eagles):
    version = "3"


class Eagles4(Eagles):
    version = "4"
    mission_kit = KIT


VERSIONS = (Eagles2(), Eagles3(), Eagles4())
"""The versions run from oldest to newest."""
