from django.urls import path

from fleet.collection.editing import delete_view
from fleet.collection.missions import views
from fleet.collection.missions.models import Mission

app_name = "missions"
urlpatterns = [
    path("", views.mission_list, name="list"),
    path("new/<rules:rules>/", views.new, name="new"),
    path("preview/<rules:rules>/", views.preview, name="preview"),
    path("<id:pk>/", views.detail, name="detail"),
    path("<id:pk>/edit/", views.edit, name="edit"),
    path("<id:pk>/delete/", delete_view(Mission, "missions:list"), name="delete"),
]
