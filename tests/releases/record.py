"""Keeps a sample of everything that this release stores, for all later releases to open.

python -m tests.releases.record VERSION

Everything in the sample is made up.
"""

import hashlib
import json
import re
import sys
from pathlib import Path

from battles.engine.core.army_lists.file import write_army
from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.legality import appraise
from battles.engine.core.missions.file import write_mission
from battles.engine.core.play import fight, prepare
from battles.engine.registry import ARMIES, GAMES
from fleet.exchange.exports import export_fleet
from tests.benchmarks.site import scratch_site
from tests.engine.own_traits.samples import MIRROR_HULL, PARLEY, ability, bearing

HERE = Path(__file__).parent
PATCH_DRONE = ability("round_end", "repair", uses=2, name="Patch Drone")
ABLE_FLEET = bearing(GAMES["eagles"].stock.fleets[0], PATCH_DRONE)
ANSWERS = """
    /api/v1/campaigns/{campaign}/standings/  /api/v1/entries/{entry}/squadron/
    /designs/{design}/picture/  /campaigns/results/{result}/photo/
    /api/v1/clubs/{club}/  /api/v1/clubs/{club}/members/  /comments/photos/{photograph}/
    /api/v1/fixtures/{reported}/comments/  /api/v1/missions/{mission}/export/
    /api/v1/operations/{operation}/export/  /api/v1/entries/{hero}/journey/
"""
"""What these give is kept. None may depend on the day on which it is asked."""
PAGES = """
    /pilots/{pilot}/  /campaigns/{campaign}/  /campaigns/entries/{entry}/
    /campaigns/results/{fought}/  /lab/studies/{forecast}/  /clubs/{club}/  /clubs/nights/{night}/
    /inbox/  /missions/{mission}/  /campaigns/operations/{operation}/  /campaigns/{story}/
"""


def fingerprint(reply):
    """JSON is kept whole, less the host in its links. Anything else is kept as a hash."""
    if reply.headers["Content-Type"].startswith("application/json"):
        return json.loads(re.sub(r'"http://[^/"]+', '"', reply.text))
    content = reply.getvalue() if hasattr(reply, "getvalue") else reply.content
    return hashlib.sha256(content).hexdigest()


def record_files(folder):
    for rules in GAMES.values():
        fleet = rules.stock.fleets[0]
        for form in ("json", "csv", "xlsx"):
            content = export_fleet(fleet, appraise(rules, fleet), form)
            (folder / f"{rules.key}-fleet.{form}").write_bytes(content)
        for matchup in {each.scenario: each for each in reversed(rules.stock.matchups)}.values():
            setup = prepare(rules, matchup.a, matchup.b, matchup.scenario, matchup.options)
            (folder / f"{matchup.id}-report.json").write_bytes(fight(setup, 1).to_json())
        army = write_army(next(army for army in ARMIES if army.game == rules.key))
        (folder / f"{rules.key}-army.json").write_text(json.dumps(army, indent=1), "utf-8")
    homebrew = bearing(GAMES["eagles"].stock.fleets[0], MIRROR_HULL, PARLEY)
    report = fight(prepare(GAMES["eagles"], homebrew, ABLE_FLEET), 1)
    (folder / "own-traits-report.json").write_bytes(report.to_json())
    return {rules.key: write_fleet(rules.stock.fleets[0]) for rules in GAMES.values()}


def record_missions(folder):
    """For each game, a mission that brings ships of its own, and a battle of it."""
    from fleet.campaigns.formats.operation.plan.file import plan_json
    from tests.fleet.campaigns.formats.operation.story import PLAN
    from tests.fleet.collection.missions.samples import with_ships

    for rules in GAMES.values():
        file = json.dumps(write_mission(mission := with_ships(rules)), indent=1)
        (folder / f"{rules.key}-mission.json").write_text(file, "utf-8")
        report = fight(prepare(rules, *rules.stock.fleets[:2], mission=mission), 1)
        (folder / f"{rules.key}-mission-report.json").write_bytes(report.to_json())
    (folder / "eagles-operation.json").write_bytes(plan_json(PLAN))


def record_matches(folder, client):
    from fleet.accounts.models import User
    from tests.fleet.play.matches.tables import Bot, duel

    for rules in GAMES.values():
        match = Bot(client, duel(User.objects.get(username="owner"), rules).pk).play()
        report = client.get(f"/api/v1/battles/{match['battle']}/report/").content
        (folder / f"{rules.key}-match-report.json").write_bytes(report)


def record_site(folder):
    from django.contrib.sessions.models import Session
    from django.test import Client
    from rest_framework.test import APIClient

    from fleet.accounts.models import Token, User, issue_token
    from fleet.collection.fleets.services import import_fleet
    from fleet.exchange.archive.writing import write_archive
    from fleet.hosting.backups.saving import back_up
    from fleet.play.simulated.fighting import fight_fleets
    from tests.fleet.campaigns.measured import measure
    from tests.tasks import run_tasks
    from tests.world import build_world

    def visit(user):
        (client := Client()).force_login(user)
        return client

    cast = {name: User.objects.create_user(name) for name in ("owner", "fellow", "organiser")}
    ids, owner = build_world(**cast, visit=visit), cast["owner"]
    contents = [ABLE_FLEET, *(rules.stock.fleets[1] for rules in GAMES.values())]
    fleets = [import_fleet(user=owner, content=content) for content in contents]
    battles = [fight_fleets(user=owner, a=fleet, b=fleet, seed=2) for fleet in fleets]
    run_tasks()
    measure()
    kept = [
        *(f"/api/v1/fleets/{fleet.pk}/export/" for fleet in fleets),
        *(f"/api/v1/battles/{battle.pk}/report/" for battle in battles[:1]),
        *ANSWERS.format(**ids).split(),
    ]
    pages = [thing.get_absolute_url() for thing in (*fleets, *battles)]
    pages += PAGES.format(**ids).split()
    client, headers = visit(owner), {"Authorization": f"Token {issue_token(user=owner, label='x')}"}
    replies = {url: client.get(url, headers=headers) for url in (*kept, *pages)}
    assert not [url for url, reply in replies.items() if reply.status_code != 200]
    answers = {url: fingerprint(replies[url]) for url in kept}
    (bot := APIClient(headers=headers)).default_format = "json"
    record_matches(folder, bot)
    for secrets in (Session, Token):
        secrets.objects.all().delete()
    with (folder / "account.zip").open("wb") as out:
        write_archive(owner, out)
    back_up(folder / "backup.zip")
    return {"answers": answers, "pages": pages}


def main(version):
    (folder := HERE / version).mkdir()
    with scratch_site():
        record_missions(folder)
        expected = {"fleets": record_files(folder), **record_site(folder)}
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
