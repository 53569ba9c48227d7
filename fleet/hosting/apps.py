import os
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks
from django.core.signals import request_finished
from django.db.backends.signals import connection_created

from battles.background import default_task_backend
from fleet.hosting.databases import prepare_statements
from fleet.hosting.environment import SERVING


class HostingConfig(AppConfig):
    name = "fleet.hosting"

    def ready(self) -> None:
        checks.register(_check_public_server, checks.Tags.security, deploy=True)
        checks.register(_check_task_backend)
        connection_created.connect(prepare_statements)
        if SERVING in os.environ:
            from fleet.hosting.chores import prune_when_due

            request_finished.connect(prune_when_due)


def _check_task_backend(**kwargs: Any) -> list[checks.CheckMessage]:
    if default_task_backend.supports_defer and default_task_backend.supports_priority:
        return []
    hint = "Deadlines need run_after, and the lab needs priorities. See READYROOM_TASKS."
    return [checks.Warning("The task backend cannot do all that we ask.", hint, id="hosting.W003")]


def _check_public_server(**kwargs: Any) -> list[checks.CheckMessage]:
    warnings: list[checks.CheckMessage] = []
    if not settings.SITE_URL.startswith("https:"):
        hint = "Set READYROOM_URL=https://your.host. That also settles Django's TLS warnings."
        warnings.append(checks.Warning("The site has no TLS address.", hint, id="hosting.W001"))
    if not settings.RATE_SCALE:
        hint = "Unset READYROOM_RATE_SCALE, or raise it instead."
        warnings.append(checks.Warning("Rate limits are off.", hint, id="hosting.W002"))
    return warnings
