"""What table mode's script talks to, to keep two phones' ticks the same."""

import msgspec
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, JsonResponse
from django.middleware.csrf import get_token
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from battles.engine.core.errors import BadInput
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.fixtures import table_mode, ticks
from fleet.campaigns.models import Fixture
from fleet.campaigns.views.frame import find


def _changes(request: HttpRequest) -> ticks.Changes:
    try:
        return msgspec.json.decode(request.body, type=ticks.Changes)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(f"These ticks cannot be read: {error}.") from None


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def scoresheet(request: SignedInRequest, pk: str) -> JsonResponse:
    fixture, clashes = find(Fixture, request, pk), []
    table_mode.require_ticker(request.user, fixture)
    if request.method == "POST":
        clashes = table_mode.tick(user=request.user, fixture=fixture, sent=_changes(request))
    marks = {
        name: {"value": mark.value, "label": mark.label, "version": mark.version}
        for name, mark in ticks.marks_of(fixture).items()
    }
    return JsonResponse(
        {
            "marks": marks,
            "clashes": clashes,
            "closed": fixture.is_closed,
            # Whatever changes who flies leaves a note, so the page then looks again.
            "latest": fixture.campaign.notes.values_list("pk", flat=True).first(),
            # The page is kept in caches, so it holds no token of its own.
            "token": get_token(request),
        }
    )
