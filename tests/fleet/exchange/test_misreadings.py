"""Sheets that invite a wrong reading give the right one, or a refusal with the row and cause."""

import csv
import json
from io import StringIO

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import write_fleet
from fleet.exchange.files import read_fleet_file, read_roster_file
from tests.fleet.exchange.sheets import CLEAN, NIGHT_WATCH, as_csv, as_xlsx, read, refusal
from tests.fleet.exchange.test_as_brought import CREWED, TERN, merging, pilots
from tests.fleet.exchange.test_exports import export, named

HEAD = CREWED[0]


def ship(pilot="Ash", design="Tern"):
    return [design, *TERN[1:], pilot, "veteran"]


def designs(fleet):
    return [ship.design.name for ship in fleet.ships]


def recruits(text):
    return [r.pilot.name for r in read_roster_file(text.encode(), "eagles").content.recruits]


def merged_over_three(quantity):
    table = [[*HEAD, "qty"], *([*ship(name), quantity] for name in ("Ash", "Elm", "Oak"))]
    return as_xlsx(table, merging(*(f"{column}2:{column}4" for column in "ABCDEFGHK")))


def test_a_merged_quantity_counts_its_rows_together():
    assert pilots(read(merged_over_three("3"))) == ["Ash", "Elm", "Oak"]
    assert "Row 2: a quantity of 5 is merged over 3 ships" in refusal(merged_over_three("5"))
    table = [HEAD, ship("Ash", "2x Tern"), ship("Elm")]
    assert pilots(read(as_xlsx(table, merging("A2:A3")))) == ["Ash", "Elm"]


@pytest.mark.parametrize("cell", ["2x Tern", "2 X Tern", "2×Tern", "Tern x2", "Tern (×2)"])
def test_a_quantity_in_the_ships_cell(cell):
    reading = read_fleet_file(as_csv([HEAD, ship("Ash & Elm", cell)]))
    assert designs(reading.content) == ["Tern", "Tern"]
    assert reading.notes == ("Row 2 is 2 ships, flown by Ash, Elm.",)


@pytest.mark.parametrize("name", ["Tern X2", "2 X-ray", "4x4"])
def test_a_name_with_an_x_is_no_quantity(name):
    assert designs(read(as_csv([HEAD, ship(design=name)]))) == [name]


@pytest.mark.parametrize("heading", ["Number", "Amount", "No.", "#"])
def test_other_headings_for_a_quantity(heading):
    table = [[heading, *HEAD], ["2", *ship()], ["1", *ship("Elm", "Auk")], ["3", "Total"]]
    assert designs(read(as_csv(table))) == ["Tern", "Tern", "Auk"]


@pytest.mark.parametrize("numbers", [["1", "2"], ["3", "1", "2"], ["101", "117"], ["A1"]])
def test_row_numbers_and_hull_numbers_are_no_quantities(numbers):
    reading = read_fleet_file(as_csv([["#", *HEAD], *([n, *ship(f"P{n}")] for n in numbers)]))
    assert len(reading.content.ships) == len(numbers)
    assert "was taken for numbering" in reading.notes[0]


def test_pilots_may_be_listed_one_a_line_and_at_any_length():
    names = [f"Lieutenant Ash, number {n}" for n in range(4)]
    assert pilots(read(as_xlsx([[*HEAD, "qty"], [*ship("\n".join(names)), "4"]]))) == names


@pytest.mark.parametrize(("cell", "quantity"), [("Ash\nElm", ""), ("Ash, Elm", "3")])
def test_too_many_or_too_few_pilots_are_refused(cell, quantity):
    assert "Row 2: 2 names are listed" in refusal(as_csv([[*HEAD, "qty"], [*ship(cell), quantity]]))


@pytest.mark.parametrize("separator", "\t,;")
def test_quotation_marks_in_names(separator):
    def sheet(*names):
        return "".join(f"{name}{separator}ace\n" for name in ("name", *names)).replace(
            "ace", "skill", 1
        )

    names = ['"Kite" Moreau', 'Jo "Tin" Ray', '"Old" Al "Two"']
    assert recruits(sheet(*names)) == names
    for closing in ('"Kite" Moreau', 'Tall 6"', "Oak"):
        text = sheet('"Tin Ray', "Elm", closing).encode()
        assert "Row 2, column A: a quotation" in refusal(text, "eagles", reader=read_roster_file)


@pytest.mark.parametrize("label", ["Unspent", "Kitty", "Spare for upgrades"])
def test_what_follows_the_totals_with_no_stats_is_no_ship(label):
    gap = [""] * (len(HEAD) - 1)
    table = [[*HEAD, "points"], ship(), ["Total", *gap, "40"], [label, *gap, "260"]]
    assert designs(read(as_csv(table))) == ["Tern"]
    assert designs(read(as_csv([*table, ship("Elm", "Auk")]))) == ["Tern", "Auk"]


def test_a_pilot_may_be_called_count():
    assert recruits("name,skill\nCount,3\nElm,2\n") == ["Count", "Elm"]
    assert recruits("name,skill\nElm,2\nCount,3\n") == ["Elm", "Count"]
    assert recruits("name,skill\nElm,2\nOak,1\nCount,2\n") == ["Elm", "Oak"]


@pytest.mark.parametrize(
    "post",
    [
        "[code]{}[/code]",
        "[CODE]\n{}\n[/CODE]",
        'Try this: [quote="Sam, post: 7"]{}[/quote] Any good?',
        "Mine:\n```\n{}\n```\nThanks",
        "{}\n2x Auk would be better\n3 x 100 points is plenty",
    ],
)
def test_forum_text_among_tags_and_chat(post):
    text = export(NIGHT_WATCH, "txt").decode().strip()
    assert read(post.format(text).encode()) == NIGHT_WATCH


def test_a_sheet_inside_forum_tags():
    assert read(f"[code]{CLEAN}[/code]\n".encode()) == NIGHT_WATCH


@pytest.mark.parametrize(
    ("code_page", "names"),
    [
        ("1250", ["Paweł Żółć", "Małgorzata Dąb", "Michał Wałęsa"]),
        ("1251", ["Олег Смирнов", "Анна Белова", "Игорь Козлов"]),
    ],
)
def test_the_preview_names_the_encoding_and_shows_the_names(visit, owner, code_page, names):
    file = ContentFile(as_csv([HEAD, *map(ship, names)], f"cp{code_page}"), "fleet.csv")
    page = visit(owner).post(reverse("exchange:import_fleet"), {"file": file}, follow=True).text
    assert f"Read as Windows-{code_page}" in page
    assert all(name in page for name in names)


def test_an_accent_far_down_a_file_decides_its_encoding():
    first, rest = CLEAN.split("\n", 1)
    assert read((first + "\n" * 210_000 + rest).encode()) == NIGHT_WATCH


@pytest.mark.parametrize("name", ["a;=1+1;b", "a|=1+1"])
def test_a_name_with_another_separator_is_quoted(name):
    text = export(named(name), "csv").decode()
    assert text.count(name) == text.count(f'"{name}"') == 6
    assert next(csv.DictReader(StringIO(text)))["pilot"] == name


def own_trait(number=0, **more):
    return {"key": f"k{number}", "name": "Odd", "kind": "ship", "text": "Roll twice.", **more}


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ({"own_traits": [*map(own_trait, range(41))]}, "41 own traits are too many; the limit is"),
        ({"own_traits": [own_trait(text="x" * 241)]}, "Own trait 1, text: 241 characters is too"),
        ({"format": "readyroom.roster"}, "This is the wrong kind of file"),
        ({"version": 99}, "This file is version 99"),
        ({"game": None}, "The file does not say which game"),
        ({"points_limit": -1}, "Points limit: "),
        ({"ships": [{}]}, "Ship 1, design: is missing."),
    ],
)
def test_a_page_tells_one_fault_in_plain_words(change, sentence):
    data = write_fleet(NIGHT_WATCH) | {"version": 2} | change
    with pytest.raises(BadInput) as caught:
        read(json.dumps(data).encode())
    [said] = caught.value.sentences
    assert said.startswith(sentence)
