"""What every page of a campaign has around it."""

from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any, TypeVar

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from battles.ownership import is_id
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.display.tiles import led
from fleet.campaigns.fixtures import life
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
        "here": name.rpartition("/")[2],
        "first_livery": lambda: led([campaign])[0].livery,
    }
    if "own" not in context or "organises" not in context:
        user = request.user
        frame |= {"organises": campaign.is_run_by(user), "own": campaign.entry_of(user)}
    return render(request, f"campaigns/{name}.html", frame | context)


def sparing_games(
    request: HttpRequest, campaign: Campaign, but: Collection[str] = ()
) -> AbstractContextManager[None]:
    """Refuse to disturb a game under way, other than those that the request names in `despite`."""
    named = filter(is_id, request.POST.get("despite", "").split())
    return life.sparing(campaign, but=[*but, *named])


def despite(request: HttpRequest, refusal: life.GamesUnderWay) -> str:
    """What a form must send as `despite`, to go ahead now that it has been told of these games."""
    return " ".join([*request.POST.get("despite", "").split(), *(g.pk for g in refusal.games)])


def asks_first(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Answer a refusal of `sparing_games` with a page that names them, and can send it again."""

    @wraps(view)
    def asking(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except life.GamesUnderWay as refusal:
            if "HX-Request" in request.headers:
                text = f"{refusal.text} To go ahead, do it from the fixture’s own page."
                return HttpResponse(text, status=409, content_type="text/plain; charset=utf-8")
            own = ("csrfmiddlewaretoken", "despite")
            response = show(
                request,
                refusal.games[0].campaign,
                "fixtures/under_way",
                games=refusal.games,
                sent={name: values for name, values in request.POST.lists() if name not in own},
                despite=despite(request, refusal),
            )
            response.status_code = 409
            return response

    return asking
