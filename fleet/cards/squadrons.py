"""The cards of a campaign's squadron, as it flies today or in one fixture."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.engine.core.fleet import Side
from fleet.campaigns.fixtures.fighting import squadrons_in
from fleet.campaigns.fixtures.line_ups import flyers_of
from fleet.campaigns.models import Entry, Fixture
from fleet.campaigns.recompute import squadron_of
from fleet.campaigns.season.squadron import Flyer, Squadron
from fleet.cards.forms import PrintForm
from fleet.cards.printing import Subject, fleet_pack
from fleet.cards.stored import download


@require_safe
def pdf(request: HttpRequest, pk: str) -> HttpResponse:
    entry = Entry.find_visible(request.user, pk, request.GET.get("key", ""))
    if not (squadron := squadron_of(entry)):
        raise Http404("This entry has no fleet yet.")
    return _cards(request, squadron, squadron.ready, entry.name)


@require_safe
def fixture_pdf(request: HttpRequest, pk: str, side: Side) -> HttpResponse:
    """With what is there for this game alone: a garrison, or an underdog's hires."""
    fixture = Fixture.find_visible(request.user, pk, request.GET.get("key", ""))
    if not fixture.is_open or side not in (both := squadrons_in(fixture)):
        raise Http404("This side has no fleet waiting to fly.")
    flyers = flyers_of(fixture.campaign, side, both)
    return _cards(request, both[side], flyers, both[side].pinned.fleet.name)


def _cards(
    request: HttpRequest, squadron: Squadron, flyers: list[Flyer], name: str
) -> HttpResponse:
    subject = Subject(squadron.fleet(flyers), rules_version=squadron.rules.version)
    pack = fleet_pack(subject, PrintForm(request.GET).options())
    return download(pack, f"{name} cards", "pdf")
