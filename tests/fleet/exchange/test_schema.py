import pytest
from jsonschema import Draft202012Validator
from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import NO_FACTION
from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.sampling import random_fleet
from battles.engine.registry import read_fleet
from fleet.exchange.formats.schema import fleet_schema

VALIDATOR = Draft202012Validator(fleet_schema())


def test_the_schema_is_a_valid_schema():
    Draft202012Validator.check_schema(fleet_schema())


def test_stock_and_random_fleets_fit_the_schema(rules):
    for fleet in (*rules.stock.fleets, *(random_fleet(rules, Dice(n), 3) for n in range(10))):
        VALIDATOR.validate(write_fleet(fleet))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data.pop("ships"),
        lambda data: data.update(version=4),
        lambda data: data.update(colour="red"),
        lambda data: data["ships"][0]["pilot"].update(skill="wizard"),
        lambda data: data["ships"][0]["design"].update(traits=["unheard_of"]),
        lambda data: data["ships"][0]["design"].update(stats={}),
    ],
)
def test_the_schema_and_the_reader_refuse_the_same_faults(rules, spoil):
    # A schema cannot know the keys of a file's own traits, so this fleet has none.
    data = write_fleet(replace(rules.stock.fleets[0], faction=NO_FACTION))
    spoil(data)
    assert not VALIDATOR.is_valid(data)
    with pytest.raises(BadInput):
        read_fleet(data)
