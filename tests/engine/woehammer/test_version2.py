"""The house rules that version 2 keeps."""

import hashlib

import msgspec
import pytest

from battles.engine.core.errors import IllegalAnswer
from battles.engine.core.fleetfile import write_fleet
from battles.engine.woehammer.decisions import Fire, GiveOrder, MoveAndFire
from tests.engine.woehammer import VERSION_2
from tests.engine.woehammer.staging import PASS, Stage, entrant


def test_wh2_a_side_has_two_dice_of_orders_and_one_for_each_captain():
    stage = Stage(entrant("a2"), entrant("a3"), rules=VERSION_2)
    stage.play_round([2, 3, 6, 1], [1, 0, None, None])
    assert [pool["orders"] for pool in stage.events("pool")] == [8, 8]


def test_wh2_the_higher_bid_shoots_no_better():
    stage = Stage(rules=VERSION_2)
    stage.play_round([3, 3, 3, 3, *PASS, 1], [1, 0, Fire("a1"), None, None])
    assert stage.events("attack")[0]["needs"] == 4


@pytest.mark.parametrize("orders", [MoveAndFire("a1", 0, 1), Fire("a1", "b1")])
def test_wh3_orders_are_given_one_at_a_time(orders):
    with pytest.raises(IllegalAnswer):
        GiveOrder("a", Stage(rules=VERSION_2).table).check(orders)


def test_its_stock_and_its_rulebook_are_as_they_were_released():
    fleets = [write_fleet(fleet) for fleet in VERSION_2.stock.fleets]
    kept = msgspec.json.encode([fleets, [rule.text for rule in VERSION_2.rulebook]], order="sorted")
    assert hashlib.sha256(kept).hexdigest()[:16] == "16041447bdb7ac29"
