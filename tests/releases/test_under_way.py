"""What a release stored half played is upgraded, plays on, and moves to the other database."""

import json
from contextlib import ExitStack

import pytest

from battles.engine.core.report import read_report
from battles.engine.verify import first_difference
from tests.fleet.hosting.rig import POSTGRES, created, new_site
from tests.releases.under_way import FOLDER, chapters_flown, standing


def share_places(stored, rows):
    """Release 1.2.0's table parted level players by rating, where its map and verdict did not."""
    places = {}
    for line, row in zip(stored, rows, strict=True):
        line[1] = places.setdefault((row["points"], row["tiebreak"]), line[1])


class Player:
    """The organiser, on a new site that is restored from this backup."""

    def __init__(self, site, backup):
        site.run("restore", backup)
        site.serve("--web", 1, "--workers", 0)  # A worker would enforce deadlines long past.
        self.api = site.api(site.token("organiser"))

    def get(self, route):
        return self.api.get(route).raise_for_status().json()

    def finish(self, pk):
        match = self.get(f"matches/{pk}/")
        while match["decision"]:
            hint = self.get(f"matches/{pk}/hint/")
            answer = {"number": hint["number"], "answer": hint["answer"]}
            match = self.api.post(f"matches/{pk}/answers/", json=answer).raise_for_status().json()
        report = read_report(self.api.get(f"battles/{match['battle']}/report/").content)
        assert first_difference(report) is None

    def battles_in(self, campaign):
        return sum(wins + losses for *_, wins, losses in standing(self.get, campaign, [])["table"])


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.zip")), ids=lambda path: path.stem)
def test_a_stored_season_is_upgraded_played_on_backed_up_and_restored_elsewhere(path):
    """With DATABASE_URL, it is upgraded on SQLite and then moves to PostgreSQL."""
    then = json.loads(path.with_suffix(".json").read_text("utf-8"))
    ids, stood = then["ids"], then["standing"]
    campaign, hero, (*finished, left) = ids["campaign"], ids.get("hero"), ids["matches"]
    with ExitStack() as sites:
        site = sites.enter_context(new_site(postgres=False, READYROOM_RATE_SCALE="0"))
        player = Player(site, path)
        share_places(stood["table"], player.get(f"campaigns/{campaign}/standings/")["results"])
        assert standing(player.get, **ids) == stood
        before = player.battles_in(campaign)
        for pk in finished:
            player.finish(pk)
        assert player.battles_in(campaign) > before
        if hero:
            assert chapters_flown(player.get, hero)[:-1] == stood["chapters"]

        if POSTGRES:
            ids["matches"] = [left]
            stood = standing(player.get, **ids)
            site.run("backup", backup := site.folder / "played-on.zip")
            other = sites.enter_context(new_site(READYROOM_RATE_SCALE="0"))
            player = Player(other, backup)
            assert standing(player.get, **ids) == stood
        player.finish(left)
        created(player.api.post(f"campaigns/{campaign}/rounds/", json={"number": 3}))
