"""A large club's front page, the menu's count, and pairing a full campaign with its notices."""

from statistics import median
from time import process_time

from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import median_ms, scratch_site

MEMBERS, CAMPAIGNS, ENTRIES, PAIRED = 200, 30, 16, 512


def players(count, prefix):
    from fleet.accounts.models import User

    return User.objects.bulk_create(User(username=f"{prefix}{n}") for n in range(count))


def swiss(club, organiser, users):
    """Its entries have no fleets, which none of the measured pages read."""
    from fleet.campaigns.models import Entry
    from tests.fleet.clubs.society import season_in

    season = season_in(club, organiser, format="swiss", careers=False)
    season.guests(*(f"Guest {n}" for n in range(len(users))))
    entries = list(season.campaign.entries.all())
    for entry, user in zip(entries, users, strict=True):
        entry.user, entry.guest = user, ""
    Entry.objects.bulk_update(entries, ["user", "guest"])
    return season


def club_of(organiser, users, campaigns):
    """Everyone is coming to its next night. The first user is in every campaign's second round."""
    from fleet.campaigns.results.grid import set_outcome
    from fleet.clubs.nights.planning import reply
    from tests.fleet.clubs.society import found, night_in

    club = found(organiser, *users)
    night = night_in(club, organiser, repeat="weekly")
    for user in users:
        reply(user=user, night=night, wants="eagles")
    for number in range(campaigns):
        season = swiss(club, organiser, [users[0], *users[number + 1 : number + ENTRIES]])
        for game in season.pair(1):
            set_outcome(user=organiser, fixture=game, outcome="a")
        season.pair(2)
    return club


def measure():
    from django.db import connection, transaction
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from fleet.clubs.notices.models import Notice

    (organiser,), users = players(1, "organiser"), players(PAIRED, "player")
    small, big = (
        club_of(organiser, users[:ENTRIES], 1),
        club_of(organiser, users[:MEMBERS], CAMPAIGNS),
    )
    client = Client()
    client.force_login(users[0])

    def serve(club, page=""):
        assert client.get(club.get_absolute_url() + page).status_code == 200

    def queries(club):
        with CaptureQueriesContext(connection) as made:
            serve(club)
        return [query["sql"] for query in made]

    took = median_ms(lambda: serve(big), clock=process_time)
    label = f"Open a club of {MEMBERS} members and {CAMPAIGNS} campaigns (CPU)"
    figure(label, took, "ms", at_most=100)
    figure("Its queries, against a small club's", len(queries(big)), at_most=len(queries(small)))
    figure("Of those, the menu's count", sum("notices_" in sql for sql in queries(big)), at_most=1)
    figure("Its honours (CPU)", median_ms(lambda: serve(big, "honours/"), 5, process_time), "ms")

    campaign, times = swiss(big, organiser, users).campaign, []
    client.force_login(organiser)
    for _ in range(5):
        with transaction.atomic():
            start = process_time()
            client.post(f"{campaign.get_absolute_url()}pair/", {"number": 1})
            times.append((process_time() - start) * 1000)
            assert Notice.objects.filter(scope=campaign.pk).count() == PAIRED
            transaction.set_rollback(True)
    figure(f"Pair {PAIRED} players, with their notices (CPU)", median(times), "ms", at_most=300)


def main():
    heading("A club")
    with scratch_site():
        measure()


if __name__ == "__main__":
    main()
