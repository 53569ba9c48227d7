import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import fleet_json, write_fleet
from battles.engine.core.legality import appraise
from battles.engine.core.sampling import random_fleet
from battles.engine.registry import GAMES, read_fleet

EAGLES = GAMES["eagles"]
DESIGN = ("ships", 0, "design")
GONE = object()


def changed(path, value):
    data = node = write_fleet(EAGLES.stock.fleets[0])
    for key in path[:-1]:
        node = node[key]
    if value is GONE:
        del node[path[-1]]
    else:
        node[path[-1]] = value
    return data


def test_any_fleet_survives_writing_and_reading(rules):
    for seed in range(20):
        fleet = random_fleet(rules, Dice(seed), 3)
        assert read_fleet(write_fleet(fleet)) == fleet


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("format",), "readyroom.report", "format: expected “readyroom.fleet”"),
        (("version",), 4, "version: this file is version 4,"),
        (("version",), True, "version: expected a whole number"),
        (("version",), "1", "version: write the number “1” without quotation marks"),
        (("game",), "eagle", "game: “eagle” is not a known game. Did you mean “Eagles”?"),
        (("name",), " ", "name: a name cannot be blank"),
        (("name",), "a\x00b", "name: the character U+0000 is not allowed"),
        (("name",), "\ud800", "name: the character U+D800 is not allowed"),
        (("name",), "x" * 61, "name: 61 characters is too long"),
        (("ships",), GONE, "ships: is missing"),
        (("ships",), [{}] * 51, "ships: 51 ships are too many; the limit is 50"),
        (("points_limit",), -1, "points_limit: “-1” is outside"),
        (("faction", "colours"), ["red", "blue"], "faction.colours: “red” is not a colour"),
        (DESIGN, GONE, "ships[0].design: is missing"),
        ((*DESIGN, "stats", "speed"), 9, "ships[0].design.stats.speed: “9” is outside 1 to 6"),
        ((*DESIGN, "stats", "speed"), "fast", "speed: expected a whole number, not “fast”"),
        ((*DESIGN, "stats", "speed"), True, "speed: expected a whole number"),
        ((*DESIGN, "stats", "sped"), 3, "unknown field “sped”. Did you mean “speed”?"),
        ((*DESIGN, "traits"), ["armourd"], "Did you mean “Armoured”?"),
        ((*DESIGN, "traits"), ["armoured", "Armoured"], "“Armoured” is listed twice"),
        ((*DESIGN, "weapons", 0, "arcs"), [], "weapons[0].arcs: choose at least 1"),
        (("ships", 0, "pilot", "skill"), "god", "ships[0].pilot.skill: “god” is not a known skill"),
    ],
    ids=lambda value: ascii(value)[:30] if value is not GONE else "gone",
)
def test_a_fault_is_named_by_its_field_and_cause(path, value, message):
    with pytest.raises(BadInput) as refusal:
        read_fleet(changed(path, value))
    assert message in str(refusal.value)


def test_every_fault_is_reported_at_once():
    data = changed((*DESIGN, "stats", "speed"), 0)
    data["ships"][2]["pilot"]["name"] = 7
    with pytest.raises(BadInput) as refusal:
        read_fleet(data)
    assert len(refusal.value.problems) == 2


def test_points_in_a_file_are_never_read():
    honest = EAGLES.stock.fleets[0]
    claimed = read_fleet(changed(("ships", 0, "points"), 1) | {"points": 1})
    assert appraise(EAGLES, claimed) == appraise(EAGLES, honest)


def test_spelling_and_order_of_traits_do_not_change_the_bytes():
    first, second = EAGLES.ship_traits[:2]
    by_key = read_fleet(changed((*DESIGN, "traits"), [first.key, second.key]))
    by_name = read_fleet(changed((*DESIGN, "traits"), [second.name.upper(), first.name]))
    assert fleet_json(by_key) == fleet_json(by_name)


def paths(node, here=()):
    children = node.items() if isinstance(node, dict) else enumerate(node)
    for key, child in children:
        yield (*here, key)
        if isinstance(child, dict | list):
            yield from paths(child, (*here, key))


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=5,
)


@given(st.sampled_from(list(paths(write_fleet(EAGLES.stock.fleets[0])))), ANY_JSON)
def test_any_value_anywhere_is_read_faithfully_or_refused(path, value):
    with contextlib.suppress(BadInput):
        fleet = read_fleet(changed(path, value))
        assert read_fleet(write_fleet(fleet)) == fleet
        assert appraise(EAGLES, fleet).points >= 0
