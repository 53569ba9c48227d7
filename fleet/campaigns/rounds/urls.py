from django.urls import path

from fleet.campaigns.views import guests, retractions
from fleet.campaigns.views.rounds import directing, hall

urlpatterns = [
    path("<id:pk>/guests/", guests.enter, name="guests"),
    path("<id:pk>/round/", hall.latest_round, name="latest_round"),
    path("<id:pk>/rounds/next/", directing.preview, name="preview"),
    path("<id:pk>/rounds/<int:number>/", hall.one_round, name="round"),
    path("<id:pk>/rounds/<int:number>/pairings/", hall.pairings, name="pairings"),
    path("<id:pk>/rounds/<int:number>/slips/", hall.slips, name="slips"),
    path("<id:pk>/rounds/<int:number>/undo/", directing.undo, name="undo_round"),
    path("<id:pk>/standings/", hall.final_standings, name="standings"),
    path("<id:pk>/projector/", hall.projector, name="projector"),
    path("<id:pk>/clock/", directing.clock, name="clock"),
    path("<id:pk>/cut/", directing.cut, name="cut"),
    path("<id:pk>/cut/undo/", directing.undo_cut, name="undo_cut"),
    path("<id:pk>/refits/withdraw/", retractions.withdraw_refits, name="withdraw_refits"),
    path("entries/<id:pk>/claim/", guests.claim, name="claim"),
    path("entries/<id:pk>/rename/", guests.rename, name="rename_guest"),
    path("entries/<id:pk>/link/", guests.renew_link, name="renew_link"),
    path("entries/<id:pk>/strike-off/", guests.strike_off, name="strike_off"),
    path("fixtures/<id:pk>/outcome/", directing.outcome, name="outcome"),
    path("homebrew/<id:pk>/withdraw/", retractions.withdraw_approval, name="withdraw_approval"),
    path("news/<id:pk>/retract/", retractions.retract, name="retract"),
]
