from django.urls import path, re_path

from battles.ownership import ID_PATTERN
from fleet.exchange import account, army_lists, guests, importing, missions, seasons, views

_GAME_FILE = r"(?P<game>[a-z]+)\.(?P<form>json|csv|xlsx)"

app_name = "exchange"
urlpatterns = [
    path("fleets/", importing.page, name="import_fleet"),
    re_path(
        rf"^fleets/(?P<pk>{ID_PATTERN})\.(?P<form>json|csv|xlsx|txt)$", views.export, name="export"
    ),
    re_path(
        rf"^campaigns/(?P<pk>{ID_PATTERN})/(?P<sheet>standings|results)\.csv$",
        seasons.export,
        name="season",
    ),
    path("armies/", importing.page, {"kind": "faction"}, name="import_army"),
    path("armies/<slug:kind>/<id:pk>.json", army_lists.export, name="export_army"),
    re_path(
        rf"^armies/(?P<kind>\w+)/(?P<pk>{ID_PATTERN})\.(?P<form>zip)$",
        army_lists.export,
        name="export_army",
    ),
    path("missions/", importing.page, name="import_mission"),
    path("missions/<slug:kind>/<id:pk>.json", missions.export, name="export_mission"),
    path("rosters/", importing.page, {"kind": "roster"}, name="import_roster"),
    re_path(rf"^rosters/{_GAME_FILE}$", views.export_roster, name="export_roster"),
    path("previews/<id:pk>/", views.preview, name="preview"),
    re_path(rf"^templates/(?P<kind>fleet|roster)/{_GAME_FILE}$", views.template, name="template"),
    path("account/", account.page, name="account"),
    path("account/imports/", account.imports, name="imports"),
    path("account/archive.zip", account.archive, name="archive"),
    path("fleet.schema.json", views.schema, name="schema"),
    path("mission.schema.json", missions.schema, name="mission_schema"),
    path("operation.schema.json", missions.schema_of_operations, name="operation_schema"),
]

# These are among a campaign's routes, which cannot import this app's readers.
campaign_patterns = [path("<id:pk>/guests/", guests.enter, name="guests")]
