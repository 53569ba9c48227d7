from django.urls import path

from fleet.collection.designs import views
from fleet.collection.designs.models import Design
from fleet.collection.editing import delete_view

app_name = "designs"
urlpatterns = [
    path("", views.design_list, name="list"),
    path("new/<rules:rules>/", views.new, name="new"),
    path("preview/<rules:rules>/", views.preview, name="preview"),
    path("weapon/<rules:rules>/", views.weapon, name="weapon"),
    path("<id:pk>/", views.detail, name="detail"),
    path("<id:pk>/picture/", views.picture, name="picture"),
    path("<id:pk>/edit/", views.edit, name="edit"),
    path("<id:pk>/delete/", delete_view(Design, "designs:list"), name="delete"),
]
