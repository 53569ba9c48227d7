"""Whether any worker is running. Each one writes the time to a shared row now and then."""

from datetime import timedelta

from django.conf import settings
from django.db.models.functions import Now
from django.utils.module_loading import import_string
from django_tasks_db import DatabaseBackend

from fleet.hosting.models import Heartbeat

BEAT_SECONDS = 30
LATELY = timedelta(seconds=3 * BEAT_SECONDS)


def beat() -> None:
    if not Heartbeat.objects.update(seen=Now()):
        Heartbeat.objects.get_or_create(pk=1, defaults={"seen": Now()})


def worker_seen_lately() -> bool:
    """Another task backend has workers of its own, which we cannot see and so take on trust."""
    if not issubclass(import_string(settings.TASKS["default"]["BACKEND"]), DatabaseBackend):
        return True
    return Heartbeat.objects.filter(seen__gt=Now() - LATELY).exists()
