"""Pruning from the web processes, since a site with its own task backend runs no worker of ours."""

import time
from contextlib import suppress

from django.db import Error

from fleet.hosting.housekeeping import prune

EVERY_SECONDS = 3600

_due = 0.0


def prune_when_due(**signal: object) -> None:
    """Prune if it is time to. This receives the `request_finished` signal."""
    global _due
    if (now := time.monotonic()) >= _due:
        _due = now + EVERY_SECONDS
        with suppress(Error):  # The next request reports a lost database.
            prune()
