"""EH11: the bill, and the limits that stand in for a price."""

import pytest

from battles.engine.core.fleet import Faction, Fleet
from battles.engine.core.legality import appraise
from tests.engine.eagles import RULES
from tests.engine.eagles.scene import gun, ship
from tests.engine.own_traits.samples import own


def worth(craft):
    return RULES.worth(craft, Faction(), RULES.tariff)


def markup_for(key, power=3, **hull):
    plain, fitted = (ship(guns=[gun(*keys, power=power)], **hull) for keys in ((), (key,)))
    return worth(fitted) / worth(plain)


@pytest.mark.parametrize("key", ["missile", "torpedo", "dazzling"])
def test_what_needs_no_good_gunner_costs_most_on_a_poor_shot_and_is_never_a_discount(key):
    assert markup_for(key, combat=0) > markup_for(key, combat=5) >= 1
    assert markup_for(key, combat=5, durability=6, skill="rookie") >= 1


@pytest.mark.parametrize("key", ["torpedo", "small_magazine"])
def test_few_shots_save_least_on_a_ship_that_will_not_live_to_run_out(key):
    assert markup_for(key, durability=1) > markup_for(key, durability=6)


def test_a_torpedo_on_a_sturdy_hull_costs_more_than_a_gun_and_its_price_is_called_unsure():
    assert markup_for("torpedo", durability=5, combat=2, skill="experienced") > 1.1
    assert list(RULES.price_doubts(ship(guns=[gun("torpedo", power=3)]).design))


def test_a_marksman_pays_for_damage_as_well_as_attack():
    marksman = ship(talents=("marksman",), skill="ace")
    assert worth(marksman) > RULES.worth(marksman, Faction(), {**RULES.tariff, "aimed_damage": 0})


def test_eh11_a_better_gun_costs_more_on_a_better_hull():
    def upgrade(**hull):
        weak, strong = (ship(guns=[gun(power=power)], **hull) for power in (1, 4))
        return RULES.bill(strong, Faction()).points - RULES.bill(weak, Faction()).points

    assert upgrade(durability=6, combat=4) > 2 * upgrade(durability=1, combat=1)


@pytest.mark.parametrize(("key", "least"), [("missile", 2), ("torpedo", 3)])
def test_a_missile_needs_power_and_its_markup_grows_with_the_pilot(key, least):
    def markup(skill):
        plain, guided = (ship(guns=[gun(*keys)], skill=skill) for keys in ((), (key,)))
        return RULES.bill(guided, Faction()).points / RULES.bill(plain, Faction()).points

    assert not list(RULES.design_problems(ship(guns=[gun(key, power=least)]).design))
    (problem,) = RULES.design_problems(ship(guns=[gun(key, power=least - 1)]).design)
    assert f"needs power {least}" in problem
    assert markup("ace") > 1.1 * markup("rookie")


def test_eh11_an_attack_bonus_costs_most_on_a_ship_that_can_hardly_hit_without_it():
    assert markup_for("accurate", power=2, combat=0) > markup_for("accurate", power=2, combat=5) > 1


def test_eh11_a_swarm_of_the_cheapest_ships_is_a_draft():
    def problems(*ships):
        return appraise(RULES, Fleet(game="eagles", name="Gnats", ships=ships)).problems

    gnat = ship(guns=[gun(power=1)], speed=1, durability=1, combat=0, skill="rookie")
    assert problems(*[gnat] * 9) == problems(*RULES.stock.fleets[0].ships * 10) == ()
    (problem,) = problems(*[gnat] * 10)
    assert "must cost at least 30 points a ship" in problem


def test_a_design_may_have_only_one_hindrance():
    assert not list(RULES.design_problems(ship("armoured", "brittle").design))
    problems = RULES.design_problems(ship("volatile", "brittle").design)
    assert list(problems) == ["It has 2 hindrances; the limit is 1."]


def test_a_bill_names_each_thing_that_is_paid_for():
    bill = RULES.bill(ship("brittle", talents=("lucky",)), Faction(traits=("drilled",)))
    assert [line.label for line in bill.lines] == [
        "Standard airframe",
        "Gun",
        "Durability 3",
        "Combat 2",
        "Speed 3",
        "Experienced pilot",
        "Brittle",
        "Lucky",
        "Drilled",
    ]


def test_stock_fleets_are_near_the_usual_points():
    for fleet in RULES.stock.fleets:
        assert 0.95 * RULES.usual_points <= appraise(RULES, fleet).points <= RULES.usual_points


@pytest.mark.parametrize("key", ["damage_control", "armoured"])
def test_what_needs_a_ship_to_survive_a_hit_costs_most_on_a_sturdy_one(key):
    frail, sturdy = (worth(ship(key, durability=n)) / worth(ship(durability=n)) for n in (1, 6))
    assert 0 < frail - 1 < (sturdy - 1) / 1.5


@pytest.mark.parametrize("effect", ["attack", "damage", "defence", "armour"])
def test_a_condition_never_makes_an_own_trait_dearer(effect):
    always, *others = (
        worth(ship(own(when=when.key, **{effect: 1}), durability=6))
        for when in RULES.vocabulary.whens
    )
    assert max(others) <= always + 1e-9


def test_cards_cost_most_in_a_fleet_of_few_ships_and_hunting_in_packs_least():
    def markup(key, **hull):
        return RULES.worth(ship(**hull), Faction(traits=(key,)), RULES.tariff) / worth(ship(**hull))

    cheap, dear = {"speed": 1, "durability": 1}, {"speed": 6, "durability": 6}
    assert markup("tacticians", **dear) > markup("tacticians", **cheap) + 0.1
    assert markup("pack_hunters", **cheap) > markup("pack_hunters", **dear) + 0.1


def test_eh11_power_costs_most_on_a_ship_that_often_strikes_home():
    def markup(combat):
        weak, strong = (ship(guns=[gun(power=power)], combat=combat) for power in (1, 4))
        return RULES.bill(strong, Faction()).points / RULES.bill(weak, Faction()).points

    assert markup(5) > markup(1) > 1


def test_eh11_more_damage_costs_most_on_a_weak_gun():
    def markup(power):
        plain, piercing = (ship(guns=[gun(*keys, power=power)]) for keys in ((), ("piercing",)))
        return RULES.bill(piercing, Faction()).points / RULES.bill(plain, Faction()).points

    assert markup(1) > markup(4) > 1


def test_a_screen_that_cannot_better_the_save_is_free_and_the_card_shows_the_save():
    capped = ship("deflectors", speed=4, talents=("lucky",))
    line = RULES.bill(capped, Faction()).lines[-1]
    assert (line.label, line.points) == ("Lucky (no save is better than 4+)", 0)
    assert RULES.sheet(capped, Faction()).stats[-1].value == "4+"
    assert RULES.bill(ship("deflectors", talents=("lucky",)), Faction()).lines[-1].points > 0


@pytest.mark.parametrize("speed", range(1, 7))
@pytest.mark.parametrize("screens", [(), ("deflectors",)])
def test_racing_engines_never_save_more_on_screens_than_they_cost(speed, screens):
    craft = ship(*screens, speed=speed)
    slow, fast = (
        RULES.worth(craft, Faction(traits=("shield_makers", *engines)), RULES.tariff)
        for engines in ((), ("racing_engines",))
    )
    assert round(fast - slow, 6) >= 0


@pytest.mark.parametrize(("durability", "combat", "points"), [(2, 0, 10), (5, 2, 20)])
def test_a_fast_unarmed_decoy_is_no_bargain(durability, combat, points):
    decoy = ship(guns=[], skill="rookie", speed=6, durability=durability, combat=combat)
    assert round(worth(decoy)) >= points


def test_the_formula_adds_a_lucky_six_before_the_traits_that_multiply_it():
    printed = " ".join(RULES.formula)
    assert printed.index("{lucky_six}") < printed.index("Small Magazine multiplies")


def test_the_formula_names_each_trait_that_costs_more_with_more_arcs():
    (line,) = (line for line in RULES.formula if "{snap_exponent}" in line)
    for trait in RULES.traits.values():
        if max(trait.reactions, trait.reflexes, trait.snap_range) > 0:
            assert trait.name in line


@pytest.mark.parametrize("constant", RULES.constants)
def test_every_constant_is_printed_in_the_formula(constant):
    assert any(f"{{{constant}{end}" in "".join(RULES.formula) for end in "}:")
