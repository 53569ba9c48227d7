"""Lists as people bring them: quantities, ships over several rows, footers and pasted text."""

import csv
from io import StringIO

import pytest
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import Doctrine, Faction, Ship
from battles.engine.core.sampling import random_fleet
from fleet.collection.fleets.services import import_fleet
from fleet.collection.pilots.models import Pilot
from fleet.exchange.files import read_fleet_file, read_roster_file
from fleet.exchange.models import Preview
from tests.fleet.exchange.sheets import (
    CLEAN,
    NIGHT_WATCH,
    as_csv,
    as_xlsx,
    changed,
    read,
    refusal,
    rows,
)
from tests.fleet.exchange.test_exports import export, named

HEADINGS = ["design", "speed", "durability", "combat", "weapon", "arcs", "range", "power"]
TERN = ["Tern", "4", "2", "2", "Laser", "fore", "12", "2"]
STING = ["Sting", "aft", "6", "1"]
CREWED = [[*HEADINGS, "pilot", "skill"], [*TERN, "Quill", "veteran"]]


def armament(fleet):
    return [[weapon.name for weapon in ship.design.weapons] for ship in fleet.ships]


def pilots(fleet):
    return [ship.pilot.name for ship in fleet.ships]


def merging(*ranges):
    return lambda sheet: [sheet.merge_cells(cells) for cells in ranges]


@pytest.mark.parametrize("three", ["3", "3x", "× 3", "3.0"])
def test_a_quantity_is_so_many_ships(three):
    table = [["Qty", *HEADINGS], [three, *TERN], ["", "Auk", *TERN[1:]], ["0", "Coot", *TERN[1:]]]
    reading = read_fleet_file(as_csv([*table, ["4"]]))
    assert [ship.design.name for ship in reading.content.ships] == ["Tern"] * 3 + ["Auk"]
    assert set(reading.notes) == {
        "Row 4 has a quantity of 0, and was left out.",
        "Row 5 was taken for totals, and not read.",
    }


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Ash, Elm and Oak", ["Ash", "Elm", "Oak"]),
        ("Ash", ["Ash", "Ash 2", "Ash 3"]),
        ("", ["Tern pilot", "Tern pilot 2", "Tern pilot 3"]),
    ],
)
def test_each_ship_of_a_quantity_has_a_pilot_of_its_own(cell, names):
    reading = read_fleet_file(as_csv([[*CREWED[0], "quantity"], [*TERN, cell, "veteran", "3"]]))
    assert pilots(reading.content) == names
    assert reading.notes == (f"Row 2 is 3 ships, flown by {', '.join(names)}.",)


@pytest.mark.parametrize(
    "data",
    [
        as_xlsx([*CREWED, [""] * 4 + STING], merging(*(f"{c}2:{c}3" for c in "ABCDIJ"))),
        as_xlsx([*CREWED, [""] * 4 + STING], merging("A2:A3", "H2:H3")),
        as_csv([*CREWED, [""] * 4 + STING]),
        as_csv([*CREWED, ["Tern", "", "", "", *STING]]),
    ],
    ids=["merged", "partly merged", "blank", "named again"],
)
def test_a_ship_over_two_weapon_rows_is_one_ship(data):
    assert (armament(read(data)), pilots(read(data))) == ([["Laser", "Sting"]], ["Quill"])


def test_a_further_row_may_add_traits_and_a_second_seat():
    sheet = "design,speed,agility,body,gunner's seat,pilot,skill,gunner,gunner skill\n"
    [ship] = read(f"{sheet}Mule,7,2,3,yes,Oak,4,,\n,,,,,,,Elm,poor\n".encode()).ships
    assert [member.name for member in ship.crew.values()] == ["Oak", "Elm"]
    [ship] = read(as_csv([[*HEADINGS, "traits"], [*TERN, "Jammer"], [""] * 8 + ["Decoys"]])).ships
    assert set(ship.design.traits) == {"jammer", "decoys"}


def test_one_pilot_in_two_seats_is_never_passed_without_a_word():
    table = [*CREWED, [*TERN[:4], *STING, "QUILL", "veteran"]]
    for data in (as_csv(table), export(read(as_csv(table)), "json")):
        assert "Quill has 2 seats (ships 1, 2)" in read_fleet_file(data).notes[0]


FOOTERS = {
    "bare sums": [["", "", "", "", "10", "9", "5"]],
    "an average": [["", "", "Average", "", "3", "3", "2"]],
    "a wordy total": [["", "", "Total (3 ships)", "", "10", "9", "5"]],
    "points left": [[], ["", "", "Points left", "", "23"]],
    "a label and its text": [["Notes:", "bring dice"]],
    "a short remark": [["", "", "Good luck!"]],
    "a remark under a stat": [["", "", "", "", "check with Sam"]],
    "several": [["Total", "", "", "", "10"], [], ["Updated", "in May"], ["", "", "Limit: 300"]],
}


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
@pytest.mark.parametrize("footer", FOOTERS.values(), ids=FOOTERS)
def test_sums_and_remarks_under_the_table_are_passed_over_with_a_note(save, footer):
    reading = read_fleet_file(save([*rows(), *footer]))
    assert reading.content == NIGHT_WATCH
    assert len(reading.notes) == len([row for row in footer if row])


@pytest.mark.parametrize(
    "last", [["Auk"], ["Auk", "2", "5"], ["", *TERN[1:]], ["", "", "", "", "Sting", "aft"]]
)
def test_a_faulty_last_row_is_not_taken_for_a_remark(last):
    assert "Row 3" in refusal(as_csv([HEADINGS, TERN, last]))


def test_a_roster_may_have_a_footer_too():
    reading = read_roster_file(b"name,skill\nQuill,ace\n\nUpdated:,last week\n", "eagles")
    assert (len(reading.content.recruits), len(reading.notes)) == (1, 1)


def as_a_forum_has_it(fleet):
    ships = tuple(replace(s, design=replace(s.design, silhouette="")) for s in fleet.ships)
    faction = Faction(name=fleet.faction.name, traits=fleet.faction.traits)
    return replace(fleet, ships=ships, faction=faction, doctrine=Doctrine())


def test_forum_text_reads_back(rules):
    draft = replace(rules.stock.fleets[0], ships=(Ship(design=rules.stock.designs[0]),))
    for fleet in (*rules.stock.fleets, draft):
        reading = read_fleet_file(export(fleet, "txt"))
        assert (reading.content, reading.notes) == (as_a_forum_has_it(fleet), ())
    for seed in range(20):
        text = export(random_fleet(rules, Dice(seed), 6), "txt")
        assert export(read(text), "txt") == text


@pytest.mark.parametrize("name", ["Ace, Jr.", "Mk II: Revenge", "Traits", "a; b", "007"])
def test_forum_text_keeps_awkward_names(name):
    assert read(export(named(name), "txt")) == named(name)


def test_forum_text_may_be_quoted_among_chat():
    text = export(NIGHT_WATCH, "txt").decode().replace("\n- ", "\n• ").replace("×", "x")
    quoted = "".join(f"> {line}\r\n" for line in text.splitlines())
    reading = read_fleet_file(f"Thoughts?\n{quoted}Be kind: it is my first".encode())
    assert (reading.content, len(reading.notes)) == (NIGHT_WATCH, 2)


def test_a_fault_in_forum_text_names_its_line():
    text = export(NIGHT_WATCH, "txt").replace(b"Speed 4", b"Speed 40").replace(b"Rookie", b"Wizard")
    assert [line[:8] for line in refusal(text).splitlines()] == ["Line 6: ", "Line 15:"]


def test_rows_or_forum_text_can_be_pasted(visit, owner):
    cells = as_csv([["", *row] for row in rows()], delimiter="\t")
    for text in (cells, export(NIGHT_WATCH, "txt")):
        page = visit(owner).post(reverse("exchange:import_fleet"), {"text": text.decode()})
        assert Preview.objects.get(pk=page.url.split("/")[-2]).subject == NIGHT_WATCH
    assert "or paste the text" in visit(owner).post(reverse("exchange:import_fleet")).text


def test_an_encoding_that_had_to_be_guessed_is_named():
    [note] = read_fleet_file(CLEAN.encode("cp1252")).notes
    assert "read as Windows-1252. If any name looks wrong, save it as xlsx" in note
    assert "not Unicode" in read_fleet_file(as_csv(changed(pilot="Иван"), "cp1251")).notes[0]
    for data in (CLEAN.encode(), CLEAN.encode("utf-16"), as_csv(changed(pilot="Ren"))):
        assert read_fleet_file(data).notes == ()


@pytest.mark.parametrize("name", ["007", "1-2", "3/4", "1e5", "Mar 3", "TRUE", "12:30", "50%"])
def test_a_name_that_a_spreadsheet_would_convert_stays_text(name):
    data = export(named(name), "csv")
    assert next(csv.DictReader(StringIO(data.decode())))["pilot"] == f"'{name}"
    assert read(data) == named(name)


def test_an_import_seats_your_dead_pilot_in_a_draft_and_makes_no_double(visit, owner):
    import_fleet(user=owner, content=NIGHT_WATCH)
    Pilot.objects.filter(owner=owner, name="Quill").update(status="dead")
    client = visit(owner)
    preview = client.post(reverse("exchange:import_fleet"), {"text": CLEAN}).url
    assert "Quill is on your roster as dead" in client.get(preview).text
    fleet = client.post(preview, {"name": "Again"}, follow=True).context["fleet"]
    assert fleet.appraisal.problems == ("Ship 2 (Tern): Quill is dead and cannot fly.",)
    assert Pilot.objects.owned_by(owner).count() == 3
