"""Pairing, recomputing and serving a large campaign, and what the underdog bonus does."""

import time
from itertools import combinations
from random import Random
from statistics import mean, pstdev, stdev

import msgspec
from msgspec.structs import replace

from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.play import fight
from battles.engine.registry import GAMES
from fleet.campaigns.formats.league.pairing import league
from fleet.campaigns.formats.swiss.pairing import swiss
from fleet.campaigns.season.careers import Record, Terms
from fleet.campaigns.season.log import Game
from fleet.campaigns.season.squadron import Force, Squadron, deploy
from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import median_ms, scratch_site
from tests.fleet.campaigns.season.pinning import pin

PLAYERS, RESULTS = 500, 10_000
SEASONS, CLUB = 24, 6


def cpu_seconds(action, *args):
    start = time.process_time()
    answer = action(*args)
    return time.process_time() - start, answer


def pairing_speed():
    dice, players = Random(1), [str(number) for number in range(256)]
    for name in ("Swiss", "league"):
        points, earlier, slowest = dict.fromkeys(players, 0), [], 0.0
        for number in range(1, 9):
            ranked = dict(sorted(points.items(), key=lambda item: -item[1]))
            if name == "Swiss":
                seconds, pairs = cpu_seconds(swiss, ranked, earlier)
            else:
                seconds, pairs = cpu_seconds(league, players, earlier, number)
            slowest, earlier = max(slowest, seconds), earlier + pairs
            for pair in pairs:
                points[dice.choice(pair)] += 3
        figure(f"Pair 256 players, slowest of 8 {name} rounds (CPU)", slowest, "s", at_most=1)


def big_campaign(organiser, players, games):
    """Written straight to the tables. Every result has its four ships a side, kills and losses."""
    from fleet.accounts.models import User
    from fleet.campaigns.models import Campaign, Entry, Fixture, Pin, Result

    rules, dice = GAMES["eagles"], Random(1)
    fleet = pin(rules)
    campaign = Campaign.objects.create(
        owner=organiser, game=rules.key, name="Big", format="swiss", visibility="public"
    )
    users = User.objects.bulk_create(User(username=f"{players}-{n}") for n in range(players))
    entries = Entry.objects.bulk_create(
        Entry(campaign=campaign, user=user, name="Flight", status="active") for user in users
    )
    stored = {"fleet": write_fleet(fleet.fleet), "berths": msgspec.to_builtins(fleet.berths)}
    Pin.objects.bulk_create(
        Pin(campaign=campaign, entry=entry, place=place, tariff=fleet.tariff, **stored)
        for place, entry in enumerate(entries, 1)
    )
    sorties = [flyer.sortie() for flyer in Squadron(rules, Record(Terms(), [fleet]), {}).ready]

    def side():
        fates = ("survived", "destroyed")
        told = [replace(s, fate=dice.choice(fates), kills=dice.randrange(2)) for s in sorties]
        return msgspec.to_builtins(told)

    pairs = [dice.sample(entries, 2) for _ in range(games)]
    fixtures = Fixture.objects.bulk_create(
        Fixture(campaign=campaign, a=a, b=b, state="settled") for a, b in pairs
    )
    Result.objects.bulk_create(
        Result(
            campaign=campaign,
            fixture=fixture,
            a=fixture.a,
            b=fixture.b,
            winner=dice.choice([fixture.a, fixture.b, None]),
            status="confirmed",
            place=place,
            seed=place,
            sorties={"a": side(), "b": side()},
        )
        for place, fixture in enumerate(fixtures, players + 1)
    )
    return campaign


def site_speed():
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from fleet.accounts.models import User
    from fleet.campaigns.organising.running import rebuild
    from fleet.campaigns.results.rulings import void

    organiser, client = User.objects.create_user("organiser"), Client()
    small, big = big_campaign(organiser, 10, 200), big_campaign(organiser, PLAYERS, RESULTS)
    rebuild(small)
    seconds, _ = cpu_seconds(rebuild, big)
    figure("Recompute 10,000 results: standings and careers (CPU)", seconds, "s", at_most=2)
    first = big.results.order_by("place").first()
    seconds, _ = cpu_seconds(lambda: void(user=organiser, result=first, reason="Benchmark"))
    figure("Void the first of 10,000 results (CPU)", seconds, "s", at_most=2)

    def serve(campaign):
        assert client.get(campaign.get_absolute_url()).status_code == 200

    def queries(campaign):
        with CaptureQueriesContext(connection) as made:
            serve(campaign)
        return len(made)

    figure("Serve the page of a 500-player table", median_ms(lambda: serve(big)), "ms", at_most=100)
    figure("Its queries, against those for 10 players", queries(big), at_most=queries(small))


def battle(rules, records, a, b, underdog, seed):
    """Fight one fixture as the site would, and say who won."""
    squadrons = {player: Squadron(rules, records[player], {}) for player in (a, b)}
    forces = []
    for own, other in ((a, b), (b, a)):
        flyers = squadrons[own].line_up(squadrons[other], underdog).flyers
        forces.append(Force(squadrons[own].fleet(flyers), flyers))
    report = fight(deploy(rules, *forces, rules.scenarios[0].key), seed)
    winner = {"a": a, "b": b}.get(report.outcome.winner)
    for side, player, force in zip("ab", (a, b), forces, strict=True):
        verdict = "drew" if winner is None else "won" if winner == player else "lost"
        records[player].add(Game(str(seed), verdict, seed, force.sorties(report, side)))
    return winner


def season(rules, number, underdog):
    """A league, home and away. Gives everyone's wins, and who won each game with a favourite."""
    players = [str(player) for player in range(CLUB)]
    records = {player: Record(Terms(permadeath=True), [pin(rules)]) for player in players}
    wins, earlier, leader_won, dice = dict.fromkeys(players, 0), [], [], Random(number)
    while len(earlier) < 2 * len(list(combinations(players, 2))):
        pairs = league(players, earlier, 1 + 2 * len(earlier) // CLUB)
        earlier += pairs
        for a, b in pairs:
            if winner := battle(rules, records, a, b, underdog, dice.randrange(10**9)):
                if wins[a] != wins[b]:
                    leader_won.append(wins[winner] == max(wins[a], wins[b]))
                wins[winner] += 1
    return list(wins.values()), leader_won


def underdog_effect(rules):
    heading(f"{rules.name}: {SEASONS} simulated leagues of {CLUB} equal fleets, 10 games each")
    for underdog, label in ((False, "without the bonus"), (True, "with the bonus")):
        seasons = [season(rules, number, underdog) for number in range(SEASONS)]
        ahead = [won for _, games in seasons for won in games]
        best = [max(wins) for wins, _ in seasons]
        error = stdev(best) / SEASONS**0.5
        figure(f"Whoever is ahead wins, {label} ({len(ahead)} games)", 100 * mean(ahead), "%")
        figure(f"The champion's wins, {label} (standard error {error:.2f})", float(mean(best)))
        figure(f"Standard deviation of wins, {label}", mean(pstdev(wins) for wins, _ in seasons))


def main():
    heading("Campaigns")
    pairing_speed()
    with scratch_site():
        site_speed()
    for rules in GAMES.values():
        underdog_effect(rules)


if __name__ == "__main__":
    main()
