"""Getting a channel's posts to its service, in order, and without holding up the worker."""

import logging
from datetime import timedelta
from threading import Thread

from django.db import Error, connection, transaction
from django.urls import reverse
from django.utils import timezone

from battles.background import task
from battles.engine.core.errors import BadInput
from fleet.accounts.mail import whole_link
from fleet.clubs.chat.calling import Answer, call
from fleet.clubs.chat.dialects import dialect_of
from fleet.clubs.chat.models import Channel
from fleet.clubs.notices.inbox import tell
from fleet.clubs.notices.models import Kind

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=45)
"""If no answer is recorded in this time, the sender has died and the message is sent again."""
PAUSE = timedelta(seconds=1)
"""Slack takes one message a second."""
FIRST_RETRY = timedelta(seconds=5)
LAST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=1)
BATCH = 50


def _held(club_id: str) -> Channel | None:
    channels = Channel.objects.select_for_update(no_key=True)
    return channels.filter(pk=club_id).exclude(address="").first()


def _rest(channel: Channel, wait: timedelta) -> None:
    """Save the channel, and look at it again after this long."""
    channel.not_before = timezone.now() + wait
    channel.save()
    deliver.using(run_after=channel.not_before).enqueue(channel.pk)


@task()
def deliver(club_id: str) -> None:
    """Start to send one message. A resting channel already has a task for the end of its rest."""
    with transaction.atomic():
        channel = _held(club_id)
        if channel is None or channel.not_before > timezone.now():
            return
        channel.posts.filter(created__lt=timezone.now() - GIVE_UP_AFTER).delete()
        if not (posts := list(channel.posts.all()[:BATCH])):
            return
        try:
            dialect = dialect_of(channel.address)
        except BadInput:
            _switch_off(channel, "This site no longer posts to that host.")
            return
        body, count = dialect.message(dialect.passage(p.text, whole_link(p.url)) for p in posts)
        _rest(channel, LEASE)
    in_background(channel, body, [post.pk for post in posts[:count]])


def in_background(channel: Channel, body: dict[str, object], post_ids: list[int]) -> None:
    """A thread waits for the service, so that a slow one delays no other task."""

    def run() -> None:
        try:
            send(channel, body, post_ids)
        except Error:
            logger.warning("A chat service's answer was not recorded, so it will be asked again.")
        finally:
            connection.close()

    Thread(target=run, name="chat").start()


def send(channel: Channel, body: dict[str, object], post_ids: list[int]) -> None:
    answer = call(channel.address, body)
    with transaction.atomic():
        if (now := _held(channel.pk)) and now.address == channel.address:
            _record(now, answer, post_ids)


def _record(channel: Channel, answer: Answer, post_ids: list[int]) -> None:
    if answer.is_gone:
        _switch_off(channel, answer.words)
        return
    channel.answer, channel.answered, wait = answer.words, timezone.now(), PAUSE
    if not answer.is_worth_retrying:
        channel.failures = 0
        channel.posts.filter(pk__in=post_ids).delete()
    elif not answer.wait:
        wait = min(LAST_RETRY, FIRST_RETRY * 2 ** min(channel.failures, 10))
        channel.failures += 1
    _rest(channel, max(wait, timedelta(seconds=answer.wait)))


def _switch_off(channel: Channel, why: str) -> None:
    channel.address, channel.answer, channel.answered = "", why, timezone.now()
    channel.save()
    channel.posts.all().delete()
    club = channel.club
    tell(
        Kind.CHANNEL,
        club.user_ids(organises=True),
        text=f"The chat channel of {club} is switched off, because its webhook no longer works.",
        url=reverse("clubs:channel", args=[club.pk]),
        subject=club.pk,
        scope=club.pk,
    )
