from battles.engine.core.pricing import Tally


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
