"""The fleet builder, through Django's test client."""

from functools import partial

from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import median_ms, scratch_site


def main():
    with scratch_site():
        from django.db import connection
        from django.test import Client
        from django.test.utils import CaptureQueriesContext
        from django.urls import reverse

        from battles.engine.core.dice import Dice
        from battles.engine.core.sampling import random_fleet
        from battles.engine.registry import GAMES
        from fleet.accounts.models import User
        from fleet.collection.fleets.services import import_fleet

        heading("Fleet builder: 30 ships, each of its own design")
        user, client = User.objects.create_user("bench"), Client()
        client.force_login(user)
        for rules in GAMES.values():
            counts = []
            for size in (3, 30):
                fleet = import_fleet(user=user, content=random_fleet(rules, Dice(size), size))
                with CaptureQueriesContext(connection) as queries:
                    client.get(fleet.get_absolute_url())
                counts.append(len(queries))
            figure(
                f"{rules.name}: queries, against those for 3 ships", counts[1], at_most=counts[0]
            )
            url = reverse("fleets:arrange_ship", args=[fleet.pk, fleet.ships.last().pk])
            edit = partial(client.post, url, {"action": "up"}, headers={"HX-Request": "true"})
            assert edit().status_code == 200
            figure(f"{rules.name}: an edit, median", median_ms(edit), "ms", at_most=100)


if __name__ == "__main__":
    main()
