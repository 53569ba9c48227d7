from django.urls import path

from fleet.collection.editing import delete_view
from fleet.collection.pilots import views
from fleet.collection.pilots.models import Pilot

app_name = "pilots"
urlpatterns = [
    path("", views.pilot_list, name="list"),
    path("delete/", views.delete_ticked, name="delete_ticked"),
    path("new/<rules:rules>/", views.new, name="new"),
    path("callsign/<rules:rules>/", views.callsign, name="callsign"),
    path("<id:pk>/", views.detail, name="detail"),
    path("<id:pk>/edit/", views.edit, name="edit"),
    path("<id:pk>/delete/", delete_view(Pilot, "pilots:list"), name="delete"),
]
