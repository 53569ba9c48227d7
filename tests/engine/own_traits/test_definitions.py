"""Own traits in any game: their files, words, prices and limits."""

import jsonschema
import pytest
from msgspec.structs import replace

from battles.engine.analysis.bouts import score_bout
from battles.engine.analysis.fit import Sample
from battles.engine.analysis.own_rates import fit_rates, trait_bouts
from battles.engine.analysis.scores import Score
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import NO_FACTION, Ability, Faction, OwnTrait
from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.legality import appraise
from battles.engine.core.own_traits.rates import MOST_REFUND
from battles.engine.core.play import fight, prepare
from battles.engine.core.report import read_report
from battles.engine.registry import GAMES, read_fleet
from battles.engine.verify import first_difference
from fleet.exchange.formats.schema import fleet_schema
from tests.engine.own_traits.samples import MIRROR_HULL, PARLEY, bearing, own

EAGLES = GAMES["eagles"]
FLEET = replace(EAGLES.stock.fleets[0], faction=Faction(name="Wardens", traits=("drilled",)))
TWINS = {
    "eagles": ("sloped_prow", own(name="Sloped Prow", when="head_on", defence=2)),
    "galactica": ("jammer", own(when="long_range", evasion=2)),
    "woehammer": ("void_screen", own(screens=2)),
}


def test_each_game_offers_eight_conditions_and_eight_effects(rules):
    assert min(len(rules.vocabulary.conditions), len(rules.vocabulary.terms)) >= 8


def test_a_twin_of_a_stock_trait_plays_the_same(rules):
    def events(trait, seed):
        a, b = (replace(fleet, points_limit=None) for fleet in rules.stock.fleets[:2])
        ships = tuple(replace(s, design=replace(s.design, traits=(trait,))) for s in a.ships)
        points = {"a": [50] * len(a.ships), "b": [50] * len(b.ships)}
        return fight(prepare(rules, replace(a, ships=ships), b, pinned=points), seed).events

    stock, twin = TWINS[rules.key]
    assert all(events(stock, seed) == events(replace(twin, key="twin"), seed) for seed in range(3))


def test_only_a_file_with_own_traits_is_version_2_and_it_fits_the_schema():
    namesake = own("talent", name="Mirror Hull", attack=1)
    data = write_fleet(bearing(FLEET, MIRROR_HULL, namesake))
    assert (write_fleet(FLEET)["version"], data["version"]) == (1, 2)
    assert [each["key"] for each in data["own_traits"]] == ["mirror_hull", "mirror_hull_2"]
    assert write_fleet(read_fleet(data)) == data
    jsonschema.validate(data, fleet_schema())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"when": "at_dawn"}, "own_traits[0].when: “at_dawn” is not a known condition"),
        ({"effects": {"luck": 1}}, "“luck” is not a known effect"),
        ({"effects": {"defence": 9}}, "defence: “9” is outside -2 to 2"),
        ({"effects": dict.fromkeys(("attack", "defence", "speed", "screen"), 1)}, "not 4"),
        ({"key": "Armoured"}, "“Armoured” is the key of the stock trait"),
        ({"kind": "talent"}, "is a talent, not a ship trait"),
        ({"kind": "weapon"}, "a weapon cannot have it"),
        ({"price": -50}, "unknown field “price”"),
        ({"surcharge": -5}, "“-5” is outside 0"),
        ({"text": "Flies backwards."}, "but not both"),
    ],
)
def test_a_bad_definition_is_refused_by_name(change, message):
    data = write_fleet(bearing(FLEET, MIRROR_HULL))
    data["own_traits"][0] |= change
    with pytest.raises(BadInput) as refusal:
        read_fleet(data)
    assert message in str(refusal.value)


def test_version_1_cannot_define_traits():
    with pytest.raises(BadInput, match="must be version 2"):
        read_fleet(write_fleet(bearing(FLEET, MIRROR_HULL)) | {"version": 1})


def test_the_text_is_written_from_the_choices():
    assert EAGLES.traits[own(when="from_behind", attack=1, defence=-1, speed=1)].text == (
        "When shooting from behind, +1 attack. When shot at from behind, −1 defence. "
        "At all times, +1 SPD."
    )


def test_a_hindrance_refunds_little(rules):
    for term in rules.vocabulary.terms:
        for when in rules.vocabulary.whens if term.low < 0 else ():
            (_, refund), (_, cost) = (
                rules.traits[own(when=when.key, **{term.key: amount})].parts[0]
                for amount in (term.low, -term.low)
            )
            assert 0 < -refund <= min(MOST_REFUND, cost / 2) + 1e-9


def test_a_ship_cannot_pile_up_one_effect():
    pile = (own(kind, name=kind, armour=1) for kind in ("ship", "talent", "faction"))
    assert any("add up to +3 armour" in p for p in appraise(EAGLES, bearing(FLEET, *pile)).problems)


def test_plain_text_costs_its_surcharge_and_is_left_out():
    fleet = bearing(FLEET, PARLEY)
    assert appraise(EAGLES, fleet).points == appraise(EAGLES, FLEET).points + PARLEY.surcharge
    report = read_report(fight(prepare(EAGLES, fleet, FLEET), 1).to_json())
    assert (report.left_out, first_difference(report)) == (("Parley",), None)


def test_the_fit_raises_rates_that_are_far_too_low():
    rules = GAMES["woehammer"]
    cheap = rules.with_rates(
        {n: r if "power" in n or "when" in n else r / 4 for n, r in rules.rates.items()}
    )
    samples = [Sample(b.fleet, b.rival, score_bout(b)) for b in trait_bouts(cheap, 1, range(40))]
    assert sum(fit_rates(cheap, samples).values()) > sum(cheap.rates.values())


@pytest.mark.parametrize("game", ["eagles", "galactica"])
def test_the_fit_lowers_the_rate_of_an_ability_that_loses_but_never_makes_it_free(game):
    rules, name = GAMES[game], "ability explode on destroyed"
    blast = OwnTrait(key="b", name="B", kind="ship", ability=Ability("destroyed", "explode"))
    stock = rules.stock.fleets[0]
    plain = replace(stock, faction=NO_FACTION, ships=stock.ships[:1] * 4)
    samples = [Sample(bearing(plain, blast), plain, Score(0, 500))]
    assert 1 <= fit_rates(rules, samples)[name] < rules.rates[name]
