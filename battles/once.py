"""A form acts once, however often it is sent.

Each holds `{% once %}`, a token that is new on every page. The first request with a token
and some input does the work. Any repeat of it is sent where the first one led.
"""

import hashlib
import time
from collections.abc import Callable
from datetime import timedelta
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone

from battles.models import SentForm

KEPT_FOR = timedelta(hours=6)
LONGEST_REQUEST = timedelta(minutes=1)
"""A first request that has not answered by then is taken to have died."""
LOOK_EVERY = 0.05
UNANSWERED = "This was sent before, with no answer. See whether it was done, and if not, try again."


def forgotten_forms() -> QuerySet[SentForm]:
    return SentForm.objects.filter(sent__lt=timezone.now() - KEPT_FOR)


class OnceMiddleware:
    """It must come after the session's middleware, and after the CSRF check."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        session_before = request.session.session_key
        response = self.get_response(request)
        if not (digest := getattr(request, "first_sending", None)):
            return response
        form = SentForm.objects.filter(pk=digest)
        if isinstance(response, HttpResponseRedirect):
            if request.session.modified and not request.session.session_key:
                request.session.save()
            began = request.session.session_key != session_before
            form.update(
                led_to=response.url,
                posted_on=response.status_code == HTTPStatus.TEMPORARY_REDIRECT,
                session=request.session.session_key if began else "",
            )
        else:
            form.delete()  # It was refused, so the token is not spent.
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        is_form = request.method == "POST" and not request.path_info.startswith("/api/")
        if not is_form or "HX-Request" in request.headers or "once" not in request.POST:
            return None
        digest = _digest(request)
        while (earlier := SentForm.objects.filter(pk=digest).first()) or not _is_first(digest):
            if earlier is None:
                continue  # Another request has just taken it.
            is_recent = timezone.now() - earlier.sent < LONGEST_REQUEST
            if earlier.led_to:
                if earlier.session and is_recent:
                    _resume_session(request, earlier.session)
                if not earlier.posted_on:
                    messages.info(request, "That was sent twice, and counted once.")
                return HttpResponseRedirect(earlier.led_to, preserve_request=earlier.posted_on)
            if not is_recent:
                earlier.delete()
                return render(request, "400.html", {"problems": [UNANSWERED]}, status=409)
            time.sleep(LOOK_EVERY)
        request.first_sending = digest  # type: ignore[attr-defined]
        return None


def _digest(request: HttpRequest) -> str:
    """Other input under the same token is another thing, so that nothing typed is ever lost."""
    typed = [field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken"]
    files = [(name, file.name, file.size) for name, sent in request.FILES.lists() for file in sent]
    browser = request.META.get("CSRF_COOKIE")
    return hashlib.sha256(
        ascii((browser, request.get_full_path(), typed, files)).encode()
    ).hexdigest()


def _is_first(digest: str) -> bool:
    try:
        with transaction.atomic():
            SentForm.objects.create(pk=digest)
    except IntegrityError:
        return False
    return True


def _resume_session(request: HttpRequest, key: str) -> None:
    """A second tap drops the first reply, and with it the cookie of any session that it began."""
    session = type(request.session)(key)
    if session.exists(key):
        request.session = session
        session.modified = True
