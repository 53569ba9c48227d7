"""Random play through the API always ends, in a report that verifies.

python -m tests.benchmarks.random_matches [MATCHES [GAME ...]]
"""

import sys

from battles.engine.core.dice import Dice
from battles.engine.core.report import read_report
from battles.engine.registry import GAMES
from battles.engine.verify import first_difference
from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import scratch_site

MATCHES = 100


def bots_client():
    from rest_framework.test import APIClient

    from fleet.accounts.models import User, issue_token

    client, token = APIClient(), issue_token(user=User.objects.create_user("bot"), label="bench")
    client.default_format = "json"
    client.credentials(HTTP_AUTHORIZATION=f"Token {token}")
    return client


def verifies(client, rules, seed):
    """Plays one match, and says what is wrong with its report, if anything is."""
    from fleet.collection.fleets.models import Fleet
    from tests.fleet.play.matches.tables import Bot

    fleets, dice = list(Fleet.objects.stock().filter(game=rules.key)), Dice(seed)
    order = {side: dice.pick(fleets).pk for side in "ab"} | {
        "scenario": dice.pick(rules.scenarios).key,
        "opponent": dice.pick(("computer", "computer", "hotseat")),
        "options": {"deployment": dice.pick(("standard", "players"))},
    }
    match = Bot(client, client.post("/api/v1/matches/", order).json()["id"]).play(seed)
    report = read_report(client.get(f"/api/v1/battles/{match['battle']}/report/").content)
    if difference := first_difference(report):
        print(f"Match {seed}, with the seed {report.seed}: {difference}")
    return not difference


def main(matches=MATCHES, *games):
    heading("Random play through the API, between random stock fleets")
    with scratch_site():
        client, matches = bots_client(), int(matches)
        for rules in (GAMES[game] for game in games or GAMES):
            verified = sum(verifies(client, rules, seed) for seed in range(matches))
            figure(f"{rules.name}: matches finished and verified", verified, at_least=matches)


if __name__ == "__main__":
    main(*sys.argv[1:])
