from django.urls import path

from fleet.collection.editing import delete_view
from fleet.collection.factions import views
from fleet.collection.factions.models import Faction

app_name = "factions"
urlpatterns = [
    path("", views.faction_list, name="list"),
    path("new/<rules:rules>/", views.new, name="new"),
    path("emblems/<slug:key>.png", views.emblem, name="emblem"),
    path("<id:pk>/", views.detail, name="detail"),
    path("<id:pk>/delete/", delete_view(Faction, "factions:list"), name="delete"),
]
