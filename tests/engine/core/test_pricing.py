import pytest

from battles.engine.core.fleet import Ability, Faction, OwnTrait
from battles.engine.core.pricing import Tally
from battles.engine.registry import find_game


def test_rounding_happens_on_the_running_total_so_lines_add_up():
    tally = Tally()
    tally.add("Hull", 10.4)
    tally.add("Gun", 10.4)
    tally.set("Fragile", tally.worth * 0.9)
    bill = tally.bill()
    assert [line.points for line in bill.lines] == [10, 11, -2]
    assert bill.points == 19


def test_a_last_float_bit_does_not_tip_the_price():
    low, high = Tally(), Tally()
    low.set("Hull", 12.499999999999998)
    high.set("Hull", 12.500000000000002)
    assert low.bill().points == high.bill().points == 13


def test_no_ship_is_free():
    tally = Tally()
    tally.set("Hull", 0.01)
    assert tally.bill().points == 1


@pytest.mark.parametrize(("game", "points"), [("eagles", 11), ("galactica", 6)])
def test_an_explosion_costs_a_cheap_ship_as_much_as_a_dear_one(game, points):
    rules = find_game(game)
    bomb = OwnTrait(
        key="bomb", name="Bomb", kind="faction", ability=Ability("destroyed", "explode")
    )
    ships = [ship for fleet in rules.stock.fleets for ship in fleet.ships]
    bills = [rules.bill(ship, Faction(traits=(bomb,))) for ship in ships]
    paid = {line.points for bill in bills for line in bill.lines if line.label == "Bomb"}
    assert points <= min(paid) <= max(paid) <= points + 1
