from django.urls import path
from django.views.generic import RedirectView

from fleet.play.matches.views import lobby, moves, play

app_name = "matches"
urlpatterns = [
    path(
        "",
        RedirectView.as_view(pattern_name="battles:list", http_method_names=["get", "head"]),
        name="list",
    ),
    path("new/<rules:rules>/", lobby.new, name="new"),
    path("guided/<rules:rules>/", lobby.guided, name="guided"),
    path("quick/<slug:matchup_id>/", lobby.quick, name="quick"),
    path("battles/<id:pk>/", lobby.from_battle, name="from_battle"),
    path("results/<id:pk>/", lobby.from_result, name="from_result"),
    path("fixtures/<id:pk>/", lobby.fixture, name="fixture"),
    path("<id:pk>/", play.play, name="play"),
    path("<id:pk>/join/", lobby.join, name="join"),
    path("<id:pk>/wait/", play.wait, name="wait"),
    path("<id:pk>/accept/", play.accept, name="accept"),
    path("<id:pk>/preferences/", play.preferences, name="preferences"),
    path("<id:pk>/finish/", play.finish, name="finish"),
    path("<id:pk>/resign/", play.resign, name="resign"),
    path("<id:pk>/call-off/", play.call_off, name="call_off"),
    path("<id:pk>/rematch/", play.rematch, name="rematch"),
    path("<id:pk>/report/", play.report, name="report"),
    path("<id:pk>/view/", moves.view, name="view"),
    path("<id:pk>/answer/", moves.answer, name="answer"),
    path("<id:pk>/preview/", moves.preview, name="preview"),
    path("<id:pk>/hint/", moves.hint, name="hint"),
    path("<id:pk>/take-back/", moves.take_back, name="take_back"),
]
