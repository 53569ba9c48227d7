"""What every page of a campaign has around it."""

from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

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
