"""A site's contents, for comparing two sites. Run as a module, it prints a digest of them."""

import hashlib
import json

import django
from django.apps import apps


def contents():
    """Every row of every table, as the ORM reads it. Stock crews get new ids at each migration."""
    found = {}
    for model in apps.get_models(include_auto_created=True):
        rows = model._base_manager.order_by()
        if model._meta.label in ("lists.Ship", "lists.Seat"):
            rows = rows.exclude(fleet__owner=None)
        elif model._meta.label == "roster.Pilot":
            rows = rows.exclude(owner=None)
        lines = (json.dumps(row, sort_keys=True, default=_plain) for row in rows.values())
        found[model._meta.label] = sorted(lines)
    return found


def _plain(value):
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)


if __name__ == "__main__":
    import os

    os.environ["DJANGO_SETTINGS_MODULE"] = "fleet.site.settings"
    django.setup()
    for label, rows in contents().items():
        print(label, len(rows), hashlib.sha256(repr(rows).encode()).hexdigest())
