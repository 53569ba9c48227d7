import inspect
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from battles.balance import commands, rogue_files
from battles.balance.source import write_tariff
from battles.engine.core.errors import BadInput
from tests.engine.analysis.toy import Toy

SOURCE = """\
CONSTANTS: dict[str, float] = {
    "scale": 10.0,  # Kept.
    "guns": 0.5,
}
TRAITS = (Trait(name="Émigré", key="agile", price=5), Trait(key="slow", price=-10, budget=5))
"""


@pytest.fixture
def balance(monkeypatch, tmp_path):
    monkeypatch.setattr(rogue_files, "FOLDER", tmp_path)
    monkeypatch.setattr(commands, "find_game", lambda name: Toy())

    def invoke(tool, *options):
        return CliRunner().invoke(commands.balance, [tool, "toy", "--workers", "1", *options])

    return invoke


def test_writing_a_tariff_changes_only_its_numbers(tmp_path):
    (path := tmp_path / "prices.py").write_text(SOURCE, encoding="utf-8")
    assert write_tariff(tmp_path, {"scale": 9.875, "guns": 0.5, "agile": 12, "slow": -3}) == [path]
    expected = SOURCE.replace("10.0", "9.875").replace("price=5", "price=12").replace("-10", "-3")
    assert path.read_text(encoding="utf-8") == expected


def test_nothing_is_written_if_a_number_has_no_literal(tmp_path):
    (path := tmp_path / "prices.py").write_text(SOURCE, encoding="utf-8")
    with pytest.raises(BadInput, match="no literal was found for hull"):
        write_tariff(tmp_path, {"scale": 9.0, "hull": 1.0})
    assert path.read_text(encoding="utf-8") == SOURCE


def test_every_number_of_each_games_tariff_can_be_written(rules, tmp_path):
    package = shutil.copytree(Path(inspect.getfile(type(rules))).parent, tmp_path / rules.key)
    assert write_tariff(package, {key: 2 * value for key, value in rules.tariff.items()})


def test_a_fit_from_saved_battles_equals_one_fought_in_one_go(balance, tmp_path):
    keep = ("--keep", str(tmp_path / "fought.jsonl"))
    balance("fit", "--pairings", "60", *keep)
    resumed = balance("fit", "--pairings", "100", *keep)
    assert "60 saved pairings, 0 no longer legal, 40 to fight" in resumed.stderr
    assert "Log loss" in resumed.stdout
    assert resumed.stdout == balance("fit", "--pairings", "100").stdout


def test_a_champion_that_is_written_joins_the_rogues_and_the_next_fit_fights_it(balance):
    assert "0 rogues to fight" in balance("fit", "--pairings", "20").stderr
    balance("broken", "--steps", "0", "--battles", "2", "--write")
    (rogue,) = rogue_files.load(Toy())
    assert rogue.legal(Toy())
    assert "1 rogues to fight" in balance("fit", "--pairings", "20").stderr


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
        ("fairness --pairings 4 --battles 10 --worst 1", "the target is 85%"),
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
