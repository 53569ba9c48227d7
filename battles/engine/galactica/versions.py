"""The versions of Galactica, and how they differ. Their prices are in `prices/`."""

from battles.engine.galactica import version2
from battles.engine.galactica.house import HouseRules
from battles.engine.galactica.rules import Galactica


class Galactica2(Galactica):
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
    stock = version2.STOCK
    formula = version2.FORMULA
    fitting = version2.Version2Fitting


class Galactica3(Galactica):
    version = "3"


VERSIONS = (Galactica2(), Galactica3())
"""The versions run from oldest to newest."""
