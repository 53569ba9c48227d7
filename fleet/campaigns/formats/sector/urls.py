from django.urls import path

from fleet.campaigns.formats.sector import views

urlpatterns = [
    path("<id:pk>/map/", views.past_map, name="map"),
    path("<id:pk>/map/moving/", views.rivals_moving, name="rivals_moving"),
    path("<id:pk>/map/redraw/", views.redraw, name="redraw"),
    path("<id:pk>/map/undo/<int:place>/", views.undo, name="undo_start"),
    path("<id:pk>/rivals/", views.add_rival, name="add_rival"),
    path("entries/<id:pk>/dismiss/", views.dismiss_rival, name="dismiss_rival"),
    path("entries/<id:pk>/team/", views.team, name="team"),
    path("systems/<id:pk>/", views.system, name="system"),
    path("systems/<id:pk>/edit/", views.edit_system, name="edit_system"),
    path("systems/<id:pk>/attack/", views.attack, name="attack"),
]
