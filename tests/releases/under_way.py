"""Stores a sector, a club's operation and battles, all half played.

In a release: `python -m tests.releases.under_way VERSION`.
"""

import json
import sys
from pathlib import Path

from battles.engine.registry import GAMES
from tests.benchmarks.site import scratch_site
from tests.releases.record import ABLE_FLEET

FOLDER = Path(__file__).parent / "under-way"
ANSWERS_GIVEN = 12


def wage_war(organiser):
    """A system taken, a battle by the engine, and a fixture that the organiser flies by hand."""
    from fleet.campaigns.entries import joining
    from fleet.collection.fleets.services import import_fleet
    from fleet.play.matches.fixtures import fly_fixture
    from tests.fleet.campaigns.formats.sector.front import Front

    front = Front(organiser, players=2, rivals=1, start=False)
    fleet = import_fleet(user=organiser, content=GAMES["eagles"].stock.fleets[0])
    campaign = front.campaign
    own, _ = joining.enter(user=organiser, campaign=campaign, fleet=fleet, invite=campaign.invite)
    front.next_round()
    front.take(own)
    front.take(front.entries[0])
    front.next_round()
    return campaign, fly_fixture(user=organiser, fixture=front.attack(own))


def fly_operation(organiser):
    """In a club, a fleet with an ability has lost a chapter, and is flying a player's mission."""
    from fleet.play.matches.fixtures import fly_fixture
    from tests.fleet.campaigns.formats.operation.story import Story
    from tests.fleet.clubs.society import found

    story = Story(organiser, players=0, club=found(organiser))
    story.fly(hero := story.join(organiser, ABLE_FLEET), "lost")
    return hero, fly_fixture(user=organiser, fixture=story.fixture(hero))


def chapters_flown(get, hero):
    steps = get(f"entries/{hero}/journey/")["steps"]
    return [[step["chapter"]["key"], step["verdict"]] for step in steps]


def standing(get, campaign, matches, hero=None):
    """What must be the same after any upgrade. Prompts and labels may be reworded."""

    def position(match):
        decision = match["decision"]
        return [match["rules_version"], match["events"], decision["number"], decision["kind"]]

    table = get(f"campaigns/{campaign}/standings/")["results"]
    systems = get(f"campaigns/{campaign}/map/")["systems"]
    return {
        "table": [[row[key] for key in ("entry", "rank", "wins", "losses")] for row in table],
        "map": [[each[key] for key in ("id", "name", "holder", "neighbours")] for each in systems],
        "positions": [position(get(f"matches/{match}/")) for match in matches],
        **({"chapters": chapters_flown(get, hero)} if hero else {}),
    }


def main(version):
    FOLDER.mkdir(exist_ok=True)
    with scratch_site():
        from rest_framework.test import APIClient

        from fleet.accounts.models import Token, User, issue_token
        from fleet.hosting.backups.saving import back_up
        from tests.fleet.campaigns.measured import measure
        from tests.fleet.play.matches.tables import Bot, duel
        from tests.tasks import run_tasks

        organiser = User.objects.create_user("organiser")
        token = issue_token(user=organiser, label="x")
        (client := APIClient(headers={"Authorization": f"Token {token}"})).default_format = "json"
        campaign, flown = wage_war(organiser)
        hero, chapter = fly_operation(organiser)
        duels = (duel(organiser, rules, ships=2) for rules in GAMES.values())
        matches = [match.pk for match in (flown, chapter, *duels)]
        run_tasks()
        measure()
        for match in matches:
            Bot(client, match).play(until=lambda decision: decision["number"] > ANSWERS_GIVEN)
        ids = {"campaign": campaign.pk, "matches": matches, "hero": hero.pk}
        kept = standing(lambda route: client.get(f"/api/v1/{route}").json(), **ids)
        Token.objects.all().delete()
        back_up(FOLDER / f"{version}.zip")
    (FOLDER / f"{version}.json").write_text(json.dumps({"ids": ids, "standing": kept}), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
