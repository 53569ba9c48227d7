"""Serving the results grid and the projector page of a large one-day event."""

from time import process_time

from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import median_ms, scratch_site

PLAYERS, FEW = 128, 8


def event(organiser, players):
    """Its third round, with half of the results in and the clock running."""
    from fleet.campaigns.results.grid import set_outcome
    from fleet.campaigns.rounds.clock import change_clock
    from tests.fleet.campaigns.club import Club

    club = Club(organiser, "swiss", players=0, round_minutes=60, careers=False)
    club.guests(*(f"Player number {number}" for number in range(players)))
    for number in (1, 2, 3):
        games = club.pair(number)
        for game in games[: len(games) // 2] if number == 3 else games:
            set_outcome(user=organiser, fixture=game, outcome="a")
    change_clock(user=organiser, campaign=club.campaign, change="start")
    return club.campaign, games[-1]


def measure():
    from itertools import cycle

    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from fleet.accounts.models import User

    organiser, client = User.objects.create_user("organiser"), Client()
    client.force_login(organiser)
    (small, _), (big, game) = event(organiser, FEW), event(organiser, PLAYERS)

    def serve(campaign, page):
        assert client.get(campaign.get_absolute_url() + page).status_code == 200

    def queries(campaign, page):
        with CaptureQueriesContext(connection) as made:
            serve(campaign, page)
        return len(made)

    for name, page in (("results grid", "round/"), ("projector page", "projector/")):
        took = median_ms(lambda page=page: serve(big, page), clock=process_time)
        figure(f"Serve the {name} for {PLAYERS} players (CPU)", took, "ms", at_most=100)
        figure(
            f"Its queries, against those for {FEW}",
            queries(big, page),
            at_most=queries(small, page),
        )

    winners, url = cycle("ab"), f"{game.get_absolute_url()}outcome/"

    def tap():
        reply = client.post(url, {"outcome": next(winners)}, headers={"HX-Request": "true"})
        assert reply.status_code == 200

    figure("Record a result with one tap (CPU)", median_ms(tap, clock=process_time), "ms")


def main():
    heading("A one-day event")
    with scratch_site():
        measure()


if __name__ == "__main__":
    main()
