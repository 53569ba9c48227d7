"""Notices by mail, through a real mail server on loopback."""

import re
from datetime import timedelta
from email import message_from_bytes, policy

import django
import pytest
from aiosmtpd.controller import Controller
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from fleet.accounts.models import User
from fleet.campaigns.models import Entry
from fleet.clubs.notices.mailing import choice_of, choose_mail
from fleet.clubs.notices.models import Notice
from fleet.play.matches import playing
from fleet.play.matches.people import Person
from tests.fleet.clubs.society import hurry, night_in
from tests.fleet.hosting.rig import free_port
from tests.fleet.play.matches.tables import between
from tests.tasks import run_tasks


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mailbox(settings, fellow):
    server = Controller(mailbox := Mailbox(), "127.0.0.1", free_port())
    backend = "django.core.mail.backends.smtp.EmailBackend"
    if django.VERSION >= (6, 1):
        options = {"host": "127.0.0.1", "port": server.port}
        settings.MAILERS = {"default": {"BACKEND": backend, "OPTIONS": options}}
    else:
        settings.EMAIL_BACKEND = backend
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.SENDS_MAIL, fellow.email = True, "fellow@example.org"
    fellow.save()
    server.start()
    yield mailbox
    server.stop()


def let_mail_fall_due():
    Notice.objects.exclude(mail_at=None).update(mail_at=timezone.now() - timedelta(seconds=1))
    hurry("mail_due")
    run_tasks()


def test_a_chosen_kind_is_mailed_at_once_until_one_post_stops_it(
    mailbox, club, ladder, organiser, fellow
):
    choose_mail(user=fellow, paces={"challenge": "at_once"})
    fixture = ladder.challenge(*ladder.entries)
    night_in(club, organiser)
    run_tasks()
    [mail] = mailbox
    assert (mail["To"], mail["Subject"]) == (fellow.email, "owner challenges you in Winter League.")
    assert f"http://localhost:8000{fixture.get_absolute_url()}" in mail.get_content()
    stop = re.search(r"Unsubscribe: http://[^/]+(\S+)", mail.get_content())[1]
    assert ("List-Unsubscribe", f"<http://localhost:8000{stop}>") in mail.raw_items()
    program = Client(enforce_csrf_checks=True)
    program.get(stop)
    assert choice_of(fellow).pace_of("challenge") == "at_once"
    assert program.post(stop, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert choice_of(fellow).pace_of("challenge") == "never"


def test_a_right_to_left_name_is_isolated_in_mail_and_in_the_feed(
    mailbox, ladder, owner, fellow, visit
):
    User.objects.filter(pk=owner.pk).update(username="דנה")
    choose_mail(user=fellow, paces={"challenge": "at_once"})
    ladder.challenge(*(Entry.objects.get(pk=entry.pk) for entry in ladder.entries))
    run_tasks()
    [mail], name = mailbox, "\u2067דנה\u2069"
    assert mail["Subject"] == f"{name} challenges you in Winter League."
    assert mail.get_content().startswith(name)
    assert name in visit(fellow).get(reverse("campaigns:feed", args=[ladder.campaign.pk])).text


def test_a_digest_is_one_mail_without_what_was_dealt_with(mailbox, club, ladder, organiser, fellow):
    choose_mail(user=fellow, paces=dict.fromkeys(("challenge", "confirm", "night"), "daily"))
    ladder.challenge(*ladder.entries)
    ladder.report(*ladder.entries, None)
    night_in(club, organiser)
    run_tasks()
    assert mailbox == []
    let_mail_fall_due()
    let_mail_fall_due()
    [mail] = mailbox
    assert mail["Subject"] == "2 things wait for you"
    assert "challenges" not in mail.get_content()


def test_a_turn_is_mailed_only_to_a_player_who_is_away(mailbox, owner, fellow):
    choose_mail(user=fellow, paces={"turn": "at_once"})
    match = between(owner, fellow)
    playing.answer(person=Person(owner), match=match, answers={1: 0})
    run_tasks()
    assert mailbox == []
    let_mail_fall_due()
    assert [mail["Subject"] for mail in mailbox] == [f"Your turn: {match}"]


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_keeps_a_choice_of_turn_mail_and_a_mail_that_was_queued(mailbox, owner, fellow):
    match = between(owner, fellow)
    match.refresh_from_db()
    seat = match.players.get(user=fellow).pk
    Notice.objects.all().delete()
    call_command("migrate", "matches", "0001", verbosity=0)
    with connection.cursor() as cursor:
        cursor.execute("UPDATE matches_player SET mail = true WHERE id = %s", [seat])
    for revision in (match.revision - 1, match.revision):
        DBTaskResult.objects.create(
            task_path="fleet.matches.mail.mail_turn",
            args_kwargs={"args": [seat, revision], "kwargs": {}},
            backend_name="default",
        )
    call_command("migrate", verbosity=0)
    run_tasks()
    assert [choice_of(user).pace_of("turn") for user in (owner, fellow)] == ["never", "at_once"]
    [mail] = mailbox
    assert mail["Subject"] == f"Your turn: {match}"
    assert match.get_absolute_url() in mail.get_content()
