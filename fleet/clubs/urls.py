from django.urls import URLPattern, URLResolver, include, path

from fleet.clubs.pages import comments, following, inbox, nights, organising, seasons

_club = [
    path("", following.detail, name="detail"),
    path("join/", following.join, name="join"),
    path("leave/", following.leave, name="leave"),
    path("members/", following.members, name="members"),
    path("honours/", following.roll_of_honour, name="honours"),
    path("nights/", nights.nights, name="nights"),
    path("nights/new/", nights.plan, name="plan_night"),
    path("nights.ics", nights.calendar, name="calendar"),
    path("campaigns/", seasons.campaigns, name="campaigns"),
    path("campaigns/new/<slug:game>/", seasons.new_campaign, name="new_campaign"),
    path("campaigns/move/", seasons.move_in, name="move_in"),
    path("shelf/", seasons.shelve, name="shelve"),
    path("shelf/<id:edition_id>/remove/", seasons.unshelve, name="unshelve"),
    path("shelf/missions/", seasons.shelve_mission, name="shelve_mission"),
    path(
        "shelf/<slug:kind>/<id:thing_id>/remove/", seasons.unshelve_mission, name="unshelve_mission"
    ),
    path("settings/", organising.settings, name="settings"),
    path("share/", organising.share, name="share"),
    path("invite/", organising.renew_invite, name="renew_invite"),
    path("members/change/", organising.change_member, name="change_member"),
    path("channel/", organising.channel, name="channel"),
    path("channel/test/", organising.test_channel, name="test_channel"),
    path("channel/disconnect/", organising.disconnect, name="disconnect"),
    path("delete/", organising.delete, name="delete"),
]
_night = [
    path("", nights.night, name="night"),
    path("reply/", nights.reply, name="reply"),
    path("edit/", nights.edit, name="edit_night"),
    path("cancel/", nights.cancel, name="cancel_night"),
]
_clubs: list[URLPattern | URLResolver] = [
    path("", following.clubs, name="list"),
    path("new/", organising.new, name="new"),
    path("nights/<id:pk>/", include(_night)),
    path("campaigns/<id:pk>/next/", seasons.next_season, name="next_season"),
    path("campaigns/<id:pk>/leave/", seasons.move_out, name="move_out"),
    path("<id:pk>/", include(_club)),
]
_comments = [
    path("on/<slug:kind>/<id:pk>/", comments.add, name="add"),
    path("account/<id:pk>/", comments.account, name="account"),
    path("photos/<id:pk>/", comments.photo, name="photo"),
    path("<id:pk>/edit/", comments.edit, name="edit"),
    path("<id:pk>/delete/", comments.delete, name="delete"),
]
_notices = [
    path("", inbox.inbox, name="inbox"),
    path("<int:pk>/", inbox.follow, name="open"),
    path("read/<int:pk>/", inbox.read_all, name="read_all"),
    path("mail/", inbox.mail, name="mail"),
    path("unsubscribe/<str:token>/", inbox.unsubscribe, name="unsubscribe"),
]

urlpatterns = [
    path("clubs/", include((_clubs, "clubs"))),
    path("comments/", include((_comments, "comments"))),
    path("inbox/", include((_notices, "notices"))),
]
