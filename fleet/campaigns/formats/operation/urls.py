from django.urls import path

from fleet.campaigns.formats.operation import views
from fleet.campaigns.formats.operation.writing import views as writing

urlpatterns = [
    path("operations/", writing.operations, name="operations"),
    path("operations/new/<slug:game>/", writing.new, name="new_operation"),
    path("operations/<id:pk>/", writing.detail, name="operation"),
    path("operations/<id:pk>/edit/", writing.edit, name="edit_operation"),
    path("operations/<id:pk>/delete/", writing.delete, name="delete_operation"),
    path("operations/<id:pk>/scenes/", writing.add_scene, name="add_scene"),
    path("operations/<id:pk>/scenes/<slug:key>/", writing.scene, name="scene"),
    path("operations/<id:pk>/start/", views.start, name="start_operation"),
    path("fixtures/<id:pk>/simulate/", views.simulate, name="simulate_chapter"),
    path("fixtures/<id:pk>/give-up/", views.give_up, name="give_up"),
]
