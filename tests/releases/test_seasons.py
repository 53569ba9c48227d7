"""A season that a release stored in mid-round shows the same table, and plays on."""

import json

import pytest

from tests.fleet.hosting.rig import new_site
from tests.releases.season import FOLDER

FIGURES = ("entry", "rank", "rating", "wins", "draws", "losses", "byes", "points", "tiebreak")


def figures(rows):
    return [pytest.approx({name: row[name] for name in FIGURES}) for row in rows]


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.zip")), ids=lambda path: path.stem)
def test_a_stored_season_shows_the_same_table_and_plays_on(path):
    then = json.loads(path.with_suffix(".json").read_text("utf-8"))
    season = f"campaigns/{then['campaign']}/"
    with new_site() as site:
        site.run("restore", path)
        site.serve("--web", 1, "--workers", 0)
        client = site.client(headers={"Authorization": f"Token {site.token('organiser')}"})

        def call(method, route, **body):
            reply = client.request(method, f"/api/v1/{route}", json=body or None)
            assert reply.is_success, reply.text
            return reply.json() if reply.content else None

        def table():
            rows = call("GET", f"{season}standings/")["results"]
            return [{name: row[name] for name in FIGURES} for row in rows]

        def play(games):
            for game in games:
                if game["b"]:
                    call("POST", f"{season}results/", a=game["a"], b=game["b"], winner=game["b"])

        assert table() == figures(then["table"])
        # Undoing a round folds the whole log afresh, under this release's code.
        call("POST", f"{season}rounds/", number=3)
        call("DELETE", f"{season}rounds/3/")
        assert table() == figures(then["table"])

        games = {game["status"]: game for game in call("GET", f"{season}fixtures/")["results"]}
        play([call("POST", f"fixtures/{games['cancelled']['id']}/reopen/")])
        told = call("GET", f"{season}results/")["results"]
        call("POST", f"results/{next(r['id'] for r in told if r['status'] == 'pending')}/confirm/")
        call("POST", f"{season}entries/", guest="Latecomer")
        play(call("POST", f"{season}rounds/", number=3)["pairings"])
        seeds = call("POST", f"{season}cut/", size=2)["seeds"]
        play(call("POST", f"{season}rounds/", number=4)["pairings"])
        assert [row["entry"] for row in table()[:2]] == seeds[::-1]
        assert sum(row["wins"] for row in table()) == sum(row["wins"] for row in then["table"]) + 6
