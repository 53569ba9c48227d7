"""Mail from the task queue, through a server that is busy, down or unwilling."""

import smtplib
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from fleet.accounts import mail
from fleet.accounts.services import set_email
from fleet.clubs.notices import inbox, mailing
from fleet.clubs.notices.models import Kind
from fleet.hosting.worker import Worker

BUSY = smtplib.SMTPDataError(451, b"Try later")


@pytest.fixture(autouse=True)
def _queued(owner, settings, monkeypatch):
    monkeypatch.setattr("fleet.hosting.worker.close_old_connections", lambda: None)
    settings.SENDS_MAIL = True
    set_email(user=owner, email="owner@example.org")
    mailing.choose_mail(user=owner, paces={Kind.NIGHT: "at_once"})
    inbox.tell(Kind.NIGHT, [owner.pk], text="Your\r\nturn", url="/matches/", subject="night")
    Worker().step()


def work_through():
    """Run every task without waiting for it, and return the waits in minutes."""
    waits = []
    while Worker().step():
        if retry := DBTaskResult.objects.filter(status="READY").first():
            waits.append(round((retry.run_after - timezone.now()) / timedelta(minutes=1)))
            DBTaskResult.objects.update(run_after=timezone.now() - timedelta(minutes=1))
    return waits


def test_a_mail_has_a_whole_link_and_a_subject_of_one_line(mailoutbox):
    assert work_through() == []
    [sent] = mailoutbox
    assert (sent.to, sent.subject) == (["owner@example.org"], "Your turn")
    assert "http://localhost:8000/matches/" in sent.body.split()


def test_no_mail_goes_to_an_address_that_was_withdrawn_meanwhile(owner, mailoutbox):
    set_email(user=owner, email="")
    work_through()
    assert mailoutbox == []


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda user: inbox.withdraw(user=user),
        lambda user: inbox.clear(user=user),
        mailing.unsubscribe,
    ],
    ids=["loses access", "deals with it", "unsubscribes"],
)
def test_a_mail_that_waits_for_a_retry_is_recalled(meanwhile, owner, monkeypatch):
    monkeypatch.setattr(mail.EmailMessage, "send", server := Mock(side_effect=[BUSY, 1]))
    Worker().step()
    meanwhile(owner)
    DBTaskResult.objects.update(run_after=timezone.now() - timedelta(minutes=1))
    work_through()
    assert server.call_count == 1


@pytest.mark.parametrize(
    ("replies", "waits", "failures"),
    [
        ([BUSY, ConnectionRefusedError(), 1], [1, 5], 0),
        ([smtplib.SMTPRecipientsRefused({"owner": (450, b"Greylisted")}), 1], [1], 0),
        ([smtplib.SMTPRecipientsRefused({"owner": (550, b"No such user")})], [], 1),
        ([smtplib.SMTPAuthenticationError(535, b"Wrong password")], [], 1),
        ([BUSY] * 6, [1, 5, 30, 120, 480], 1),
    ],
)
def test_only_a_temporary_failure_is_tried_again(replies, waits, failures, monkeypatch):
    monkeypatch.setattr(mail.EmailMessage, "send", server := Mock(side_effect=replies))
    assert work_through() == waits
    assert (server.call_count, DBTaskResult.objects.failed().count()) == (len(replies), failures)
