"""What every page of a campaign has around it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from battles.engine.core.errors import BadInput
from fleet.campaigns.models import Campaign, Part

Found = TypeVar("Found", bound=Part)


def find(kind: type[Found], request: HttpRequest, pk: str) -> Found:
    return kind.find_visible(request.user, pk, request.GET.get("key", ""))


def show(request: HttpRequest, campaign: Campaign, name: str, /, **context: Any) -> HttpResponse:
    frame = {
        "campaign": campaign,
        "key": campaign.key_query,
        "organises": campaign.is_run_by(request.user),
        "own": campaign.entry_of(request.user),
        "here": name,
    }
    return render(request, f"campaigns/{name}.html", frame | context)


@contextmanager
def refusals_in(form: Form) -> Iterator[None]:
    """Shows a write path's refusal in the form, at its field where it names one."""
    try:
        yield
    except BadInput as error:
        for problem in error.problems:
            name, _, cause = problem.partition(": ")
            if cause and name.isidentifier() and name.islower():
                form.add_error(name if name in form.fields else None, cause[0].upper() + cause[1:])
            else:
                form.add_error(None, problem)
