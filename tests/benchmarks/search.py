"""The search, for one player with a very large collection."""

import time
from functools import partial

from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import median_ms, scratch_site

FLEETS, REPORTS, DESIGNS, PILOTS = 1000, 2000, 5000, 10_000
SOUGHT = {"one letter": "a", "two words": "wing 77", "a rule": "E4", "nothing there": "zzz"}


def _collector():
    from fleet.accounts.models import User
    from fleet.collection.designs.models import Design
    from fleet.collection.pilots.models import Pilot
    from tests.benchmarks import crowd

    crowd.fill(1, FLEETS, REPORTS)
    user = User.objects.get(username="player0")
    for model, wanted in ((Design, DESIGNS), (Pilot, PILOTS)):
        things = model.objects.owned_by(user)
        first, numbers = things.first(), range(things.count(), wanted)
        model.objects.bulk_create(crowd.copy_of(first, name=f"Épée {n}") for n in numbers)
    return user


def main():
    with scratch_site():
        from django.db import connection
        from django.test import Client
        from django.test.utils import CaptureQueriesContext

        (client := Client()).force_login(_collector())
        heading(f"{FLEETS} fleets, {REPORTS} reports, {DESIGNS} designs and {PILOTS} pilots")
        # PostgreSQL works in another process, so only the wall clock counts its time.
        clock = time.process_time if connection.vendor == "sqlite" else time.perf_counter
        for label, words in SOUGHT.items():
            search = partial(client.get, "/search/", {"q": words})
            spent = median_ms(search, repeats=5, clock=clock)
            with CaptureQueriesContext(connection) as queries:
                assert search().status_code == 200
            figure(f"{label}, in {len(queries)} queries, median", spent, "ms", at_most=300)


if __name__ == "__main__":
    main()
