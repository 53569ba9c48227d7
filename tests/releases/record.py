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
from battles.engine.core.play import fight, prepare
from battles.engine.registry import ARMIES, GAMES
from fleet.exchange.exports import export_fleet
from tests.benchmarks.site import scratch_site
from tests.engine.own_traits.samples import MIRROR_HULL, PARLEY, bearing

HERE = Path(__file__).parent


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
        for scenario in rules.scenarios:
            matchup = next(m for m in rules.stock.matchups if m.scenario == scenario.key)
            report = fight(prepare(rules, matchup.a, matchup.b, scenario.key, matchup.options), 1)
            (folder / f"{matchup.id}-report.json").write_bytes(report.to_json())
        army = write_army(next(army for army in ARMIES if army.game == rules.key))
        (folder / f"{rules.key}-army.json").write_text(json.dumps(army, indent=1), "utf-8")
    homebrew = bearing(GAMES["eagles"].stock.fleets[0], MIRROR_HULL, PARLEY)
    report = fight(prepare(GAMES["eagles"], homebrew, homebrew), 1)
    (folder / "own-traits-report.json").write_bytes(report.to_json())
    return {rules.key: write_fleet(rules.stock.fleets[0]) for rules in GAMES.values()}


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
    from tests.tasks import run_tasks
    from tests.world import build_world

    def visit(user):
        (client := Client()).force_login(user)
        return client

    cast = {name: User.objects.create_user(name) for name in ("owner", "fellow", "organiser")}
    ids, owner = build_world(**cast, visit=visit), cast["owner"]
    fleets = [import_fleet(user=owner, content=rules.stock.fleets[1]) for rules in GAMES.values()]
    battles = [fight_fleets(user=owner, a=fleet, b=fleet, seed=2) for fleet in fleets]
    run_tasks()
    kept = [
        *(f"/api/v1/fleets/{fleet.pk}/export/" for fleet in fleets),
        *(f"/api/v1/battles/{battle.pk}/report/" for battle in battles[:1]),
        "/api/v1/campaigns/{campaign}/standings/".format(**ids),
        "/api/v1/entries/{entry}/squadron/".format(**ids),
        "/designs/{design}/picture/".format(**ids),
        "/campaigns/results/{result}/photo/".format(**ids),
    ]
    pages = [
        *(thing.get_absolute_url() for thing in (*fleets, *battles)),
        *"/pilots/{pilot}/ /campaigns/{campaign}/ /campaigns/entries/{entry}/".format(
            **ids
        ).split(),
        *"/campaigns/results/{fought}/ /lab/studies/{forecast}/".format(**ids).split(),
    ]
    client, headers = visit(owner), {"Authorization": f"Token {issue_token(user=owner, label='x')}"}
    answers = {url: fingerprint(client.get(url, headers=headers)) for url in kept}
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
        expected = {"fleets": record_files(folder), **record_site(folder)}
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
