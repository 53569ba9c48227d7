"""A program that follows a release's manual keeps working. Never edit a release's list of names."""

import json
import re

import pytest

from tests.releases.names import FOLDER, ROOT, is_promised, names_today, without_placeholder_names

RELEASED_EXAMPLE = """\
from battles.engine.core.play import fight, prepare
from battles.engine.registry import GAMES

rules = GAMES["eagles"]
setup = prepare(rules, *rules.stock.fleets[:2], scenario="dogfight")
print(fight(setup, seed=7).outcome)
"""


@pytest.mark.parametrize("record", sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def test_promised_routes_commands_flags_and_settings_remain(record):
    promised = filter(is_promised, json.loads(record.read_text())["other"])
    today = set(map(without_placeholder_names, names_today()))
    # The lists up to 1.2.0 call every subcommand but `balance` "command".
    today |= {re.sub(r"(?<=^command readyroom )\w+", "command", name) for name in today}
    assert set(map(without_placeholder_names, promised)) - today == set()


@pytest.mark.parametrize(
    ("name", "promised"),
    [
        ("route /api/v1/^matches/(?P<pk>[a-z0-9]{12})/answers/$", True),
        (r"route /accounts/^confirm-email/(?P<key>[-:\w]+)/$", True),
        ("route /campaigns/<id:pk>/join/", True),
        ("route /campaigns/<id:pk>/cut/undo/", False),
        ("setting READYROOM_URL", True),
        ("setting READYROOM_PARENT", False),
        ("command readyroom balance fit --write", True),
    ],
)
def test_only_what_users_are_shown_is_promised(name, promised):
    assert is_promised(name) == promised


def test_the_python_examples_of_the_manual_run(capsys):
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md"))
    for example in {RELEASED_EXAMPLE, *re.findall(r"```python\n(.*?)```", manual, re.DOTALL)}:
        exec(example, {})
        assert "winner=" in capsys.readouterr().out
