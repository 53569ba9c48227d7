from django.urls import include, path
from django.views.decorators.http import require_safe

from fleet.campaigns.feeds import News
from fleet.campaigns.formats.sector import urls as sector_urls
from fleet.campaigns.rounds import urls as event_urls
from fleet.campaigns.views import army_lists as armies
from fleet.campaigns.views import (
    entries,
    fixtures,
    following,
    organising,
    reporting,
    requisition,
    results,
    story,
    ticks,
    versions,
)

_campaign = [
    path("", following.detail, name="detail"),
    path("fixtures/", following.fixtures, name="fixtures"),
    path("honours/", following.honours, name="honours"),
    path("roll-of-honour/", story.roll_of_honour, name="roll_of_honour"),
    path("briefings/", story.briefings, name="briefings"),
    path("news/", following.news, name="news"),
    path("news.atom", require_safe(News()), name="feed"),
    path("trail/", following.trail, name="trail"),
    path("lists/", armies.army_lists, name="army_lists"),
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
    path("pilots/<id:pilot>/", entries.career, name="career"),
    path("pilots/<id:pilot>/talent/", entries.pick_talent, name="pick_talent"),
]
_homebrew = [
    path("", entries.review, name="review"),
    path("check/", entries.check, name="check"),
    path("approve/", entries.approve, name="approve"),
    path("approve-list/", armies.approve_list, name="approve_list"),
    path("reject/", entries.reject, name="reject"),
]
_fixture = [
    path("", fixtures.fixture, name="fixture"),
    path("ticks/", ticks.scoresheet, name="ticks"),
    path("commit/", fixtures.commit, name="commit"),
    path("resolve/", fixtures.resolve, name="resolve"),
    path("call-off/", fixtures.call_off, name="call_off"),
    path("deadline/", fixtures.move_deadline, name="move_deadline"),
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
urlpatterns = [
    path("", following.campaigns, name="list"),
    path("new/<slug:game>/", organising.new, name="new"),
    path("from-table/<id:pk>/", reporting.report_from_table, name="report_from_table"),
    *event_urls.urlpatterns,
    *sector_urls.urlpatterns,
    path("<id:pk>/briefings/<int:number>/", story.brief, name="brief"),
    path("<id:pk>/", include(_campaign)),
    path("<id:pk>/lists/<id:edition_id>/remove/", armies.remove_list, name="remove_list"),
    path("entries/<id:pk>/", include(_entry)),
    path("homebrew/<id:pk>/", include(_homebrew)),
    path("fixtures/<id:pk>/", include(_fixture)),
    path("results/<id:pk>/", include(_result)),
]
