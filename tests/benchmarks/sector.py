"""Whether a sector is fair and stays open, and how fast its largest map is served."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import median
from time import process_time

import msgspec

from battles.engine.core.play import fight, find_scenario
from battles.engine.registry import GAMES
from fleet.campaigns.formats.sector.rules.computer import choose_target
from fleet.campaigns.formats.sector.rules.starmap import draw_map
from fleet.campaigns.formats.sector.rules.war import Attack, Home, War
from fleet.campaigns.season.careers import Record, Terms
from fleet.campaigns.season.garrisons import garrison, raise_fleet
from fleet.campaigns.season.log import Game, Supply
from fleet.campaigns.season.squadron import Force, Squadron, deploy
from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import median_ms, scratch_site

RULES = GAMES["eagles"]
SEASONS, PLAYERS, ROUNDS, SHARE = 100, 8, 10, 60
POINTS = 150
"""Half the usual fleet, since the seasons take 8,000 battles."""
MOST, FEW, ROUNDS_SERVED = 32, 2, 10


class Season:
    """The site's own rules and battles, with careers, between equal fleets and with no database."""

    def __init__(self, seed):
        self.dice, self.attacks, self.round = Random(seed), [], 0
        self.stars = draw_map(PLAYERS, seed, [s.key for s in RULES.scenarios], POINTS)
        starts = [star.number for star in self.stars if star.is_start]
        self.homes = {number: Home(str(place)) for place, number in enumerate(starts)}
        fleet = raise_fleet(RULES, "Fleet", POINTS, str(seed))
        self.records = {home.entry: Record(Terms(), [fleet]) for home in self.homes.values()}

    @property
    def war(self):
        return War(self.stars, self.homes, self.round, list(self.attacks))

    def play(self):
        while self.round < ROUNDS and not self.is_won():
            self.round += 1
            for entry, (income, boons) in self.war.supplies(self.round).items():
                self.records[entry].add(Supply("Systems", income, boons))
            first = len(self.attacks)
            for entry in self.dice.sample(list(self.records), PLAYERS):
                if (target := choose_target(war := self.war, entry, self.dice)) is not None:
                    defender = war.defender_of(target) or "garrison"
                    self.attacks.append(Attack(target, self.round, entry, defender, pending=True))
            self.attacks[first:] = map(self.settle, self.attacks[first:])
        return self

    def settle(self, attack):
        star, a = self.stars[attack.system], Squadron(RULES, self.records[attack.attacker], {})
        if attack.defender in self.records:
            b = Squadron(RULES, self.records[attack.defender], {})
        else:
            b = garrison(RULES, "Garrison", a.strength * star.defence // 100, star.name)
        musters = a.line_up(b, True).flyers, b.line_up(a, True).flyers
        forces = [
            Force(side.fleet(ships), ships) for side, ships in zip((a, b), musters, strict=True)
        ]
        options = find_scenario(RULES, star.scenario).assault.options
        report = fight(deploy(RULES, *forces, star.scenario, options), self.dice.getrandbits(31))
        for side, squadron, force in zip("ab", (a, b), forces, strict=True):
            verdict = {None: "drew", side: "won"}.get(report.outcome.winner, "lost")
            sorties = force.sorties(report, side)
            squadron.record.add(Game(str(report.seed), verdict, report.seed, sorties))
        return attack._replace(won=report.outcome.winner == "a", pending=False)

    def is_won(self):
        return self.war.blocs(self.round, SHARE)[0].has_share

    def leader(self, number):
        """A tie is settled by lot."""
        blocs = self.war.blocs(number, SHARE)
        return self.dice.choice([b for b in blocs if b.standing == blocs[0].standing]).members[0]


def seasons():
    played = [Season(seed).play() for seed in range(SEASONS)]
    winners = [season.leader(season.round) for season in played]
    held_on = sum(s.leader(ROUNDS // 2) == won for s, won in zip(played, winners, strict=True))
    most = 100 * max(Counter(winners).values()) / SEASONS
    figure("Seasons won from the luckiest starting place", most, "%", at_most=200 / PLAYERS)
    figure(
        "Seasons won by the half-way leader", 100 * held_on / SEASONS, "%", at_least=30, at_most=65
    )
    attacks = [attack for season in played for attack in season.attacks]
    for whom, garrisons in (("a garrison", True), ("a player", False)):
        won = [attack.won for attack in attacks if (attack.defender == "garrison") == garrisons]
        figure(f"Attacks won, of {len(won):,} on {whom}", 100 * sum(won) / len(won), "%")


def sector(organiser, players):
    """In its last round. Games are stored directly, which spares a recompute for each."""
    from fleet.campaigns.fixtures.line_ups import muster
    from fleet.campaigns.fixtures.settling import place
    from fleet.campaigns.formats.sector.attacks import declare
    from fleet.campaigns.formats.sector.state import sector_of
    from fleet.campaigns.models import Fixture, Result
    from tests.fleet.campaigns.formats.sector.front import Front

    front, dice = Front(organiser, players, start=False, winning_share=None), Random(1)
    flown = msgspec.to_builtins(
        muster(Fixture(campaign=front.campaign, a=front.entries[0], b=front.entries[1]))
    )
    for number in range(1, ROUNDS_SERVED + 1):
        front.next_round()
        now = sector_of(front.refreshed())
        for entry in front.entries[number == ROUNDS_SERVED :]:
            if (target := choose_target(now.war, entry.pk, dice)) is None:
                continue
            game = declare(now, entry, target, None)
            made = Attack(target, number, entry.pk, game.b_id)
            now = replace(now, war=replace(now.war, attacks=[*now.war.attacks, made]))
            if number < ROUNDS_SERVED:
                sides = {"a": game.a, "b": game.b, "winner": dice.choice([game.a, game.b])}
                place(Result(campaign=game.campaign, fixture=game, sorties=flown, **sides))
    return front


def pages():
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from fleet.accounts.models import User

    organiser = User.objects.create_user("organiser")

    def server(front):
        client, url = Client(), front.campaign.get_absolute_url()
        client.force_login(front.entries[0].user)

        def serve():
            assert client.get(url).status_code == 200

        return serve

    def queries(serve):
        with CaptureQueriesContext(connection) as made:
            serve()
        return len(made)

    small, big = (server(sector(organiser, players)) for players in (FEW, MOST))
    took = median_ms(big, clock=process_time)
    figure(f"Serve the map for {MOST} players, in round 10 (CPU)", took, "ms", at_most=100)
    figure(f"Its queries, against those for {FEW}", queries(big), at_most=queries(small))


def attacks():
    from django.test import Client
    from django.urls import reverse

    from fleet.accounts.models import User
    from tests.fleet.campaigns.formats.sector.front import Front

    organiser = User.objects.create_user("host")

    def attack_ms(rivals):
        front, client, times = Front(organiser, 1, rivals=rivals), Client(), []
        client.force_login((entry := front.entries[0]).user)
        system = front.system(front.war.targets(entry.pk)[0])
        for _ in range(15):
            start = process_time()
            made = client.post(reverse("campaigns:attack", args=[system.pk]))
            times.append(1000 * (process_time() - start))
            assert client.post(f"{made.url}call-off/").status_code == 302
        return median(times)

    one, many = attack_ms(1), attack_ms(MOST - 1)
    figure("An attack, with one computer rival (CPU)", one, "ms")
    figure(f"With {MOST - 1} (CPU)", many, "ms", at_most=round(1.5 * one))


def main():
    heading(f"Sectors: {SEASONS} seasons of {PLAYERS} equal fleets of {POINTS} points")
    seasons()
    heading("Sectors: the map")
    with scratch_site():
        pages()
        attacks()


if __name__ == "__main__":
    main()
