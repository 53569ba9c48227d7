"""What a browser needs from every page when a session ends, and when its user goes Back."""

from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect


class SignInAndReturnMiddleware(MiddlewareMixin):
    """Signing in leads back to the page that sent a request, which may itself be no page."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        from_htmx = "HX-Request" in request.headers
        if not (from_htmx or request.method == "POST") or not _asks_to_sign_in(response):
            return response
        if not (page := _sending_page(request)):
            return response
        sign_in = redirect_to_login(page)
        return HttpResponseClientRedirect(sign_in.url, status=403) if from_htmx else sign_in


def _asks_to_sign_in(response: HttpResponse) -> bool:
    return response.get("Location", "").startswith(f"{resolve_url(settings.LOGIN_URL)}?next=")


def _sending_page(request: HttpRequest) -> str:
    try:
        page = urlsplit(request.headers.get("HX-Current-URL") or request.headers.get("Referer", ""))
    except ValueError:
        return ""
    return page._replace(scheme="", netloc="").geturl()


class FreshPagesMiddleware(MiddlewareMixin):
    """Back fetches a player's page again, where it would show an old total or another's account."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_page = request.method == "GET" and response.get("Content-Type", "").startswith(
            "text/html"
        )
        if is_page and settings.SESSION_COOKIE_NAME in request.COOKIES:
            response.headers.setdefault("Cache-Control", "no-store")
        return response
