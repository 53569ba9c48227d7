from django.urls import path
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.routers import SimpleRouter

from fleet.api import army_lists, battles, cards, clubs, fleets, lab, matches, missions, things
from fleet.api.campaigns import army_lists as campaign_lists
from fleet.api.campaigns import operations, requisition, rounds, sector, stories, views
from fleet.api.schema_view import SchemaView

router = SimpleRouter()
router.register("factions", army_lists.FactionViewSet, "faction")
router.register("editions", army_lists.EditionViewSet, "edition")
router.register("designs", things.DesignViewSet, "design")
router.register("pilots", things.PilotViewSet, "pilot")
router.register("fleets", fleets.FleetViewSet, "fleet")
router.register("missions", missions.MissionViewSet, "mission")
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
    path("schema/", SchemaView.as_view(), name="schema"),
    *router.urls,
    *views.urlpatterns,
    *campaign_lists.urlpatterns,
    *cards.urlpatterns,
    *rounds.urlpatterns,
    *lab.urlpatterns,
    *sector.urlpatterns,
    *operations.urlpatterns,
    *requisition.urlpatterns,
    *stories.urlpatterns,
    *clubs.urlpatterns,
]
