from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.core import checks


class HostingConfig(AppConfig):
    name = "fleet.hosting"

    def ready(self) -> None:
        checks.register(_check_public_server, checks.Tags.security, deploy=True)


def _check_public_server(**kwargs: Any) -> list[checks.CheckMessage]:
    warnings: list[checks.CheckMessage] = []
    if not settings.SITE_URL.startswith("https:"):
        hint = "Set READYROOM_URL=https://your.host. That also settles Django's TLS warnings."
        warnings.append(checks.Warning("The site has no TLS address.", hint, id="hosting.W001"))
    if not settings.RATE_SCALE:
        hint = "Unset READYROOM_RATE_SCALE, or raise it instead."
        warnings.append(checks.Warning("Rate limits are off.", hint, id="hosting.W002"))
    return warnings
