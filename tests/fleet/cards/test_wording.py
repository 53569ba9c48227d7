"""Cards and rosters leave nothing and no one out."""

import pytest
from msgspec.structs import replace

from battles.art import silhouette_of
from battles.engine.core.fleet import NO_FACTION
from battles.engine.registry import GAMES
from fleet.cards import lettering
from fleet.cards.content import card_of
from fleet.cards.press import Job
from fleet.cards.printing import Subject, fleet_pack
from tests.fleet.cards import proofs
from tests.fleet.cards.test_cards import flown_by


def test_a_trait_says_which_figure_includes_it():
    rules = GAMES["eagles"]
    ship = rules.stock.fleets[0].ships[0]
    ship = replace(ship, design=replace(ship.design, traits=("racing_engines", "jammer")))
    notes = {note.name: note.text for note in card_of(rules, ship, NO_FACTION).notes}
    assert notes["Racing Engines"].endswith("Already in SPD, Save.")
    assert "Already" not in notes["Jammer"]


def test_the_roster_names_gunners():
    fleets = GAMES["galactica"].stock.fleets
    fleet, ship = next((f, s) for f in fleets for s in f.ships if "gunner" in s.crew)
    roster = proofs.words(proofs.pages(fleet_pack(Subject(fleet)).files[0])[0])
    assert proofs.squeezed(f"Gunner: {ship.crew['gunner'].name}") in roster


def test_a_capital_ship_with_no_silhouette_is_drawn_by_its_hull():
    rules, job = GAMES["woehammer"], Job(NO_FACTION)
    for design in rules.stock.designs:
        assert silhouette_of(replace(design, silhouette=""), rules) == design.silhouette
    ship = rules.stock.fleets[0].ships[0]
    imported = replace(ship, design=replace(ship.design, silhouette=""))
    assert job.card(rules, imported, None)["art"] == job.card(rules, ship, None)["art"]


@pytest.mark.parametrize("name", ["נשר", "صقر", "ハヤブサ"])
def test_another_script_prints_in_a_font_of_the_hosts(name):
    if not set(map(ord, name)) <= lettering._hosts_repertoire():
        pytest.skip("This host has no font for that script.")
    printed = fleet_pack(Subject(flown_by(name)))
    assert printed.notice == ""
    assert set(name) <= set(proofs.words(proofs.pages(printed.files[0])[0]))
