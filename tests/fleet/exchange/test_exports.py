"""What goes out comes back the same, and is inert on the way."""

import csv
import json
import unicodedata
from io import BytesIO, StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import validate
from msgspec.structs import replace
from openpyxl import load_workbook

from battles.engine.core.dice import Dice
from battles.engine.core.fleet import Doctrine, Faction, Fleet, Ship
from battles.engine.core.legality import appraise
from battles.engine.core.sampling import random_fleet, random_pilot
from battles.engine.registry import GAMES
from fleet.collection.pilots.models import Status
from fleet.exchange import exports
from fleet.exchange.files import read_fleet_file, read_roster_file
from fleet.exchange.formats.schema import fleet_schema
from fleet.exchange.rosters import Recruit, Roster
from fleet.exchange.sheets.layouts import STATUSES
from tests.fleet.exchange.sheets import NIGHT_WATCH, read, refusal

each_format = pytest.mark.parametrize("form", exports.READABLE)


def export(fleet, form):
    return exports.export_fleet(fleet, appraise(GAMES[fleet.game], fleet), form)


def named(name, lore=""):
    """A fleet in which everything that has a name has this one."""
    ship = NIGHT_WATCH.ships[0]
    weapons = (replace(ship.design.weapons[0], name=name),)
    design = replace(ship.design, name=name, ship_class=name, weapons=weapons)
    ships = (Ship(design=design, crew={"pilot": replace(ship.pilot, name=name)}),)
    return replace(NIGHT_WATCH, name=name, faction=Faction(name=name, lore=lore), ships=ships)


@each_format
def test_stock_and_random_fleets_come_back_whole(rules, form):
    for fleet in (*rules.stock.fleets[:3], *(random_fleet(rules, Dice(n), 6) for n in range(4))):
        reading = read_fleet_file(export(fleet, form))
        names = [pilot.name for ship in fleet.ships for pilot in ship.crew.values()]
        namesakes = sorted({name for name in names if names.count(name) > 1})
        assert reading.content == fleet
        assert sorted(note.partition(" has ")[0] for note in reading.notes) == namesakes


@each_format
def test_everything_that_a_draft_can_hold_comes_back(rules, form):
    stock = rules.stock.fleets[0].ships[0]
    every = {kind: tuple(t.key for t in getattr(rules, kind)) for kind in TRAIT_KINDS}
    weapon = replace(stock.design.weapons[0], traits=every["weapon_traits"])
    crew = {seat.key: replace(stock.pilot, traits=every["talents"]) for seat in rules.seats}
    fleet = Fleet(
        game=rules.key,
        name="Draft",
        faction=Faction(
            name="Hoarders",
            traits=every["faction_traits"],
            lore='- They say "more", and;\n\n\tthey  mean it.',
            colours=("#102030", "#1e5000"),
            emblem="star",
        ),
        points_limit=0,
        doctrine=Doctrine(aggression="reckless", target="weakest", withdraw="half"),
        ships=(
            Ship(design=replace(stock.design, weapons=(), silhouette="")),
            Ship(design=replace(stock.design, traits=every["ship_traits"]), crew=crew),
            Ship(design=replace(stock.design, weapons=(weapon,) * 12)),
        ),
    )
    assert read(export(fleet, form)) == fleet
    assert read(export(replace(fleet, ships=()), form)) == replace(fleet, ships=())


TRAIT_KINDS = ("ship_traits", "weapon_traits", "talents", "faction_traits")
AWKWARD = [
    *("=SUM(A1)", "+1", "-Ace", "@x", "'Tis", "'=x", "''", "＝1", "<b>", "#page[", "#N/A", "-"),
    *("None", "Total", "design", "007", "1e5", "TRUE", 'a,"b";c', "two  spaces", "a\xa0b"),
    *("_x0041_", "_x005F_", "```"),
]


@each_format
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_names_come_back_unchanged(name, form):
    assert read(export(named(name, name), form)) == named(name, name)


def test_no_cell_is_a_formula():
    for name in ("=SUM(A1)", "+1", "-Ace", "@x"):
        fleet = named(name, name)
        cells = list(csv.reader(StringIO(export(fleet, "csv").decode("utf-8-sig"))))[1]
        assert cells.count(f"'{name}") == 7
        assert name not in cells
        row = load_workbook(BytesIO(export(fleet, "xlsx"))).active[2]
        assert [(c.data_type, c.quotePrefix) for c in row if c.value == name] == [("s", True)] * 7


LETTERS = st.characters(exclude_categories=["Cc", "Cs"], exclude_characters="\ufffe\uffff")
TEXT = st.text(LETTERS | st.sampled_from("'=- \xa0"), max_size=12).map(
    lambda text: unicodedata.normalize("NFC", text).strip()
)


@given(TEXT.filter(bool), st.lists(TEXT, max_size=3), st.sampled_from(exports.READABLE))
def test_any_text_comes_back_unchanged(name, lines, form):
    fleet = named(name, "\n".join(lines).strip())
    assert read(export(fleet, form)) == fleet


def test_every_format_shows_the_same_bill_and_none_reads_it(rules):
    fleet = rules.stock.fleets[0]
    appraisal = appraise(rules, fleet)
    bills = [bill.points for bill in appraisal.bills]
    data = json.loads(export(fleet, "json"))
    validate(data, fleet_schema())
    assert (data["points"], [ship["points"] for ship in data["ships"]]) == (sum(bills), bills)
    rows = csv.DictReader(StringIO(export(fleet, "csv").decode()))
    assert [int(row["points"]) for row in rows] == bills
    *_, points = load_workbook(BytesIO(export(fleet, "xlsx"))).active.columns
    assert [cell.value for cell in points] == ["points", *bills]
    post = export(fleet, "txt").decode()
    assert f"{rules.name}, {sum(bills)} " in post
    assert all(f"[{bill} points]" in post for bill in bills)
    assert read(json.dumps({**data, "points": 1}).encode()) == fleet


def test_the_forum_post_groups_like_ships_and_says_what_is_illegal():
    lines = export(replace(NIGHT_WATCH, points_limit=1), "txt").decode().splitlines()
    assert lines[2:8] == [
        "Faction: Salt Guild",
        "",
        "2 × Tern (Scout)",
        "Speed 4, Durability 2, Combat 2",
        "Traits: Small Target",
        "Light laser: Arcs Fore, Range 12″, Power 2",
    ]
    assert lines[8].startswith("- Pilot: Renée, Veteran ★★★ [")
    assert lines[-2] == "Not legal:"


@each_format
def test_templates_import_as_they_are(rules, form):
    fleet = read(exports.fleet_template(rules, form))
    assert fleet == replace(rules.stock.fleets[0], name="My fleet")
    roster = read_roster_file(exports.roster_template(rules, form)).content
    assert [recruit.pilot.skill for recruit in roster.recruits] == [r.key for r in rules.ranks]


@each_format
def test_a_roster_comes_back_whole(rules, form):
    recruits = tuple(
        Recruit(replace(random_pilot(rules, Dice(n)), name=name), STATUSES[n % 4].key)
        for n, name in enumerate(AWKWARD)
    )
    for roster in (Roster(rules.key, recruits), Roster(rules.key, ())):
        assert read_roster_file(exports.export_roster(roster, form)).content == roster


def test_roster_files_know_the_statuses_that_the_site_does():
    assert [status.key for status in STATUSES] == Status.values


def test_a_roster_tells_its_game_by_headings_or_ranks_or_else_asks():
    assert read_roster_file(b"Captain,Rank\nVoss,3\n").content.game == "woehammer"
    assert read_roster_file(b"Name,Skill\nWren,Ace\n").content.game == "eagles"
    either = b"Name,Skill\nWren,3\n"
    assert "Choose the game" in refusal(either, reader=read_roster_file)
    [recruit] = read_roster_file(either, "galactica").content.recruits
    assert (recruit.pilot.skill, recruit.status) == ("average", "active")


def test_a_roster_names_its_faults():
    sheet = b"pilot,skill,talents,status\nWren,ace,Marksmen,asleep\n"
    message = refusal(sheet, "eagles", reader=read_roster_file)
    assert "Row 2, column C (talents)" in message
    assert "Did you mean “Marksman”?" in message
    assert "Row 2, column D (status)" in message
    data = exports.roster_template(GAMES["eagles"], "json").replace(b'"ace"', b'"deuce"')
    assert refusal(data, reader=read_roster_file).startswith("pilots[3].skill: “deuce”")
    assert "found “readyroom.fleet”" in refusal(
        export(NIGHT_WATCH, "json"), reader=read_roster_file
    )


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Night Watch", "night-watch"),
        ('../../"=SUM(A1)";\r\n', "sum-a1"),
        ("Звено 3", "звено-3"),
        ("\u202e<>", "ready-room"),
        ("NUL", "nul-file"),
    ],
)
def test_download_names_are_safe(name, stem):
    assert exports.download_name(name, "csv") == f"{stem}.csv"
