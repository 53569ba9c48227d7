"""The squadrons and balances that a release stored fold to what that release made of them."""

import json

import pytest

from tests.fleet.hosting.rig import ROOT, new_site
from tests.releases.requisition import FOLDER

PRINT = "from tests.releases.requisition import figures; print(figures())"


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.zip")), ids=lambda path: path.stem)
def test_a_stored_season_keeps_its_squadrons_and_balances(path):
    with new_site() as site:
        site.run("restore", path)
        now = site.python(ROOT / "manage.py", "shell", "--no-imports", "-c", PRINT)
    assert json.loads(now) == json.loads(path.with_suffix(".json").read_text("utf-8"))
