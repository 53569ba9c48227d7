"""A throwaway site for the benchmarks that need one."""

import os
import time
from contextlib import contextmanager
from statistics import median

import django

FRAMES_IN_A_BLOCK = 150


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


def _from_depth(frames, action):
    return _from_depth(frames - 1, action) if frames else action()


def median_ms(action, repeats=20, clock=time.perf_counter):
    """Wall time of an action unless another clock is given, after one run to warm it up.

    Each run starts deeper in the stack. Python allocates that in blocks, and a loop whose calls
    happen to straddle two takes several times as long, so any one depth is a matter of luck.
    """
    action()
    times = []
    for run in range(repeats):
        start = clock()
        _from_depth(run * FRAMES_IN_A_BLOCK // repeats, action)
        times.append((clock() - start) * 1000)
    return median(times)
