"""Refusals that views need not catch: bad input, and addresses that lead nowhere."""

from django.http import HttpRequest, HttpResponse, RawPostDataException
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.views.defaults import page_not_found

from battles.engine.core.errors import BadInput
from fleet.hosting.refusals import refuse


class BadInputMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RawPostDataException):
            error = BadInput("This address takes JSON, and not a form.")
        if not isinstance(error, BadInput):
            return None
        if "HX-Request" in request.headers:
            return HttpResponse(error.text, status=400, content_type="text/plain; charset=utf-8")
        return render(request, "400.html", {"problems": error.sentences}, status=400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return refuse(request, 404, "There is nothing at this address, or it is not yours.")
    if "HX-Request" in request.headers:
        # They pressed a control and saw no address. Most often, another tab has removed its thing.
        return refuse(request, 404, "That is no longer there, or it is not yours.")
    return page_not_found(request, exception)
