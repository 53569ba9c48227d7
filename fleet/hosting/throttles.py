"""Holds requests to the limits, by counting in the database that every process shares."""

import hashlib
import math
import time
import unicodedata
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in
from django.db import OperationalError, connection
from django.db.models import F
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from fleet.accounts.models import User, user_with_token
from fleet.hosting.limits import LIMITS, READING, Limit
from fleet.hosting.models import Tally
from fleet.hosting.refusals import refuse

# One statement, so it is atomic on both databases and holds SQLite's write lock only while it runs.
_COUNT = f"""
    INSERT INTO {Tally._meta.db_table} AS tally (id, hits, ends) VALUES (%(id)s, 1, %(ends)s)
    ON CONFLICT (id) DO UPDATE SET
        hits = CASE WHEN tally.ends <= %(now)s THEN 1 ELSE tally.hits + 1 END,
        ends = CASE WHEN tally.ends <= %(now)s THEN excluded.ends ELSE tally.ends END
    WHERE tally.ends <= %(now)s OR tally.hits < %(allowed)s
"""


def client_address(request: HttpRequest) -> str:
    """Only what our own proxies added to X-Forwarded-For is believed."""
    forwarded = [hop.strip() for hop in request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")]
    peer: str = request.META.get("REMOTE_ADDR", "")
    hops = [*forwarded, peer]
    try:
        address = ip_address(hops[-1 - settings.TRUSTED_PROXIES])
    except (ValueError, IndexError):
        return peer
    if isinstance(address, IPv6Address):
        # One household has a whole /64 to choose from.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def token_user(request: HttpRequest) -> User | None:
    words = request.META.get("HTTP_AUTHORIZATION", "").split()
    return user_with_token(words[1]) if len(words) == 2 else None


def _user(request: HttpRequest) -> Any:
    if request.path_info.startswith("/api/"):
        return token_user(request)
    return request.user if request.user.is_authenticated else None


def _folded(name: str) -> str:
    """Every spelling that reaches one account counts as one."""
    return unicodedata.normalize("NFKC", name).strip().upper().casefold()


def _login(request: HttpRequest) -> str:
    in_admin = request.resolver_match and request.resolver_match.app_name == "admin"
    return request.POST.get("username" if in_admin else "login", "")


def _whose(limit: Limit, request: HttpRequest) -> str:
    match limit.per:
        case "caller" if user := _user(request):
            return f"user {user.pk}"
        case "login":
            return _folded(_login(request))
        case "login here":
            return f"{_folded(_login(request))} {client_address(request)}"
        case "email":
            return _folded(request.POST.get("email", ""))
    return client_address(request)


def _tally_id(limit: Limit, whose: str) -> str:
    """Make a tally's id by hashing, so that the table holds no names or addresses."""
    return hashlib.sha256(repr((limit.what, limit.per, whose)).encode()).hexdigest()


def count(limit: Limit, whose: str) -> int:
    """Count one request. Returns the seconds to wait if it is one too many, or else 0."""
    now, tally = time.time(), _tally_id(limit, whose)
    allowed = math.ceil(limit.count * settings.RATE_SCALE)
    with connection.cursor() as cursor:
        values = {"id": tally, "now": now, "ends": now + limit.seconds, "allowed": allowed}
        cursor.execute(_COUNT, values)  # type: ignore[arg-type]
        if cursor.rowcount:
            return 0
    ends = Tally.objects.filter(pk=tally).values_list("ends", flat=True).first() or now
    return max(1, math.ceil(ends - now))


def _applying(request: HttpRequest) -> list[Limit]:
    if not settings.RATE_SCALE or not request.resolver_match:
        return []
    route, method = request.resolver_match.view_name, str(request.method)
    return [limit for limit in LIMITS if limit.covers(route, method)]


def _in_words(seconds: int) -> str:
    return f"{max(seconds, 2)} seconds" if seconds < 100 else f"{math.ceil(seconds / 60)} minutes"


class ThrottleMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        for limit in _applying(request):
            try:
                wait = count(limit, _whose(limit, request))
            except OperationalError:
                # A full disk need not stop people reading and printing.
                if request.method in READING:
                    return None
                raise
            if wait:
                reason = f"There have been too many {limit.what}. Try again in {_in_words(wait)}."
                return refuse(request, 429, reason, retry_after=wait)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.method == "POST" and response.status_code == 200:
            for limit in _applying(request):
                if limit.successes_only and not request.user.is_authenticated:
                    tally = Tally.objects.filter(pk=_tally_id(limit, _whose(limit, request)))
                    tally.filter(hits__gt=0).update(hits=F("hits") - 1)
        return response


@receiver(user_logged_in)
def _forgive_wrong_passwords(request: HttpRequest, user: User, **kwargs: object) -> None:
    by_account = [limit for limit in _applying(request) if limit.per.startswith("login")]
    tallies = [_tally_id(limit, _whose(limit, request)) for limit in by_account]
    Tally.objects.filter(pk__in=tallies).delete()
