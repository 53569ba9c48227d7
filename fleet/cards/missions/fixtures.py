from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from fleet.campaigns.fixtures.missions import scenario_of
from fleet.campaigns.models import Fixture
from fleet.cards.forms import PrintForm
from fleet.cards.missions.printing import mission_sheet
from fleet.cards.stored import download


@require_safe
def pdf(request: HttpRequest, pk: str) -> HttpResponse:
    """Print a fixture's own copy of its mission, whatever has become of the original."""
    fixture = Fixture.find_visible(request.user, pk, request.GET.get("key", ""))
    scenario = scenario_of(fixture)
    if not (scenario and scenario.mission):
        raise Http404("This fixture’s mission is in the rulebook, and has no sheet of its own.")
    options = PrintForm(request.GET).options()
    sheet = mission_sheet(fixture.campaign.rules, scenario.mission, options, "")
    return download(sheet, scenario.name, "pdf")
