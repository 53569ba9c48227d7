"""A throwaway site for the benchmarks that need one."""

import os
import time
from contextlib import contextmanager
from statistics import median

import django


@contextmanager
def scratch_site():
    """Starts Django on an empty test database. Import models inside this block."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings
    from django.test.utils import setup_databases, teardown_databases

    settings.ALLOWED_HOSTS = ["testserver"]
    databases = setup_databases(verbosity=0, interactive=False)
    try:
        yield
    finally:
        teardown_databases(databases, verbosity=0)


def median_ms(action, repeats=20, clock=time.perf_counter):
    """Wall time of an action unless another clock is given, after one run to warm it up."""
    action()
    times = []
    for _ in range(repeats):
        start = clock()
        action()
        times.append((clock() - start) * 1000)
    return median(times)
