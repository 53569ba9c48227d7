from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fleet.collection.missions.models import Mission


@require_safe
def detail(request: HttpRequest, pk: str) -> HttpResponse:
    mission = Mission.objects.find_visible(request, pk)
    return render(request, "collection/missions/detail.html", {"mission": mission})
