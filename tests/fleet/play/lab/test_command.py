import json

import pytest
from click.testing import CliRunner

from battles.engine.registry import MATCHUPS
from fleet.site.cli import main

MATCHUP = ("--matchup", next(iter(MATCHUPS)))


def readyroom(*arguments):
    return CliRunner().invoke(main, arguments)


def test_a_forecast_counts_the_battles_of_its_seeds_on_any_number_of_processes():
    common = (*MATCHUP, "--seed", "7", "--commanders", "random,standard", "--json")
    reports = readyroom("battle", *common, "--count", "25").stdout.splitlines()
    winners = [json.loads(report)["outcome"]["winner"] for report in reports]
    one, two = (readyroom("forecast", *common, "--trials", "25", "--workers", n) for n in "12")
    assert one.stdout == two.stdout
    assert "25/25" in two.stderr
    counts = [json.loads(two.stdout)[key] for key in ("trials", "a", "b", "draws")]
    assert counts == [25, *map(winners.count, ("a", "b", None))]


def test_the_plain_account_says_who_fought():
    result = readyroom("forecast", *MATCHUP, "--trials", "3", "--workers", "1")
    assert "3 battles between computer commanders" in result.stdout


@pytest.mark.parametrize(
    "bad", [("--trials", "0"), ("--seed", str(2**53 - 1)), ("--scenario", "x")]
)
def test_bad_input_exits_2_with_nothing_on_stdout(bad):
    result = readyroom("forecast", *MATCHUP, *bad)
    assert (result.exit_code, result.stdout) == (2, "")
