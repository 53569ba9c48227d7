from django.contrib import admin
from django.urls import include, path

from fleet.site import errors, views

handler404 = errors.not_found

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("", include("battles.urls")),
    path("accounts/", include("fleet.accounts.urls")),
    path("accounts/", include("allauth.urls")),
    path("factions/", include("fleet.factions.urls")),
    path("traits/", include("fleet.composer.urls")),
    path("armies/", include("fleet.armies.urls")),
    path("designs/", include("fleet.designs.urls")),
    path("pilots/", include("fleet.roster.urls")),
    path("fleets/", include("fleet.lists.urls")),
    path("lab/", include("fleet.lab.urls")),
    path("campaigns/", include("fleet.campaigns.urls")),
    path("matches/", include("fleet.matches.urls")),
    path("cards/", include("fleet.cards.urls")),
    path("exchange/", include("fleet.exchange.urls")),
    path("", include("fleet.sharing.urls")),
    path("api/v1/", include("fleet.api.urls")),
    path("admin/", admin.site.urls),
]
