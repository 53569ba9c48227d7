"""The price formula."""

from itertools import permutations

import pytest

from battles.engine.core.legality import appraise
from battles.engine.core.pricing import Line
from battles.engine.registry import find_game
from tests.engine.own_traits.samples import ability, own
from tests.engine.woehammer import RULES
from tests.engine.woehammer.staging import entrant, gun


def worth(ship, **changes):
    return RULES.tally(ship.ship, ship.faction, {**RULES.tariff, **changes}).worth


def test_a_bill_names_everything_that_is_paid_for():
    ship = entrant("a1", "void_screen", "zealots", armour=2, berths=2, rank="veteran")
    assert [line.label for line in RULES.bill(ship.ship, ship.faction).lines] == [
        "Cruiser hull",
        "Lance",
        "Berths for 2 companies",
        "Armour 2",
        "Speed 8″",
        "Veteran captain",
        "Void Screen",
        "Zealots",
        "Keel and crew",
    ]


@pytest.mark.parametrize("constant", RULES.constants)
def test_every_constant_is_read_from_the_tariff(constant):
    guns = (gun(3, 14, ("port",)), gun(1, 12, ("fore",)))
    ship = entrant("a1", armour=2, speed=9, berths=1, rank="veteran", guns=guns)
    assert worth(ship, **{constant: RULES.constants[constant] * 1.1}) > worth(ship)


def test_every_traits_percentage_is_read_from_the_tariff():
    plain = worth(entrant("a1", berths=1))
    for key, trait in RULES.traits.items():
        ship = entrant("a1", key, berths=1)
        assert (worth(ship) < plain) == trait.hindrance, key
        assert worth(ship, **{key: 0}) == pytest.approx(plain), key


def test_a_ship_with_no_troops_gets_no_discount_for_poor_ones():
    assert worth(entrant("a1", "conscripts", "cramped_holds")) == worth(entrant("a1"))


def test_weapons_that_can_fire_together_cost_more_than_those_that_cannot():
    port, starboard = gun(4, arcs=("port",)), gun(4, arcs=("starboard",))
    assert worth(entrant("a1", guns=(port, port))) > worth(entrant("a1", guns=(port, starboard)))


def test_stock_fleets_come_close_to_the_usual_limit():
    assert all(appraise(RULES, f).points >= 0.95 * RULES.usual_points for f in RULES.stock.fleets)


@pytest.mark.parametrize(
    ("traits", "idle", "design"),
    [
        (("shipwright_clans",), "damage_control", {}),
        (("scrap_built",), "jury_rigged", {}),
        (("zealots",), "regimental_shrine", {"berths": 2}),
        ((), "drop_pods", {}),
        ((), "fire_control", {"guns": ()}),
        ((), own(evasion=1), {"speed": 4, "hull": "dreadnought"}),
        ((), ability("hit", "shoot_back"), {"guns": (), "berths": 2}),
    ],
)
def test_a_trait_that_can_do_nothing_costs_nothing_and_says_so(traits, idle, design):
    slow = ("ponderous",) * ("speed" in design)
    without = entrant("a1", *traits, *slow, **design)
    with_it = entrant("a1", *traits, *slow, idle, **design)
    assert worth(with_it) == worth(without)
    lines = RULES.bill(with_it.ship, with_it.faction).lines
    others = traits + slow
    why = "other traits leave it nothing to do" if others else "it does nothing on this ship"
    assert Line(f"{RULES.traits[idle].name} (free: {why})", 0) in lines


@pytest.mark.parametrize(("version", "printed"), [("2", False), ("3", True)])
def test_the_formula_says_that_an_idle_trait_is_free_only_where_it_is(version, printed):
    formula = " ".join(find_game("woehammer", version).formula)
    assert ("costs nothing" in formula, "dearest benefit" in formula) == (printed, printed)


@pytest.mark.parametrize("effect", ["morale", "repair"])
def test_among_traits_that_share_a_cap_no_benefit_saves_and_no_hindrance_costs(effect):
    keys = [key for key, trait in RULES.traits.items() if effect in trait.effects]
    for *others, added in (each for size in (2, 3) for each in permutations(keys, size)):
        before, after = (worth(entrant("a1", *others, *more, berths=2)) for more in ((), (added,)))
        assert after <= before if RULES.traits[added].hindrance else after >= before
