from django.contrib import admin
from django.urls import include, path

from fleet.campaigns import urls as campaign_urls
from fleet.collection.trait_editor import urls as trait_urls
from fleet.exchange import urls as exchange_urls
from fleet.play.lab import urls as lab_urls
from fleet.search.views import search
from fleet.site import errors, views

handler404 = errors.not_found

campaign_patterns = [
    *campaign_urls.urlpatterns,
    *exchange_urls.campaign_patterns,
]

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("search/", search, name="search"),
    path("manual/", include("fleet.manual.urls")),
    path("", include("battles.urls")),
    path("accounts/", include("fleet.accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("factions/", include("fleet.collection.factions.urls")),
    path("factions/", include("fleet.collection.workshop.urls")),
    path("traits/", include((trait_urls.urlpatterns + lab_urls.trait_patterns, "traits"))),
    path("armies/", include("fleet.collection.army_lists.urls")),
    path("designs/", include("fleet.collection.designs.urls")),
    path("pilots/", include("fleet.collection.pilots.urls")),
    path("missions/", include("fleet.collection.missions.urls")),
    path("fleets/", include("fleet.collection.fleets.urls")),
    path("fleets/fight/", include("fleet.play.simulated.urls")),
    path("lab/", include("fleet.play.lab.urls")),
    path(
        "campaigns/",
        include((campaign_patterns, "campaigns")),
    ),
    path("", include("fleet.clubs.urls")),
    path("matches/", include("fleet.play.matches.urls")),
    path("cards/", include("fleet.cards.urls")),
    path("exchange/", include("fleet.exchange.urls")),
    path("", include("fleet.sharing.urls")),
    path("api/v1/", include("fleet.api.urls")),
    path("admin/", admin.site.urls),
]
