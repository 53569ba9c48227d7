from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from fleet.cards.forms import PrintForm
from fleet.cards.missions.printing import mission_sheet
from fleet.cards.stored import download
from fleet.collection.missions.models import Mission


@require_safe
def pdf(request: HttpRequest, pk: str) -> HttpResponse:
    mission = Mission.objects.find_visible(request, pk)
    link = request.build_absolute_uri(mission.share_url) if mission.is_shared else ""
    printed = mission_sheet(
        mission.rules, mission.snapshot(), PrintForm(request.GET).options(), link
    )
    return download(printed, mission.name, "pdf")
