from django.urls import path

from fleet.play.lab import views

app_name = "lab"
urlpatterns = [
    path("", views.home, name="home"),
    path("odds/<rules:rules>/", views.odds, name="odds"),
    path("forecast/", views.forecast_new, name="forecast_new"),
    path("balance/<id:pk>/", views.balance, name="balance"),
    path("fleets/<id:pk>/", views.measure, name="measure"),
    path("factions/<id:pk>/", views.faction, name="faction"),
    path("fill/<id:pk>/", views.fill, name="fill"),
    path("missions/<id:pk>/", views.test_mission, name="test_mission"),
    path("studies/<id:pk>/", views.study, name="study"),
    path("studies/<id:pk>/progress/", views.progress, name="progress"),
    path("studies/<id:pk>/cancel/", views.cancel, name="cancel"),
    path("studies/<id:pk>/resume/", views.resume, name="resume"),
    path("studies/<id:pk>/even/", views.make_even, name="make_even"),
    path("studies/<id:pk>/advice/<id:design_id>/", views.take_advice, name="take_advice"),
    path("studies/<id:pk>/battles/<int:seed>/", views.replay, name="replay"),
    path("studies/<id:pk>/suggestions/<int:number>/", views.apply, name="apply"),
]

# The site serves this among the trait editor's addresses, because the editor cannot import the lab.
trait_patterns = [path("<id:pk>/test/", views.check_trait, name="test")]
