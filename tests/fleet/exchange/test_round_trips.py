"""Random factions, fleets and rosters with awkward names, and the largest, go out and come back."""

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import (
    MAX_LORE,
    MAX_NAME,
    MAX_OWN_TRAITS,
    MAX_POINTS,
    MAX_SHIPS,
    MAX_WEAPONS,
    OwnTrait,
)
from battles.engine.core.fleetfile import MAX_BYTES
from battles.engine.core.own_traits.file import MAX_FLAVOUR, MAX_TEXT
from battles.engine.core.own_traits.sampling import given_to, random_own
from battles.engine.core.sampling import random_fleet, random_pilot
from battles.engine.registry import ARMIES, GAMES, read_army
from fleet.exchange import exports, rosters
from fleet.exchange.files import read_roster_file
from fleet.exchange.formats.decoding import decode_json
from fleet.exchange.rosters import Recruit, Roster, in_parts
from fleet.exchange.services import import_roster
from fleet.exchange.sheets.layouts import MAX_PILOTS, STATUSES
from tests.fleet.exchange.sheets import NIGHT_WATCH, read
from tests.fleet.exchange.test_as_brought import as_a_forum_has_it
from tests.fleet.exchange.test_exports import AWKWARD, TEXT, export

PLAIN_ENOUGH = [
    *('"Kite" Moreau', '"Tin', '6"', "a;=1+1;b", "2x Gull", "Gull x2", "Count", "Ash, Elm & Oak"),
    *("Łukasz", "Иван", "שרה", "李", "# 1", "Mk II: Revenge", "Pilot", "No crew", "[Red]", "{x}"),
]
NAMES = st.sampled_from([*AWKWARD, *PLAIN_ENOUGH]) | TEXT.filter(bool)
RULES = st.sampled_from(list(GAMES.values()))
DICE = st.integers(0, 10**6).map(Dice)
FORMS = st.sampled_from(exports.READABLE)


def renamed(fleet, name):
    """Everything in the fleet takes a name from `name()`."""
    ships = []
    for ship in fleet.ships:
        weapons = tuple(replace(weapon, name=name()) for weapon in ship.design.weapons)
        design = replace(ship.design, name=name(), ship_class=name(), weapons=weapons)
        crew = {seat: replace(pilot, name=name()) for seat, pilot in ship.crew.items()}
        ships.append(replace(ship, design=design, crew=crew))
    faction = replace(fleet.faction, name=name())
    return replace(fleet, name=name(), faction=faction, ships=tuple(ships))


@settings(max_examples=25)
@given(st.data(), RULES, DICE, FORMS)
def test_a_fleet_and_its_faction(data, rules, dice, form):
    fleet = renamed(random_fleet(rules, dice, 2), lambda: data.draw(NAMES))
    own = replace(random_own(rules, dice), name=data.draw(NAMES))
    ship, faction = given_to(own, fleet.ships[0], fleet.faction)
    lore = "\n".join(data.draw(st.lists(NAMES, max_size=3)))
    faction = replace(faction, lore=lore, colours=("#102030", "#1e5000"))
    fleet = replace(fleet, faction=faction, ships=(ship, *fleet.ships[1:]))
    assert read(export(fleet, form)) == fleet


@settings(max_examples=25)
@given(st.data(), RULES, DICE)
def test_a_fleet_as_forum_text(data, rules, dice):
    names = st.sampled_from(PLAIN_ENOUGH)
    fleet = renamed(random_fleet(rules, dice, 2), lambda: data.draw(names))
    # The text gives the rank that someone flies at, which a GURPS character's skills decide.
    ships = tuple(
        replace(
            ship,
            crew={
                seat: replace(pilot, skill=rules.rank_of(pilot).key)
                for seat, pilot in ship.crew.items()
            },
        )
        for ship in fleet.ships
    )
    assert read(export(fleet, "txt")) == as_a_forum_has_it(replace(fleet, ships=ships))


@settings(max_examples=25)
@given(st.lists(NAMES, max_size=5), RULES, DICE, FORMS)
def test_a_roster(names, rules, dice, form):
    pilots = (replace(random_pilot(rules, dice), name=name) for name in names)
    roster = Roster(rules.key, tuple(Recruit(pilot, dice.pick(STATUSES).key) for pilot in pilots))
    assert read_roster_file(exports.export_roster(roster, form)).content == roster


@settings(max_examples=25)
@given(st.data(), st.sampled_from(ARMIES))
def test_a_faction_with_its_army_list(data, army):
    def awkward(named):
        return replace(named, name=data.draw(NAMES))

    ships = tuple(replace(listing, story=data.draw(NAMES)) for listing in army.ships)
    aces = tuple(replace(ace, pilot=awkward(ace.pilot)) for ace in army.aces[:1])
    army = replace(army, faction=awkward(army.faction), ships=ships, aces=aces)
    assert read_army(decode_json(exports.json_file(write_army(army)))) == army


def longest_trait(number, kind):
    return OwnTrait(
        key=f"own_{number:02}",
        name=f"{number:02}".ljust(MAX_NAME, "ж"),
        kind=kind,
        flavour="ж" * MAX_FLAVOUR,
        text="ж" * MAX_TEXT,
    )


def largest_fleet(traits_a_weapon=1):
    own = [longest_trait(number, "weapon") for number in range(MAX_OWN_TRAITS)]
    ship, ships = NIGHT_WATCH.ships[0], []
    for number in range(MAX_SHIPS):
        traits = tuple(own[number % len(own) :][:traits_a_weapon])
        weapons = (replace(ship.design.weapons[0], traits=traits),) * MAX_WEAPONS
        ships.append(replace(ship, design=replace(ship.design, weapons=weapons)))
    faction = replace(NIGHT_WATCH.faction, lore="ж" * MAX_LORE)
    fleet = replace(NIGHT_WATCH, ships=tuple(ships), faction=faction, points_limit=MAX_POINTS)
    return renamed(fleet, lambda: "ж" * MAX_NAME)


@pytest.mark.parametrize("form", [*exports.READABLE, "txt"])
def test_a_fleet_at_every_limit(form):
    fleet = largest_fleet()
    assert read(export(fleet, form)) == (as_a_forum_has_it(fleet) if form == "txt" else fleet)


def test_a_sheet_that_could_not_be_imported_is_not_exported():
    fleet = largest_fleet(traits_a_weapon=3)
    with pytest.raises(BadInput, match="Export the fleet as JSON"):
        export(fleet, "xlsx")
    assert read(export(fleet, "json")) == fleet


@pytest.mark.parametrize("form", exports.READABLE)
def test_a_roster_at_its_limit(form):
    rules = max(GAMES.values(), key=lambda rules: len(rules.crew_fields))
    pilot = replace(random_pilot(rules, Dice(1)), traits=(rules.talents[0].key,))
    recruits = [Recruit(replace(pilot, name=f"Pilot {n}")) for n in range(MAX_PILOTS + 1)]
    first, second = in_parts(Roster(rules.key, tuple(recruits)))
    assert (len(first.recruits), len(second.recruits)) == (MAX_PILOTS, 1)
    assert read_roster_file(exports.export_roster(first, form)).content == first


def test_a_wordy_roster_is_parted_by_size():
    pilot = replace(NIGHT_WATCH.ships[0].pilot, traits=(longest_trait(0, "talent"),))
    parts = in_parts(Roster("eagles", (Recruit(pilot),) * 1200))
    assert sum(len(part.recruits) for part in parts) == 1200
    assert len(exports.export_roster(parts[0], "csv")) < MAX_BYTES


def test_the_page_offers_a_long_roster_in_parts(visit, owner, monkeypatch):
    monkeypatch.setattr(rosters, "MAX_PILOTS", 2)
    recruits = tuple(Recruit(ship.pilot) for ship in NIGHT_WATCH.ships)
    import_roster(user=owner, roster=Roster("eagles", recruits))
    client, url = visit(owner), reverse("exchange:export_roster", args=["eagles", "csv"])
    assert f"{url}?part=2" in client.get(reverse("exchange:import_roster")).text
    files = (client.get(url, {"part": part}).getvalue() for part in ("1", "2", ""))
    assert [len(read_roster_file(file).content.recruits) for file in files] == [2, 1, 3]
    assert client.get(url, {"part": "3"}).status_code == 404
