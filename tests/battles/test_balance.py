import json

import msgspec
import pytest
from click.testing import CliRunner

from battles.balance import commands, pairing_files, price_files, rogue_files
from battles.engine.core.versions import PriceTable
from tests.engine.analysis.toy import Toy


@pytest.fixture
def balance(monkeypatch, tmp_path):
    monkeypatch.setattr(rogue_files, "FOLDER", tmp_path)
    monkeypatch.setattr(commands, "find_game", lambda name, version: Toy())

    def invoke(tool, *options):
        return CliRunner().invoke(commands.balance, [tool, "toy", "--workers", "1", *options])

    return invoke


def test_a_versions_own_tariff_is_written_as_the_table_that_it_was_read_from(rules, tmp_path):
    price_files.save(path := tmp_path / "prices.json", rules, rules.tariff)
    assert json.loads(path.read_text()) == json.loads(price_files.path_of(rules).read_text())


def test_a_fit_writes_its_numbers_as_a_price_table(balance, monkeypatch, tmp_path):
    monkeypatch.setattr(price_files, "path_of", lambda rules: tmp_path / "1.json")
    balance("fit", "--pairings", "60", "--write")
    table = msgspec.json.decode((tmp_path / "1.json").read_bytes(), type=PriceTable)
    assert (set(table.constants), set(table.traits)) == (set(Toy().constants), set(Toy().traits))
    assert table.constants != Toy().constants


def test_a_fit_from_saved_battles_equals_one_fought_in_one_go(balance, tmp_path):
    keep = ("--keep", str(tmp_path / "fought.jsonl"))
    balance("fit", "--pairings", "60", *keep)
    resumed = balance("fit", "--pairings", "100", *keep)
    assert "60 saved pairings, 0 no longer legal, 40 to fight" in resumed.stderr
    assert "Log loss" in resumed.stdout
    assert resumed.stdout == balance("fit", "--pairings", "100").stdout


def test_a_champion_that_is_written_joins_the_rogues_and_the_next_fit_fights_it(balance, tmp_path):
    balance("broken", "--steps", "0", "--battles", "2", "--write")
    (rogue,) = rogue_files.load(Toy())
    balance("fit", "--pairings", "400", "--keep", str(kept := tmp_path / "fought.jsonl"))
    samples = pairing_files.load(kept, Toy())
    assert rogue.ship in [each.ships[0] for s in samples for each in (s.fleet, s.rival)]


def test_a_damaged_file_of_rogues_is_refused_by_line(balance, tmp_path):
    (tmp_path / "toy.jsonl").write_text("{\n")
    result = balance("broken")
    assert (result.exit_code, "toy.jsonl, line 1: not a fleet" in result.stderr) == (2, True)


def test_each_games_rogues_are_all_legal(rules):
    lines = (rogue_files.FOLDER / f"{rules.key}.jsonl").read_bytes().splitlines()
    assert len(rogue_files.load(rules)) == len(lines) > 0


def test_a_file_of_something_else_is_refused_and_left_alone(balance, tmp_path):
    (path := tmp_path / "notes.txt").write_text("Shopping list\n")
    result = balance("fit", "--keep", str(path))
    assert (result.exit_code, path.read_text()) == (2, "Shopping list\n")
    assert "line 1: not a saved pairing" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "finding"),
    [
        ("fairness --fleets 1 --battles 10 --worst 1", "This fleet plays like"),
        ("fairness --pairings 1 --battles 10 --small", "within 15%"),
        ("worth --only plated,jinx", "1 of 2 measurably help"),
        ("broken --steps 0 --battles 20", "Against a fresh field it wins"),
    ],
)
def test_each_tool_prints_its_finding(balance, arguments, finding):
    assert finding in balance(*arguments.split()).stdout


def test_an_unknown_game_exits_2_with_the_cause():
    result = CliRunner().invoke(commands.balance, ["fairness", "chess"])
    assert result.exit_code == 2
    assert "“chess” is not a known game" in result.stderr


def test_an_unknown_rules_version_exits_2_with_the_cause():
    result = CliRunner().invoke(commands.balance, ["fairness", "eagles", "--rules", "1"])
    assert (result.exit_code, "no version “1” of Eagles" in result.stderr) == (2, True)
