"""The commands that need no database."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from battles.engine.core.fleetfile import fleet_json
from battles.engine.core.legality import appraise
from battles.engine.registry import GAMES, MATCHUPS
from fleet.site.cli import main

EAGLES = GAMES["eagles"]


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
        path.write_text(content if isinstance(content, str) else fleet_json(content), "utf-8")
        return path

    return save


def test_matchups_lists_every_ready_made_battle():
    rows = json.loads(run("matchups", "--json").stdout)
    assert [row["id"] for row in rows] == list(MATCHUPS)
    assert {row["game"] for row in rows} == set(GAMES)
    assert "dogfight-1" in run("matchups").stdout


def test_battle_prints_one_report_a_line_with_rising_seeds(rules, saved):
    a, b = map(saved, rules.stock.fleets[:2])
    lines = run("battle", a, b, "--seed", 5, "--count", 3, "--json").stdout.splitlines()
    assert [json.loads(line)["seed"] for line in lines] == [5, 6, 7]
    assert run("battle", a, b, "--seed", 6, "--json").stdout == lines[1] + "\n"


def test_battle_tells_the_story_with_its_rules(rules):
    matchup = rules.stock.matchups[0]
    story = run("battle", "--matchup", matchup.id).stdout
    assert "Round 1" in story
    assert matchup.a.ships[0].pilot.name in story


def test_the_same_battle_prints_the_same_bytes_in_any_process_and_never_starts_django(rules):
    script = (
        "import sys; from fleet.site.cli import main;"
        f"main(['battle', '--matchup', '{rules.stock.matchups[0].id}', '--count', '3', '--json'],"
        " standalone_mode=False); assert 'django' not in sys.modules"
    )
    first, second = (
        subprocess.run(
            [sys.executable, "-c", script],
            env={"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "12"
    )
    assert first == second != b""


@pytest.mark.parametrize("matchup", MATCHUPS)
def test_verify_accepts_an_honest_report(matchup, saved):
    report = run("battle", "--matchup", matchup, "--commanders", "standard,random", "--json").stdout
    assert run("verify", saved(report)).exit_code == 0


def test_verify_names_the_first_event_that_differs(saved):
    report = json.loads(run("battle", "--matchup", "dogfight-1", "--json").stdout)
    report["events"][9]["round"] = report["events"][12]["round"] = 99
    result = run("verify", saved(json.dumps(report)))
    assert (result.exit_code, result.stdout.splitlines()[0]) == (1, "Event 9 differs.")


def test_verify_sees_a_changed_outcome(saved):
    report = json.loads(run("battle", "--matchup", "dogfight-1", "--json").stdout)
    report["outcome"]["winner"] = "b" if report["outcome"]["winner"] == "a" else "a"
    result = run("verify", saved(json.dumps(report)))
    assert (result.exit_code, result.stdout.splitlines()[0]) == (1, "The outcome differs.")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "version: this report is version 99"),
        ({"rules_version": "0"}, "rules_version: this battle was fought under version 0"),
        ({"fleets": {}}, "fleets: expected two"),
        ({"events": 3}, "$.events"),
        ({"commanders": ["me", "you"]}, "commanders: “me”"),
    ],
)
def test_verify_refuses_a_report_that_it_cannot_fight(change, message, saved):
    report = json.loads(run("battle", "--matchup", "dogfight-1", "--json").stdout)
    result = run("verify", saved(json.dumps(report | change)))
    assert result.exit_code == 2
    assert message in result.stderr


def test_price_reports_an_illegal_fleet_without_failing(saved):
    fleet = replace(EAGLES.stock.fleets[0], points_limit=10)
    result = run("price", saved(fleet), "--json")
    said = json.loads(result.stdout)
    assert (result.exit_code, said["legal"], len(said["problems"])) == (0, False, 1)
    assert (
        said["points"] == sum(s["points"] for s in said["ships"]) == appraise(EAGLES, fleet).points
    )
    assert "not legal" in run("price", saved(fleet)).stdout


def test_bad_input_exits_2_and_names_the_cause_on_stderr(saved):
    good, other = saved(EAGLES.stock.fleets[0]), saved(GAMES["woehammer"].stock.fleets[0])
    empty = saved(replace(EAGLES.stock.fleets[0], ships=()))
    for words, cause in [
        (("battle", good), "two fleet files"),
        (("battle", good, good, "--matchup", "dogfight-1"), "two fleet files"),
        (("battle", good, "nowhere.json"), "does not exist"),
        (("battle", good, other), "Games never mix"),
        (("battle", good, empty), "no ships"),
        (("battle", "--matchup", "dogfite-1"), "Did you mean “dogfight-1”?"),
        (("battle", good, good, "--scenario", "picnic"), "scenario: “picnic”"),
        (("battle", good, good, "--option", "weather=3"), "unknown field “weather”"),
        (("battle", good, good, "--commanders", "standard"), "--commanders"),
        (("battle", good, good, "--count", 0), "--count"),
        (("price", saved('{"format": ')), "JSON"),
        (("verify", good), "format: expected “readyroom.report”"),
    ]:
        result = run(*words)
        assert (result.exit_code, result.stdout) == (2, ""), words
        assert cause in result.stderr
