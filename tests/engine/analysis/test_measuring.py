import pytest
from msgspec.structs import replace

from battles.engine.analysis.break_even import Result, Results
from battles.engine.analysis.content import content_key, playing_content
from battles.engine.analysis.faction_check import FactionCheck
from battles.engine.analysis.measuring import (
    Heat,
    Measurement,
    Measuring,
    fight_heat,
    measure,
)
from battles.engine.analysis.musters import best_musters, plain_offers
from battles.engine.analysis.scores import Score
from battles.engine.analysis.yard import Yard, price_of
from battles.engine.core.army_lists.limits import breaches
from battles.engine.core.dice import Dice
from battles.engine.core.fleet import Doctrine, OwnTrait
from battles.engine.core.legality import appraise
from battles.engine.registry import ARMIES, GAMES, VERSIONS
from tests.engine.analysis.toy import Toy, fleet, ship
from tests.engine.own_traits.samples import MIRROR_HULL
from tests.measuring import measure_roughly

EAGLES = GAMES["eagles"]
STOCK = EAGLES.stock.fleets[0]


def refitted(base, **changes):
    ships = tuple(replace(s, design=replace(s.design, **changes)) for s in base.ships)
    return replace(base, ships=ships)


def playing_like(points):
    """A mapper that fights nothing. Its log odds are no line, so extrapolating from afar fails."""

    def result(heat):
        share = 0.08 + 0.84 / (1 + (heat.points / points) ** 8)
        return Result(heat.points, Score(wins := round(40 * share), 40 - wins))

    return lambda work, heats: map(result, heats)


@pytest.mark.parametrize("factor", [0.4, 1, 1.3, 2.5])
def test_the_field_moves_to_the_price_at_which_the_fleet_is_even(factor):
    worth = factor * price_of(EAGLES, STOCK)
    found = measure(EAGLES, STOCK, playing_like(worth))
    assert found.measured_points == pytest.approx(worth, rel=0.015)
    assert 0.965 * worth < found.interval[0] < worth < found.interval[1] < 1.035 * worth


def test_halving_a_price_brings_a_surcharge_that_undoes_it():
    rules, ships = Toy(), fleet(*[ship()] * 6)
    plain = measure(rules, ships, precision=0.05)
    halved = measure(rules, refitted(ships, adjust=-50), precision=0.05)
    assert plain.surcharge == 0
    assert halved.measured_points == plain.measured_points
    charged = halved.points * (1 + halved.surcharge / 100)
    assert charged == pytest.approx(plain.measured_points, rel=0.01)


def test_a_campaign_stops_early_only_under_the_line():
    for factor, stops in ((0.9, True), (1.3, False)):
        mapper = playing_like(factor * price_of(EAGLES, STOCK))
        quick, whole = (measure(EAGLES, STOCK, mapper, for_campaign=each) for each in (True, False))
        assert (quick.battles < whole.battles, quick.surcharge) == (stops, whole.surcharge)


def test_a_close_case_fights_on_until_it_is_clear():
    def judged(factor, **how):
        return measure(EAGLES, STOCK, playing_like(factor * price_of(EAGLES, STOCK)), **how)

    assert judged(1.17, precision=0.03).surcharge == 0
    assert judged(1.17).surcharge == pytest.approx(17, abs=1)
    assert judged(1.145).surcharge == 0
    assert judged(1.3).battles == judged(1.3, precision=0.03).battles


@pytest.mark.parametrize(
    ("measured", "low", "decided", "surcharge"),
    [(360, 346, 900, 20), (356, 344, 900, 0), (200, 190, 900, 0), (600, 400, 5, 0)],
)
def test_a_surcharge_needs_more_than_15_percent_beyond_doubt(measured, low, decided, surcharge):
    assert Measurement(300, measured, (low, measured + 12), 900, decided).surcharge == surcharge


def test_names_looks_order_and_doctrine_change_nothing():
    other = replace(MIRROR_HULL, name="Aardvark", key="aardvark", flavour="Shiny.")
    one, two = refitted(STOCK, traits=(MIRROR_HULL,)), refitted(STOCK, traits=(other,), name="X")
    flag = replace(STOCK.faction, name="Y", lore="Once.", colours=("#000000", "#ffffff"))
    two = replace(two, faction=flag, ships=two.ships[::-1], doctrine=Doctrine(withdraw="half"))
    assert playing_content(one) == playing_content(two)
    assert content_key(EAGLES, one) == content_key(EAGLES, two) != content_key(EAGLES, STOCK)
    assert content_key(EAGLES, STOCK) != content_key(VERSIONS["eagles", "3"], STOCK)


def test_naming_two_traits_that_do_the_same_changes_nothing_but_having_both_does():
    a, b = (replace(MIRROR_HULL, name=name, key=name) for name in "ab")

    def key(*holdings):
        pairs = zip(STOCK.ships, holdings, strict=False)
        ships = tuple(replace(s, design=replace(s.design, traits=own)) for s, own in pairs)
        return content_key(EAGLES, replace(STOCK, ships=ships))

    assert key((a,), (b,)) == key((b,), (a,)) == key((a,), (a,)) != key((a, b), (a,))
    assert key((a, b), (a,)) == key((b, a), (b,))


@pytest.mark.parametrize("rules", VERSIONS.values(), ids=str)
def test_the_order_of_weapons_and_traits_changes_neither_key_nor_price(rules):
    def backwards(ship):
        guns = tuple(replace(w, traits=w.traits[::-1]) for w in ship.design.weapons[::-1])
        design = replace(ship.design, weapons=guns, traits=ship.design.traits[::-1])
        return replace(ship, design=design)

    dice = Dice(1)
    yard = Yard(rules, dice, 40)
    for each in (*rules.stock.fleets, *(yard.rival(dice, rules.usual_points) for _ in range(5))):
        content, turned = playing_content(each), tuple(map(backwards, each.ships))
        assert playing_content(replace(each, ships=turned)) == content == playing_content(content)
        assert price_of(rules, content) == price_of(rules, each)
        assert appraise(rules, content).legal


def test_what_a_plain_text_rule_costs_cannot_hide_a_strong_fleet():
    rule = OwnTrait(name="Cloak", key="cloak", kind="ship", text="It hides.", surcharge=25)
    mapper = playing_like(400)
    plain = measure(EAGLES, refitted(STOCK, traits=()), mapper)
    cloaked = measure(EAGLES, refitted(STOCK, traits=(rule,)), mapper)
    assert cloaked.measured_points - plain.measured_points == 25 * len(STOCK.ships)


@pytest.mark.parametrize("rules", VERSIONS.values(), ids=str)
def test_every_version_finds_a_field_however_few_the_points(rules, monkeypatch):
    measure_roughly(monkeypatch)
    one = replace(rules.stock.fleets[0], ships=rules.stock.fleets[0].ships[:1])
    measuring = Measuring.of(rules, one)
    assert measuring.formula == price_of(rules, one)
    assert fight_heat(Heat(measuring, 0, 2)).score.battles


@pytest.mark.parametrize("army", ARMIES, ids=lambda army: army.name)
def test_a_factions_mustered_fleets_keep_to_its_list(army):
    rules = GAMES[army.game]
    offers, points = plain_offers(rules, army), rules.usual_points
    fleets = best_musters(rules, army, offers, Dice(1), points, draws=20, most=4)
    assert fleets
    for each in fleets:
        assert not (*appraise(rules, each).problems, *breaches(army, rules, each, points))
    unarmed = ["Shuttle"] if army.name == "Colonial" else []
    assert FactionCheck(rules, army, (), Results()).untested == unarmed


def test_an_unarmed_ship_is_not_judged_by_a_fleet_of_its_own_kind():
    army = next(each for each in ARMIES if each.game == "eagles")
    first, *others = army.ships
    decoy = replace(first, design=replace(first.design, weapons=()))
    check = FactionCheck(EAGLES, replace(army, ships=(decoy, *others)), (), Results())
    assert check.untested == [decoy.name]
    assert [each.listing for each in check.ships] == others
