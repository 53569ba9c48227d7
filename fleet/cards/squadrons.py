"""The cards of a campaign's squadron, as it flies today or in one fixture."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from battles.engine.core.fleet import Side
from fleet.campaigns.fixtures.line_ups import line_ups_of
from fleet.campaigns.models import Campaign, Entry, Fixture
from fleet.campaigns.recompute import squadron_of
from fleet.campaigns.season.squadron import Force
from fleet.cards.forms import PrintForm
from fleet.cards.printing import Subject, fleet_pack
from fleet.cards.stored import download
from fleet.collection.factions.emblems import emblem_bytes


@require_safe
def pdf(request: HttpRequest, pk: str) -> HttpResponse:
    entry = Entry.find_visible(request.user, pk, request.GET.get("key", ""))
    if not (squadron := squadron_of(entry)):
        raise Http404("This entry has no fleet yet.")
    force = squadron.line_up(None, underdog=False)
    return _cards(request, entry.campaign, force, entry.name)


@require_safe
def fixture_pdf(request: HttpRequest, pk: str, side: Side) -> HttpResponse:
    """With what is there for this game alone: a garrison, or an underdog's hires."""
    fixture = Fixture.find_visible(request.user, pk, request.GET.get("key", ""))
    if not fixture.is_unreported or side not in (both := line_ups_of(fixture)):
        raise Http404("This side has no fleet waiting to fly.")
    return _cards(request, fixture.campaign, both[side], both[side].fleet.name)


def _cards(request: HttpRequest, campaign: Campaign, force: Force, name: str) -> HttpResponse:
    fleet = force.fleet
    if force.surcharge:
        charged = sum(flyer.points for flyer in force.flyers)
        note = f"plus a {force.surcharge}% surcharge, making {charged} points"
        fleet = replace(fleet, name=f"{fleet.name} ({note})")
    subject = Subject(fleet, rules_version=campaign.rules_version, uploads=emblem_bytes)
    return download(fleet_pack(subject, PrintForm(request.GET).options()), f"{name} cards", "pdf")
