from django.urls import path

from fleet.collection.editing import delete_view
from fleet.collection.trait_editor import views
from fleet.collection.traits.models import OwnTrait

urlpatterns = [
    path("", views.trait_list, name="list"),
    path("keep/", views.keep_strays, name="keep"),
    path("new/<rules:rules>/", views.new, name="new"),
    path("preview/<rules:rules>/", views.preview, name="preview"),
    path("<id:pk>/", views.edit, name="edit"),
    path("<id:pk>/delete/", delete_view(OwnTrait, "traits:list"), name="delete"),
]
