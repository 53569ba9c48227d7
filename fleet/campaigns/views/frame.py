"""What every page of a campaign has around it."""

from typing import Any, TypeVar

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from fleet.accounts.models import SignedInRequest
from fleet.campaigns.models import Campaign, Part
from fleet.campaigns.permissions import require_organiser

Found = TypeVar("Found", bound=Part)


def find(kind: type[Found], request: HttpRequest, pk: str) -> Found:
    return kind.find_visible(request.user, pk, request.GET.get("key", ""))


def run_by(request: SignedInRequest, pk: str) -> Campaign:
    campaign = Campaign.objects.find_visible(request, pk)
    require_organiser(request.user, campaign)
    return campaign


def link_and_code(request: HttpRequest, path: str) -> dict[str, str]:
    """An address to hand to someone, and its QR code."""
    link = request.build_absolute_uri(path)
    return {"link": link, "qr": segno.make_qr(link).svg_data_uri(scale=6, light="#fff")}


def show(request: HttpRequest, campaign: Campaign, name: str, /, **context: Any) -> HttpResponse:
    frame: dict[str, Any] = {
        "campaign": campaign,
        "key": campaign.key_query,
        "here": name,
    }
    if "own" not in context or "organises" not in context:
        user = request.user
        frame |= {"organises": campaign.is_run_by(user), "own": campaign.entry_of(user)}
    return render(request, f"campaigns/{name}.html", frame | context)
