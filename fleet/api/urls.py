from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from fleet.api import (
    armies,
    battles,
    campaign_lists,
    campaigns,
    cards,
    events,
    fleets,
    lab,
    matches,
    requisition,
    sector,
    stories,
    things,
)

router = SimpleRouter()
router.register("factions", armies.FactionViewSet, "faction")
router.register("editions", armies.EditionViewSet, "edition")
router.register("designs", things.DesignViewSet, "design")
router.register("pilots", things.PilotViewSet, "pilot")
router.register("fleets", fleets.FleetViewSet, "fleet")
router.register("battles", battles.BattleViewSet, "battle")
router.register("matches", matches.MatchViewSet, "match")

app_name = "api"
urlpatterns = [
    path(
        "",
        SpectacularSwaggerSplitView.as_view(
            url_name="api:schema", template_name="api/docs.html", http_method_names=["get", "head"]
        ),
        name="docs",
    ),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    *router.urls,
    *campaigns.urlpatterns,
    *campaign_lists.urlpatterns,
    *cards.urlpatterns,
    *events.urlpatterns,
    *lab.urlpatterns,
    *sector.urlpatterns,
    *requisition.urlpatterns,
    *stories.urlpatterns,
]
