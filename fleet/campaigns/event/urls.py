from django.urls import include, path

from fleet.campaigns.views.event import guests, hall, retractions, rounds

_campaign = [
    path("guests/", guests.enter, name="guests"),
    path("round/", hall.latest_round, name="latest_round"),
    path("rounds/next/", rounds.preview, name="preview"),
    path("rounds/<int:number>/", hall.one_round, name="round"),
    path("rounds/<int:number>/pairings/", hall.pairings, name="pairings"),
    path("rounds/<int:number>/slips/", hall.slips, name="slips"),
    path("rounds/<int:number>/undo/", rounds.undo, name="undo_round"),
    path("standings/", hall.final_standings, name="standings"),
    path("projector/", hall.projector, name="projector"),
    path("clock/", rounds.clock, name="clock"),
    path("cut/", rounds.cut, name="cut"),
    path("cut/undo/", rounds.undo_cut, name="undo_cut"),
    path("refits/withdraw/", retractions.withdraw_refits, name="withdraw_refits"),
]
_entry = [
    path("claim/", guests.claim, name="claim"),
    path("rename/", guests.rename, name="rename_guest"),
    path("link/", guests.renew_link, name="renew_link"),
    path("strike-off/", guests.strike_off, name="strike_off"),
]

urlpatterns = [
    path("<id:pk>/", include(_campaign)),
    path("entries/<id:pk>/", include(_entry)),
    path("fixtures/<id:pk>/outcome/", rounds.outcome, name="outcome"),
    path("homebrew/<id:pk>/withdraw/", retractions.withdraw_approval, name="withdraw_approval"),
    path("news/<id:pk>/retract/", retractions.retract, name="retract"),
]
