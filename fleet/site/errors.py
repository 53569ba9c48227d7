"""Turns the one application error into a page, so that views need not catch it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from battles.engine.core.errors import BadInput


class BadInputMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, BadInput):
            return None
        if "HX-Request" in request.headers:
            return HttpResponse(str(error), status=400, content_type="text/plain; charset=utf-8")
        return render(request, "400.html", {"problems": error.problems}, status=400)
