"""A sector and matches that a release stored half played stand as they did, and play on."""

import json

import pytest

from battles.engine.core.report import read_report
from battles.engine.verify import first_difference
from tests.fleet.hosting.rig import new_site
from tests.releases.under_way import FOLDER, standing


def share_places(stored, rows):
    """Release 1.2.0's table parted level players by rating, where its map and verdict did not."""
    places = {}
    for line, row in zip(stored, rows, strict=True):
        line[1] = places.setdefault((row["points"], row["tiebreak"]), line[1])


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.zip")), ids=lambda path: path.stem)
def test_stored_matches_stand_as_they_did_and_play_on_to_reports_that_verify(path):
    then = json.loads(path.with_suffix(".json").read_text("utf-8"))
    with new_site(READYROOM_RATE_SCALE="0") as site:
        site.run("restore", path)
        site.serve("--web", "1")
        api = site.api(site.token("organiser"))

        def get(route):
            return api.get(route).raise_for_status().json()

        def games_played():
            return sum(wins + losses for *_, wins, losses in standing(get, campaign, [])["table"])

        campaign = then["ids"]["campaign"]
        share_places(then["standing"]["table"], get(f"campaigns/{campaign}/standings/")["results"])
        assert standing(get, **then["ids"]) == then["standing"]
        before = games_played()
        for pk in then["ids"]["matches"]:
            match = get(f"matches/{pk}/")
            while match["decision"]:
                hint = get(f"matches/{pk}/hint/")
                answer = {"number": hint["number"], "answer": hint["answer"]}
                match = api.post(f"matches/{pk}/answers/", json=answer).raise_for_status().json()
            report = read_report(api.get(f"battles/{match['battle']}/report/").content)
            assert first_difference(report) is None
        assert games_played() > before
