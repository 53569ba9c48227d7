"""The cards of a campaign's squadron, as it flies today."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from fleet.campaigns.models import Entry
from fleet.campaigns.recompute import squadron_of
from fleet.cards.forms import PrintForm
from fleet.cards.printing import Subject, fleet_pack
from fleet.cards.stored import download


@require_safe
def pdf(request: HttpRequest, pk: str) -> HttpResponse:
    entry = Entry.find_visible(request.user, pk, request.GET.get("key", ""))
    if not (squadron := squadron_of(entry)):
        raise Http404("This entry has no fleet yet.")
    subject = Subject(squadron.fleet(squadron.ready), rules_version=squadron.rules.version)
    pack = fleet_pack(subject, PrintForm(request.GET).options())
    return download(pack, f"{entry.name} cards", "pdf")
