"""Sheets as people really save them."""

import unicodedata
from datetime import date

import pytest

from fleet.exchange.files import read_fleet_file
from fleet.exchange.sheets.layouts import fleet_layout, roster_layout
from tests.fleet.exchange.sheets import (
    CLEAN,
    NIGHT_WATCH,
    as_csv,
    as_xlsx,
    changed,
    read,
    refusal,
    renamed,
    rows,
    with_xml,
)

either_format = pytest.mark.parametrize("save", [as_csv, as_xlsx])


def test_the_clean_sheet_gives_its_values_and_its_game():
    fleet, ship = NIGHT_WATCH, NIGHT_WATCH.ships[0]
    assert (fleet.game, fleet.name, fleet.faction.name) == ("eagles", "Night Watch", "Salt Guild")
    assert [s.pilot.name for s in fleet.ships] == ["Renée", "Quill", "Bran"]
    assert ship.design.stats == {"speed": 4, "durability": 2, "combat": 2}
    assert (ship.design.traits, ship.pilot.skill) == (("small_target",), "veteran")
    assert ship.design.weapons[0].stats == {"arcs": ("fore",), "range": 12, "power": 2}
    assert read(CLEAN.encode(), "eagles") == fleet


def test_every_heading_that_we_write_names_its_own_column(rules):
    for layout in (fleet_layout(rules), roster_layout(rules)):
        assert [layout.find(c.heading)[0] for c in layout.columns] == list(layout.columns)


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_separator_and_encoding(delimiter, encoding):
    assert read(as_csv(rows(), encoding, delimiter=delimiter)) == NIGHT_WATCH


TEXTS = {
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "an unusual sep line": "sep=^\n" + CLEAN.replace(",", "^"),
    "spaces round separators": CLEAN.replace(",", " , "),
    "trailing separators": CLEAN.replace("\n", ",,\n") + ",,,,\n",
    "a code fence": f"```csv\n{CLEAN}```\n",
    "a comment": CLEAN + "# bring dice\n",
    "accents apart": unicodedata.normalize("NFD", CLEAN),
    "no-break and doubled spaces": CLEAN.replace("t l", "t\xa0l").replace("t W", "t  W"),
    "bare inch marks": CLEAN.replace(",12,", ',12",'),
    "a title in brackets": "[Draft] Night Watch, for Friday; v2\n" + CLEAN,
}


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_untidy_text_gives_the_same_fleet(text):
    assert read(text.encode()) == NIGHT_WATCH


TABLES = {
    "capital headings": [[h.upper() for h in rows()[0]], *rows()[1:]],
    "reversed columns": [row[::-1] for row in rows()],
    "a title": [["Fleet", "for Friday"], [], *rows()],
    "blank rows": [line for row in rows() for line in (row, [], [" "])],
    "a blank first column": [["", *row] for row in rows()],
    "repeated headings": [*rows()[:2], rows()[0], *rows()[2:]],
    "whole lines in one column": [[line] for line in CLEAN.splitlines()],
    "a remark below": [*rows(), [], ["Remember to bring dice"]],
    "a total in words": [*rows(), ["Total points: 200"]],
    "a totals row": [*rows(), ["Total", "", "", "", "10", "9", "5"]],
    "a totals row under design": [*rows(), ["", "", "TOTAL:", "", "10"]],
    "a units row": [rows()[0], ["(text)"] * 4 + [""] * 6 + ["[in]"], *rows()[1:]],
    "names on the first row only": [*rows()[:2], *(["", "", *row[2:]] for row in rows()[2:])],
    "short headings": renamed(speed="SPD", durability="Dur.", design="Ship", skill="Stars"),
    "wordy headings": renamed(range="Range (in)", power="Weapon Power", pilot="PilotName"),
    "numbered from one": renamed(weapon="Weapon #1", arcs="arcs_1", range="1st weapon range"),
    "points and notes": changed(points="999", notes="needs paint"),
    "a ship's own name": changed(ship="Old Faithful"),
    "dashes for nothing": changed(weapon_2="-", arcs_2="—", range_2="n/a", talents="None"),
    "a quantity of one": [[*row, "1" if n else "Qty"] for n, row in enumerate(rows())],
}


@either_format
@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_untidy_tables_give_the_same_fleet(save, table):
    assert read(save(table)) == NIGHT_WATCH


@pytest.mark.parametrize(
    ("column", "spellings"),
    [
        ("range", ["12.0", "12,0", '12"', "12″", "12”", "12 in", "12''", "1.2E+01", "１２", "+12"]),
        (
            "skill",
            ["3", "3.0", "VETERAN", "★★★", "★★★☆", "***", "⭐⭐⭐", "3 stars", "Veteran (3)"],
        ),
        ("traits", ["small_target", "SMALL-TARGET", "small target,", " Small  Target."]),
        ("arcs", ["Fore", "F", "front"]),
        ("weapon", ["Light\nlaser", " Light\tlaser "]),
    ],
)
def test_values_as_people_write_them(column, spellings):
    for spelling in spellings:
        assert read(as_csv(changed(**{column: spelling}))) == NIGHT_WATCH, spelling


@pytest.mark.parametrize("between", [",", ", ", ";", "/", " ", " + ", " and ", "\n"])
def test_lists_part_at_any_mark_though_names_have_several_words(between):
    traits = between.join(["Stealth Coating", "jammer", "Small Target"])
    table = changed(traits=traits, arcs=between.join(["port", "Fore"]))
    design = read(as_csv(table)).ships[0].design
    assert set(design.traits) == {"stealth_coating", "jammer", "small_target"}
    assert design.weapons[0].stats["arcs"] == ("fore", "port")


@pytest.mark.parametrize("arcs", ["all", "All round", "360°", "F/A/P/S"])
def test_all_arcs(arcs):
    [weapon] = read(as_csv(changed(arcs=arcs))).ships[0].design.weapons
    assert weapon.stats["arcs"] == ("fore", "aft", "port", "starboard")


@pytest.mark.parametrize(
    "headings",
    [
        ["weapon 2", "arcs 2", "range 2", "power 2", "traits 2"],
        ["Weapon2", "Weapon 2 arcs", "Range (2)", "2nd power", "weapon traits 2"],
        ["weapon", "arcs", "range", "power", "weapon 2 traits"],
    ],
)
def test_further_weapons(headings):
    table = rows()
    table[0] += headings
    table[1] += ["Dart", "aft", "18", "3", "Missile"]
    first, second = read(as_csv(table)).ships[0].design.weapons
    assert first == NIGHT_WATCH.ships[0].design.weapons[0]
    assert (second.name, second.traits) == ("Dart", ("missile",))
    assert second.stats == {"arcs": ("aft",), "range": 18, "power": 3}


def test_traits_in_numbered_columns_are_all_the_ships():
    table = changed(trait_2="Jammer")
    table[0][table[0].index("traits")] = "Trait 1"
    assert read(as_csv(table)).ships[0].design.traits == ("small_target", "jammer")


def test_a_second_seat_by_its_own_or_by_repeated_headings():
    ship = "design,speed,agility,body,gunner's seat,pilot,piloting,{}\n"
    ship += "Mule,7,2,3,Yes,Oak,4,Elm,poor,★★★★★\n"
    named = read(ship.format("gunner,gunner skill,gunner gunnery").encode())
    assert named == read(ship.format("gunner,piloting,gunnery (gunner)").encode())
    crew = named.ships[0].crew
    assert (named.game, named.ships[0].design.stats["gunner_seat"]) == ("galactica", True)
    assert (crew["pilot"].skill, crew["gunner"].skill) == ("veteran", "poor")
    assert crew["gunner"].stats["gunnery"] == "hotshot"


def test_a_captain_takes_the_pilots_seat():
    fleet = read(b"Design;Hull;Armor;Speed;Captain;Rank\nPike;Frigate;2;9;Voss;Legend\n")
    assert (fleet.game, fleet.name) == ("woehammer", "Imported fleet")
    assert (fleet.ships[0].pilot.name, fleet.ships[0].pilot.skill) == ("Voss", "legend")


@pytest.mark.parametrize("limit", ["1000", "1,000", "1.000", "1 000 pts", "1000.0"])
def test_a_points_limit_in_thousands(limit):
    assert read(as_csv(changed(points_limit=limit))).points_limit == 1000


@either_format
def test_a_number_can_be_a_name(save):
    ship = read(save(changed(design="109", pilot="7"))).ships[0]
    assert (ship.design.name, ship.pilot.name) == ("109", "7")


def test_what_is_not_read_or_may_be_a_slip_is_said():
    table = [*changed(paint_scheme="grey", notes="x", design="TERN"), ["Total", "", "", "", "10"]]
    assert read_fleet_file(as_csv(table)).notes == (
        "Column O (“paint scheme”) was not read.",
        "Row 5 was taken for totals, and not read.",
        "“TERN” and “Tern” are spelt differently, so they are two designs.",
    )


@either_format
@pytest.mark.parametrize(
    ("table", "message"),
    [
        (changed(speed="fast"), "Row 2, column E (speed): expected a whole number, not “fast”."),
        (changed(speed="3.5"), "Row 2, column E (speed): expected a whole number"),
        (changed(speed="40"), "Row 2, column E (speed): “40” is outside"),
        (changed(speed=""), "Row 2, column E (speed): it is blank"),
        (changed(range="30 cm"), "Row 2, column K (range): expected a whole number"),
        (changed(traits="Smal Target"), "Did you mean “Small Target”?"),
        (changed(traits="Jammer Decoys Stelth Coating"), "Did you mean “Stealth Coating”?"),
        (changed(traits="Jammer, missile"), "Missile is a weapon trait. Put it under “weapon tr"),
        (renamed(arcs="Facing"), "(Facing): there is no such column. Did you mean “arcs”?"),
        (changed(skill="9"), "Row 2, column N (skill): “9” is not a skill: 1 is Rookie"),
        (changed(skill="Ace (3)"), "is not a skill"),
        (changed(skill="2.5"), "Row 2, column N (skill)"),
        (changed(skill="-3"), "Row 2, column N (skill)"),
        (changed(weapon=""), "Row 2, column I (weapon): it is blank"),
        (changed(pilot="#REF!"), "#REF! is a spreadsheet error"),
        (changed(design="x" * 61), "61 characters is too long"),
        (changed(fleet="Day Watch"), "Row 3, column A (fleet): “Night Watch” differs from"),
        (changed(qty="some"), "Row 2, column O (qty): expected a whole number"),
        (changed(qty="49"), "Row 4: too many ships; the limit is 50."),
        (changed(weapon_2="Dart"), "Row 2 needs a column headed “range 2”."),
        (changed(pilot_2="Wren"), "Row 1, column O (pilot 2): there is no such column."),
        (changed(game="chess"), "Row 2, column O (game): “chess” is not a known game."),
        (renamed(traits="triats"), "column H (triats): there is no such column. Did you mean “tra"),
        (renamed(traits="Gizmos"), "column H (Gizmos): there is no such column. Did you mean “tra"),
        (renamed(combat="speed"), "column G (speed): column E has this heading too."),
        (renamed(range="range (cm)"), "Row 1, column K (range (cm)): there is no such column."),
        ([row[:5] + row[6:] for row in rows()], "there is no “durability” column"),
        (rows()[:1], "There are no ships below the headings."),
        (rows() + rows()[1:] * 16, "Row 52: too many ships; the limit is 50."),
        ([["date", "amount"], ["today", "3"]], "nor a sheet of ships"),
    ],
)
def test_a_fault_gets_its_row_column_and_cause(save, table, message):
    assert message in refusal(save(table))


def test_every_fault_is_listed_at_once():
    table = [["A title"], [], *changed(speed="x", skill="wizard")]
    table[5][10] = "far"
    places = [line.partition(" (")[0] for line in refusal(as_csv(table)).splitlines()]
    assert places == ["Row 4, column E", "Row 4, column N", "Row 6, column K"]


def test_utf_8_is_never_taken_for_a_code_page():
    assert read(CLEAN.replace("Renée", "A¼").encode()).ships[0].crew["pilot"].name == "A¼"


def test_a_russian_sheet_from_windows_is_read():
    names = {"Renée": "Иван Соколов", "Quill": "Мария Орлова", "Bran": "Пётр Волков"}
    text = CLEAN.replace("Night Watch", "Ночной дозор").replace("Salt Guild", "Соляная гильдия")
    for old, new in names.items():
        text = text.replace(old, new)
    assert read(text.encode("cp1251")) == read(text.encode())


def test_an_open_quote_does_not_swallow_later_ships():
    text = CLEAN.replace("skill\n", "skill,notes\n").replace("veteran\n", 'veteran,"new\n')
    assert "Row 2, column O: a quotation mark" in refusal(text.encode())


def test_an_unquoted_comma_does_not_lose_a_value():
    text = CLEAN.replace("skill\n", "skill,talents\n").replace("veteran", "veteran,Lucky,Evasive")
    assert "Row 2: it has more cells than there are headings" in refusal(text.encode())


def test_a_sheet_for_another_game_says_what_is_missing():
    assert "no “hull” column, which Woehammer needs" in refusal(CLEAN.encode(), "woehammer")


def test_a_sheet_that_names_its_game_needs_no_other():
    assert read(as_csv(changed(game="Eagles")), "woehammer") == NIGHT_WATCH


def test_cells_merged_downwards_speak_for_each_row():
    def merge(sheet):
        for column in "CDEFGHIJKL":
            sheet.merge_cells(f"{column}3:{column}4")
        sheet.merge_cells("A1:N1")

    assert read(as_xlsx([["Night Watch"], *rows()], merge)) == NIGHT_WATCH


def test_a_formula_gives_its_saved_result_or_says_that_it_has_none():
    data = as_xlsx(changed(speed="=2+2"))
    assert "Row 2, column E (speed): this formula has no saved result" in refusal(data)
    assert read(with_xml(data, b"</f><v />", b"</f><v>4</v>")) == NIGHT_WATCH


def test_a_cell_that_became_a_date_is_not_read_as_a_number():
    assert "made a date" in refusal(as_xlsx(changed(design=date(2026, 5, 1))))


def test_a_formatted_cell_far_away_costs_nothing():
    def format_the_last_cell(sheet):
        sheet["XFD1048576"].number_format = "0.0"

    assert read(as_xlsx(rows(), format_the_last_cell)) == NIGHT_WATCH


def test_the_worksheet_with_the_fleet_is_found_among_others():
    def add_notes(sheet):
        sheet.parent.create_sheet("Notes", 0).append(["design", "ideas"])
        sheet.parent.copy_worksheet(sheet).sheet_state = "hidden"

    assert read(as_xlsx(rows(), add_notes)) == NIGHT_WATCH


def test_two_fleets_in_one_workbook_need_a_choice():
    def add_reserves(sheet):
        sheet.parent.copy_worksheet(sheet).title = "Reserves"
        sheet.parent["Reserves"].delete_rows(2)

    data = as_xlsx(rows(), add_reserves)
    assert "Several worksheets have a table: “Sheet”, “Reserves”" in refusal(data)
    assert read(data, None, "reserves").ships == NIGHT_WATCH.ships[1:]
    assert "no worksheet called “Spares”" in refusal(data, None, "Spares")
