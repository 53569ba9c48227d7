"""Moving to PostgreSQL, and sharing it between processes that have nothing else in common."""

import json
from collections import Counter

import pytest

from tests.fleet.hosting.rig import TASKS, created, new_site, stock_fleet, wait_for

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("needs_postgres")]

SHARED = {"READYROOM_SECRET_KEY": "shared by every machine " * 3, "READYROOM_RATE_SCALE": "0.05"}


def test_a_site_moves_from_sqlite_to_postgresql_whole():
    with new_site(postgres=False) as old, new_site(postgres=True) as new:
        old.run("migrate", "--demo")
        token = old.token("bot")
        old.run("backup", file := old.folder / "site.zip")
        new.run("restore", file)
        digest = ("-m", "tests.fleet.hosting.contents")
        assert new.python(*digest) == old.python(*digest)

        new.token("newcomer")  # whose id comes from a sequence
        new.serve("--web", 1, "--workers", 0)
        created(new.api(token).post("fleets/import/", json=stock_fleet()))


def test_two_machines_share_the_work_and_the_limits():
    with new_site(**SHARED) as first, new_site(postgres=False, **SHARED) as second:
        second.environment["DATABASE_URL"] = first.environment["DATABASE_URL"]
        second.start("worker")
        first.serve()
        second.serve("--workers", 0)
        token = first.token("bot")
        apis = [site.api(token) for site in (first, second)]

        fleet = created(apis[0].post("fleets/import/", json=stock_fleet()))["id"]
        order = {"a": fleet, "b": fleet, "trials": 300, "seed": 5}
        study = f"forecasts/{created(apis[1].post('forecasts/', json=order))['id']}/"
        wait_for(lambda: apis[0].get(study).json()["status"] == "done", 180)
        assert len(first.query(f"SELECT DISTINCT worker_ids->0 FROM {TASKS}")) == 2

        (file := first.folder / "fleet.json").write_text(json.dumps(stock_fleet()))
        alone = first.run("forecast", file, file, "--trials", 300, "--seed", 5, "--json").stdout
        shared = apis[0].get(study).json()["result"]
        for key in ("trials", "a", "b", "draws"):
            assert shared[key] == json.loads(alone)[key]

        replies = Counter(api.post("battles/", json={}).status_code for api in apis * 15)
        assert replies == {400: 15, 429: 15}
