import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.army_lists.limits import army_problems, breaches
from battles.engine.core.army_lists.refits import Refit, refit_of
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Fleet, Ship
from battles.engine.core.legality import design_problems
from battles.engine.registry import ARMIES, GAMES, read_army

WARDENS, EAGLES = ARMIES[0], GAMES["eagles"]
MERLIN, SWIFT, HERON, PELICAN, _ = (listing.design for listing in WARDENS.ships)
LONG_CANNON, WARNING_SHOT, *_ = WARDENS.armoury
QUELL = WARDENS.aces[0].pilot


def test_every_stock_faction_has_a_list():
    assert [a.faction for a in ARMIES] == [f for r in GAMES.values() for f in r.stock.factions]


@pytest.mark.parametrize("army", ARMIES, ids=lambda army: army.name)
def test_a_stock_list_is_full_and_every_option_can_be_taken(army):
    rules = GAMES[army.game]
    assert len(army.ships) >= 5
    assert len(army.aces) >= 2
    assert not list(army_problems(rules, army))
    assert read_army(write_army(army)) == army
    for listing in army.ships:
        last = tuple(weapon.name for weapon in listing.design.weapons[-1:])
        ways = [[Refit(add_traits=(key,))] for key in listing.traits] + [
            [Refit(add_weapons=(weapon,), drop_weapons=dropped) for dropped in ((), last)]
            for weapon in army.weapons_for(listing)
        ]
        assert ways
        for refits in ways:
            designs = (refit.applied_to(rules, listing.design) for refit in refits)
            assert not all(any(design_problems(rules, design)) for design in designs), refits


def found(*ships, points=300, faction=WARDENS.faction):
    ships = tuple(ship if isinstance(ship, Ship) else Ship(design=ship) for ship in ships)
    fleet = Fleet(game="eagles", name="", faction=faction, ships=ships)
    return list(breaches(WARDENS, EAGLES, fleet, points))


def flown(design, pilot):
    return Ship(design=design, crew={"pilot": pilot})


def test_options_may_be_added_or_swapped_in():
    swapped = replace(MERLIN, weapons=(LONG_CANNON,), traits=("gyro_sights",))
    added = replace(MERLIN, weapons=(*MERLIN.weapons, LONG_CANNON))
    assert found(swapped, flown(added, QUELL), SWIFT, SWIFT) == []


@pytest.mark.parametrize(
    ("ships", "words"),
    [
        ([SWIFT], "Merlin: the fleet has none, and its faction asks for at least 1."),
        ([MERLIN, PELICAN, PELICAN], "has 2, and its faction allows at most 1."),
        ([MERLIN, SWIFT, SWIFT, SWIFT], "one for every 150 points, which is 2 at 300."),
        ([MERLIN, ARMIES[1].ships[0].design], "(Jackal): It is not a ship of"),
        ([replace(MERLIN, stats=SWIFT.stats)], "Its figures are not those that its faction gives."),
        ([replace(MERLIN, traits=("armoured",))], "Armoured is not one of its options."),
        ([MERLIN, replace(HERON, traits=())], "It cannot give up Large Target."),
        ([replace(MERLIN, weapons=(WARNING_SHOT,))], "Warning shot is not one of its options."),
        ([replace(MERLIN, weapons=(LONG_CANNON,) * 2)], "Long cannon is not one of its options."),
        ([replace(MERLIN, weapons=())], "only for one of its options."),
        ([flown(MERLIN, QUELL)] * 2, "Auditor Quell can be fielded only once."),
        ([MERLIN, flown(SWIFT, QUELL)], "flies only the Merlin or Heron."),
        ([flown(MERLIN, replace(QUELL, traits=()))], "flies only as written"),
    ],
)
def test_each_breach_of_a_list_is_named(ships, words):
    [problem] = found(*ships)
    assert words in problem


def test_a_fleet_of_another_faction_breaks_the_list():
    assert found(MERLIN, faction=ARMIES[1].faction) == [
        "Its faction’s traits are not those of Meridian Wardens."
    ]


weapons = st.lists(
    st.sampled_from([LONG_CANNON, WARNING_SHOT, replace(WARNING_SHOT, name=LONG_CANNON.name)]),
    max_size=4,
)


@given(weapons, weapons)
def test_a_refit_gives_exactly_the_weapons_asked_for_even_among_namesakes(own, wanted):
    design = replace(MERLIN, weapons=tuple(own))
    fitted = refit_of(design, wanted, ()).applied_to(EAGLES, design)
    assert sorted(fitted.weapons, key=repr) == sorted(wanted, key=repr)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": "readyroom.fleet"}, "expected “readyroom.army”"),
        ({"version": 99}, "Upgrade Ready Room"),
        ({"ships": [{}] * 61}, "61 ships are too many; the limit is 60."),
        ({"armoury": []}, "“Long cannon” is not in the armoury."),
        ({"ships": []}, "“Merlin” is not a ship of this faction."),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(change, words):
    with pytest.raises(BadInput, match=words):
        read_army(write_army(WARDENS) | change)
