"""The page on which an organiser sees what another rules version would do, and moves to it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from battles.engine.registry import find_game, versions_of
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.models import Campaign
from fleet.campaigns.organising import rules_versions
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.views.frame import show


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def rules(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    require_organiser(request.user, campaign)
    if request.method == "POST":
        version = request.POST.get("version", "")
        campaign = rules_versions.move_to(user=request.user, campaign=campaign, version=version)
        messages.success(request, f"The campaign plays version {campaign.rules_version}.")
        return redirect(campaign)
    others = [each for each in versions_of(campaign.game) if each != campaign.rules_version]
    if not others:
        return show(request, campaign, "organising/rules")
    target = find_game(campaign.game, request.GET.get("to", others[-1]))
    effects = rules_versions.effects_of(campaign, target)
    obstacles = rules_versions.obstacles(campaign, target, effects)
    context = {"others": others, "target": target, "effects": effects, "obstacles": obstacles}
    return show(request, campaign, "organising/rules", **context)
