"""The versions of Galactica, and how they differ. Their data is in `prices/` and `stocks/`."""

from functools import cached_property

from battles.engine.core.declarations import Scenario
from battles.engine.core.frozen_stock import frozen_stock
from battles.engine.galactica import version2, version3
from battles.engine.galactica.house import HouseRules
from battles.engine.galactica.rules import Galactica
from battles.engine.galactica.scenarios import SCENARIOS


class Galactica3(Galactica):
    version = "3"
    rulebook = version3.RULEBOOK
    mission_kit = None
    scenarios: tuple[Scenario, ...] = tuple(SCENARIOS.values())
    vocabulary = version3.VOCABULARY
    formula = version3.FORMULA
    fitting = version3.Version3Fitting
    stock = cached_property(frozen_stock)


class Galactica2(Galactica3):
    version = "2"
    house = HouseRules(
        criticals=True,
        spare_thrust=True,
        drag_before_inverse=True,
        evades_at_a_crawl=True,
        scattered_start=True,
        chase=False,
        names_exceptions=False,
        seasoned_commander=False,
    )
    rulebook = version2.RULEBOOK
    charts = version2.CHARTS
    ship_traits = version2.SHIP_TRAITS
    scenarios = version2.SCENARIOS
    formula = version2.FORMULA
    fitting = version2.Version2Fitting


class Galactica4(Galactica):
    version = "4"


VERSIONS = (Galactica2(), Galactica3(), Galactica4())
"""The versions run from oldest to newest."""
