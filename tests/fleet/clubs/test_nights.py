"""Nights, and their feed as a parser that did not write it reads it."""

from datetime import date, time, timedelta

import pytest
import vobject
from django.utils import timezone

from battles.engine.core.errors import BadInput
from fleet.clubs import running
from fleet.clubs.models import Night, Routine
from fleet.clubs.nights import planning
from fleet.clubs.nights.attendance import Attendance
from fleet.clubs.templatetags.clubs import clubs_of
from tests.fleet.clubs.society import found, hurry, night_in, unread
from tests.tasks import run_tasks


@pytest.fixture
def feed(visit, club, owner):
    def read():
        text = visit().get(club.member(owner).calendar_url).text
        return {event.uid.value: event for event in vobject.readOne(text).vevent_list}

    return read


def test_a_weekly_night_keeps_its_hour_when_the_clocks_change(club, organiser, feed, monkeypatch):
    monkeypatch.setattr(planning, "LAID_AHEAD", timedelta(weeks=36))
    night = night_in(club, organiser, repeat="weekly")
    starts = [event.dtstart.value.astimezone(club.zone) for event in feed().values()]
    assert len({moment.utcoffset() for moment in starts}) == 2
    assert {f"{moment:%a %H:%M}" for moment in starts} == {f"{night.local:%a %H:%M}"}


def test_a_moved_or_cancelled_night_updates_its_entry(club, organiser, feed):
    note = "Dice; rulers, and\nEND:VEVENT " + "é" * 90
    night = night_in(club, organiser, note=note)
    [(uid, first)] = feed().items()
    assert first.description.value == note
    later = night.starts + timedelta(days=1)
    planning.change_night(user=organiser, night=night, starts=later, place="The Inn")
    moved = feed()[uid]
    assert (moved.dtstart.value, moved.location.value) == (later, "The Inn")
    planning.set_cancelled(user=organiser, night=night, cancelled=True)
    [gone] = feed().values()
    assert (gone.uid.value, gone.status.value) == (uid, "CANCELLED")
    assert [event.sequence.value for event in (first, moved, gone)] == ["0", "1", "2"]


def test_later_repeats_follow_only_when_asked(club, organiser):
    first = night_in(club, organiser, repeat="fortnightly")
    second, third = club.nights.all()[1:3]
    planning.change_night(user=organiser, night=first, place="The Inn")
    moved = second.starts + timedelta(hours=1)
    planning.change_night(user=organiser, night=second, starts=moved, onwards=True)
    assert list(club.nights.values_list("place", flat=True)).count("The Inn") == 1
    assert Night.objects.get(pk=third.pk).local == third.local + timedelta(hours=1)
    assert Routine.objects.get().hour == (first.local + timedelta(hours=1)).time()
    planning.set_cancelled(user=organiser, night=third, cancelled=True, onwards=True)
    assert (club.nights.filter(cancelled=False).count(), Routine.objects.count()) == (2, 0)


def test_a_monthly_night_keeps_its_week_of_the_month():
    after = Routine(repeat="monthly").day_after
    assert after(date(2027, 1, 12)) == date(2027, 2, 9)
    assert after(date(2027, 3, 2)) == date(2027, 4, 6)
    assert after(date(2027, 3, 30)) == date(2027, 4, 27)


def test_a_near_night_asks_those_who_have_not_answered_and_lays_more(
    club, organiser, owner, fellow, monkeypatch
):
    night = night_in(club, organiser, repeat="weekly")
    planning.reply(user=owner, night=night, coming="no")
    laid, later = club.nights.count(), timezone.now() + timedelta(days=5, hours=2)
    fellow.notices.all().delete()
    monkeypatch.setattr(timezone, "now", lambda: later)
    hurry("call_members")
    run_tasks()
    assert (unread(owner), unread(fellow)) == ([], ["night"])
    assert club.nights.count() == laid + 1


def test_a_corrected_time_zone_keeps_the_hours_that_were_typed(club, organiser):
    night = night_in(club, organiser)
    running.update_club(user=organiser, club=club, time_zone="Asia/Tokyo")
    assert Night.objects.get().local == night.local


def test_a_member_sees_which_opponents_are_coming(club, ladder, organiser, owner, fellow):
    ladder.challenge(*ladder.entries)
    night = night_in(club, organiser)
    planning.reply(user=fellow, night=night, wants="eagles")
    planning.reply(user=fellow, night=night, wants="galactica")
    planning.reply(user=fellow, night=night, drops="eagles")
    seen = Attendance(club.member(owner), night)
    assert [(str(game.opponent), game.coming) for game in seen.games] == [("fellow", "yes")]
    assert [reply.games for reply in seen.coming] == [["galactica"]]
    planning.set_cancelled(user=organiser, night=night, cancelled=True)
    with pytest.raises(BadInput, match="cancelled"):
        planning.reply(user=owner, night=night, coming="yes")


def test_a_bots_night_with_no_offset_is_on_the_clubs_clock(api, club, organiser):
    url, body = f"/api/v1/clubs/{club.pk}/nights/", {"place": "The Hall"}
    starts = f"{timezone.now().year + 1}-07-01T19:00"
    assert api(organiser).post(url, {**body, "starts": starts}).status_code == 201
    assert Night.objects.get().local.time() == time(19)
    assert api(organiser).post(url, {**body, "starts": "9999-12-30T23:00Z"}).status_code == 400


def test_the_home_page_has_the_next_night_of_each_of_the_readers_clubs(
    club, organiser, owner, stranger, rf
):
    night_in(club, organiser, days=-2)
    planning.set_cancelled(user=organiser, night=night_in(club, organiser, days=1), cancelled=True)
    night_in(club, organiser, days=9)
    night = night_in(club, organiser, days=3)
    night_in(found(stranger), stranger)
    quiet = running.create_club(user=owner, name="Éclair")
    (request := rf.get("/")).user = owner
    assert clubs_of(request) == [(quiet, None), (club, night)]
    assert str(clubs_of(request)[1][1]) == str(night)
