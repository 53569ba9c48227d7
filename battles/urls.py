from django.urls import path

from battles import views

app_name = "battles"
urlpatterns = [
    path("battles/", views.battle_list, name="list"),
    path("battles/watch/<slug:matchup_id>/", views.watch, name="watch"),
    path("battles/<id:pk>/", views.report, name="report"),
    path("battles/<id:pk>/report.json", views.download, name="download"),
    path("battles/<id:pk>/rematch/", views.rematch, name="rematch"),
    path("battles/<id:pk>/delete/", views.delete, name="delete"),
    path("rules/", views.rulebook, name="rules"),
    path("rules/<rules:rules>/", views.rulebook, name="rulebook"),
]
