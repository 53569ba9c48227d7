"""Mailing notices, for the kinds that a user has chosen. One that is dealt with is not mailed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, time, timedelta

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.http import Http404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from battles.background import task
from battles.bulk import one_of_many
from battles.engine.core.direction import isolated
from battles.ownership import hold_account
from fleet.accounts.mail import send, wait_after, whole_link
from fleet.accounts.models import User
from fleet.clubs.notices.models import Kind, MailChoice, Notice, Pace

DIGEST_AT = time(7)
HELD_BACK = {Kind.TURN: timedelta(minutes=5)}
"""A player who moves sooner than this is at the board, and gets no mail."""
USERS_AT_ONCE = 25

_signer = signing.Signer(salt="unsubscribe")


def next_digest() -> datetime:
    now = timezone.localtime()
    day = now.date() + timedelta(days=now.time() >= DIGEST_AT)
    return datetime.combine(day, DIGEST_AT, now.tzinfo)


def plan_mail(kind: Kind, notices: Sequence[Notice]) -> None:
    """Say when each of these unsaved notices is to be mailed, and queue a task for each time."""
    if not settings.SENDS_MAIL:
        return
    times: dict[str, datetime] = {
        Pace.AT_ONCE: timezone.now() + HELD_BACK.get(kind, timedelta()),
        Pace.DAILY: next_digest(),
    }
    choices = MailChoice.objects.in_bulk({notice.user_id for notice in notices})
    for notice in notices:
        if choice := choices.get(notice.user_id):
            notice.mail_at = times.get(choice.pace_of(kind))
    for moment in {notice.mail_at for notice in notices if notice.mail_at}:
        mail_due.using(run_after=moment).enqueue()


@task()
def mail_due() -> None:
    """Give each user one mail, with all of their notices that are due."""
    with one_of_many():
        due = Notice.objects.filter(mail_at__lte=timezone.now())
        users = list(due.order_by("user").values_list("user", flat=True).distinct()[:USERS_AT_ONCE])
        batch = list(due.filter(user__in=users).order_by("pk").select_for_update())
        Notice.objects.filter(pk__in=[notice.pk for notice in batch]).update(mail_at=None)
        by_user = defaultdict(list)
        for notice in batch:
            by_user[notice.user_id].append(notice.pk)
        for user, notices in by_user.items():
            deliver.enqueue(user, notices)
        if len(users) == USERS_AT_ONCE:
            mail_due.enqueue()


@task()
def deliver(user_id: int, notice_ids: list[int], retries: int = 0) -> None:
    """Each try writes the mail afresh, from what the user still has and wants to be told.

    A lasting failure fails the task.
    """
    user = User.objects.filter(pk=user_id, is_active=True).exclude(email="").first()
    if not (user and settings.SENDS_MAIL):
        return
    choice, unread = choice_of(user), user.notices.filter(pk__in=notice_ids, read=False)
    wanted = [each for each in unread.order_by("pk") if choice.pace_of(each.kind) != Pace.NEVER]
    if not wanted:
        return
    try:
        _mail(user, wanted)
    except OSError as error:
        if not (wait := wait_after(error, retries)):
            raise
        deliver.using(run_after=timezone.now() + wait).enqueue(user_id, notice_ids, retries + 1)


def _mail(user: User, notices: Sequence[Notice]) -> None:
    stop = whole_link(reverse("notices:unsubscribe", args=[token_of(user)]))
    lines = [(isolated(notice.text), whole_link(notice.url)) for notice in notices]
    context = {"lines": lines, "choices": whole_link(reverse("notices:mail")), "stop": stop}
    subject = lines[0][0] if len(notices) == 1 else f"{len(notices)} things wait for you"
    body = render_to_string("clubs/notices/mail.txt", context)
    send(to=user.email, subject=subject, body=body, unsubscribe=stop)


def choice_of(user: User) -> MailChoice:
    return MailChoice.objects.filter(user=user).first() or MailChoice(user=user)


@transaction.atomic
def choose_mail(*, user: User, paces: Mapping[str, str], revision: int | None = None) -> MailChoice:
    """Change the pace of these kinds. Turning one off also stops any of its mail that is due."""
    hold_account(user.pk)
    choice, _ = MailChoice.objects.get_or_create(user=user)
    choice.revise(revision, paces={**choice.paces, **paces})
    stopped = [kind for kind, pace in paces.items() if pace == Pace.NEVER]
    user.notices.filter(kind__in=stopped).exclude(mail_at=None).update(mail_at=None)
    return choice


def token_of(user: User) -> str:
    return _signer.sign(str(user.pk))


def subscriber(token: str) -> User:
    """Find the user whose mail holds this token."""
    try:
        return User.objects.get(pk=_signer.unsign(token))
    except (signing.BadSignature, User.DoesNotExist):
        raise Http404("This link is not valid.") from None


def unsubscribe(user: User) -> None:
    choose_mail(user=user, paces=dict.fromkeys(Kind.values, Pace.NEVER))
