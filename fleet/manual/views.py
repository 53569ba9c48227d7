from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fleet.manual.pages import pages, parts


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    return render(request, "manual/contents.html", {"parts": parts()})


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in pages():
        raise Http404("The manual has no such page.")
    return render(request, "manual/page.html", {"parts": parts(), "page": pages()[slug]})
