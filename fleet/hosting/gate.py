"""What happens to a request before the site sees it, and after the site has failed it."""

import logging
import sys
from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.core.signals import got_request_exception
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import resolve

from fleet.hosting.limits import body_limit, route_of, too_large
from fleet.hosting.outages import details, outage
from fleet.hosting.refusals import refuse

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

_FAILURE = "readyroom.failure"


def gate(get_response: Handler) -> Handler:
    """The outermost middleware."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info == "/healthz":
            # A load balancer asks by address and in plain HTTP, so no host or TLS rule applies.
            health: HttpResponse = resolve(request.path_info).func(request)
            return health
        if problem := _unknown_host(request) or _oversized(request):
            return refuse(request, 400, problem)
        return get_response(request)

    return middleware


def _unknown_host(request: HttpRequest) -> str | None:
    try:
        request.get_host()
    except DisallowedHost:
        return (
            "This site does not answer to that name. "
            "Its host can add the name with READYROOM_URL or READYROOM_HOSTS."
        )
    return None


def _oversized(request: HttpRequest) -> str | None:
    try:
        size = int(request.META.get("CONTENT_LENGTH") or 0)
    except ValueError:
        return "The request's Content-Length is not a number."
    if size and size > (limit := body_limit(route_of(request.path_info))):
        return too_large(limit)
    return None


class OutageMiddleware:
    """Answers 503, with the cause, when the disk is full or the database is lost."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        return self.process_exception(request, request.META.pop(_FAILURE, None)) or response

    def process_exception(
        self, request: HttpRequest, error: BaseException | None
    ) -> HttpResponse | None:
        if error is None or not (cause := outage(error)):
            return None
        logger.error("%s (%s)", cause, details(error))
        return refuse(request, 503, f"{cause} Try again shortly.", retry_after=10)


@receiver(got_request_exception)
def _keep_failure(request: HttpRequest | None, **kwargs: object) -> None:
    """Other middleware, such as the session's, can fail too, and Django only signals that."""
    if request is not None:
        request.META[_FAILURE] = sys.exception()
