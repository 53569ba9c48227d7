from collections import Counter

from fleet.exchange.restoring import import_and_wait


def import_archive(*, user, data):
    """Import an account's archive, and count the things of each kind that were added."""
    return Counter(dict(import_and_wait(user=user, data=data).added))
