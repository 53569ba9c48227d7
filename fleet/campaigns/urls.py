from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.http import require_safe

from fleet.campaigns.feeds import News
from fleet.campaigns.formats import all_formats
from fleet.campaigns.views import (
    army_lists,
    entries,
    fixtures,
    following,
    from_table,
    guests,
    organising,
    reporting,
    requisition,
    results,
    retractions,
    story,
    ticks,
    versions,
)
from fleet.campaigns.views.rounds import directing, hall

_campaign = [
    path("", following.detail, name="detail"),
    path("fixtures/", following.fixtures, name="fixtures"),
    path("honours/", following.honours, name="honours"),
    path("roll-of-honour/", story.roll_of_honour, name="roll_of_honour"),
    path("briefings/", story.briefings, name="briefings"),
    path("news/", following.news, name="news"),
    path("news.atom", require_safe(News()), name="feed"),
    path("trail/", following.trail, name="trail"),
    path("lists/", army_lists.army_lists, name="army_lists"),
    path("join/", entries.join, name="join"),
    path("challenge/", fixtures.challenge, name="challenge"),
    path("report/", reporting.report, name="report"),
    path("organise/", organising.organise, name="organise"),
    path("rules/", versions.rules, name="rules"),
    path("settings/", organising.settings, name="settings"),
    path("pair/", organising.pair, name="pair"),
    path("resolve/", organising.resolve_all, name="resolve_all"),
    path("progress/", organising.progress, name="progress"),
    path("invite/", organising.renew_invite, name="renew_invite"),
    path("organisers/add/", organising.add_organiser, name="add_organiser"),
    path("organisers/remove/", organising.remove_organiser, name="remove_organiser"),
    path("refits/", organising.grant_refits, name="grant_refits"),
    path("announce/", organising.announce, name="announce"),
    path("finish/", organising.finish, name="finish"),
    path("delete/", organising.delete, name="delete"),
    path("refits/withdraw/", retractions.withdraw_refits, name="withdraw_refits"),
    path("round/", hall.latest_round, name="latest_round"),
    path("rounds/<int:number>/", hall.one_round, name="round"),
    path("rounds/<int:number>/pairings/", hall.pairings, name="pairings"),
    path("rounds/<int:number>/slips/", hall.slips, name="slips"),
    path("standings/", hall.final_standings, name="standings"),
    path("projector/", hall.projector, name="projector"),
    path("clock/", directing.clock, name="clock"),
]
_entry = [
    path("", entries.entry, name="entry"),
    path("cards/", entries.ship_cards, name="ship_cards"),
    path("refit/", entries.refit, name="refit"),
    path("requisition/", requisition.requisition, name="requisition"),
    path("requisition/ship/", requisition.workshop, name="workshop"),
    path("requisition/spend/", requisition.spend, name="spend"),
    path("drop/", entries.drop, name="drop"),
    path("rejoin/", entries.rejoin, name="rejoin"),
    path("claim/", guests.claim, name="claim"),
    path("rename/", guests.rename, name="rename_guest"),
    path("link/", guests.renew_link, name="renew_link"),
    path("strike-off/", guests.strike_off, name="strike_off"),
    path("pilots/<id:pilot>/", entries.career, name="career"),
    path("pilots/<id:pilot>/talent/", entries.pick_talent, name="pick_talent"),
]
_homebrew = [
    path("", entries.review, name="review"),
    path("check/", entries.check, name="check"),
    path("approve/", entries.approve, name="approve"),
    path("approve-list/", army_lists.approve_list, name="approve_list"),
    path("reject/", entries.reject, name="reject"),
    path("withdraw/", retractions.withdraw_approval, name="withdraw_approval"),
]
_fixture = [
    path("", fixtures.fixture, name="fixture"),
    path("ticks/", ticks.scoresheet, name="ticks"),
    path("commit/", fixtures.commit, name="commit"),
    path("resolve/", fixtures.resolve, name="resolve"),
    path("call-off/", fixtures.call_off, name="call_off"),
    path("deadline/", fixtures.move_deadline, name="move_deadline"),
    path("outcome/", directing.outcome, name="outcome"),
]
_result = [
    path("", results.result, name="result"),
    path("photo/", results.photo, name="photo"),
    path("report.json", results.battle_file, name="battle_file"),
    path("confirm/", results.confirm, name="confirm"),
    path("dispute/", results.dispute, name="dispute"),
    path("withdraw/", results.withdraw, name="withdraw"),
    path("void/", results.void, name="void"),
    path("correct/", reporting.correct, name="correct"),
]

app_name = "campaigns"
urlpatterns: list[URLPattern | URLResolver] = [
    path("", following.campaigns, name="list"),
    path("new/<slug:game>/", organising.new, name="new"),
    path("from-table/<id:pk>/", from_table.report_from_table, name="report_from_table"),
    *dict.fromkeys(route for each in all_formats() for route in each.urls),
    path("news/<id:pk>/retract/", retractions.retract, name="retract"),
    path("<id:pk>/briefings/<int:number>/", story.brief, name="brief"),
    path("<id:pk>/", include(_campaign)),
    path("<id:pk>/lists/<id:edition_id>/", army_lists.read_list, name="read_list"),
    path("<id:pk>/lists/<id:edition_id>/remove/", army_lists.remove_list, name="remove_list"),
    path("entries/<id:pk>/", include(_entry)),
    path("homebrew/<id:pk>/", include(_homebrew)),
    path("fixtures/<id:pk>/", include(_fixture)),
    path("results/<id:pk>/", include(_result)),
]
