from django.urls import path

from fleet.editing import delete_view
from fleet.roster import views
from fleet.roster.models import Pilot

app_name = "roster"
urlpatterns = [
    path("", views.pilot_list, name="list"),
    path("delete/", views.delete_ticked, name="delete_ticked"),
    path("new/<rules:rules>/", views.new, name="new"),
    path("callsign/<rules:rules>/", views.callsign, name="callsign"),
    path("<id:pk>/", views.detail, name="detail"),
    path("<id:pk>/edit/", views.edit, name="edit"),
    path("<id:pk>/delete/", delete_view(Pilot, "roster:list"), name="delete"),
]
