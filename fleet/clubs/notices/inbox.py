"""Writing notices and clearing them. Each is called in the transaction of the act behind it."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import connection
from django.db.models import Q
from django.utils import timezone

from fleet.accounts.models import User
from fleet.clubs.notices.mailing import plan_mail
from fleet.clubs.notices.models import Kind, Notice

KEEP = timedelta(days=90)


def tell(kind: Kind, users: Iterable[int | None], **facts: Any) -> None:
    """Give the same notice to each of these users. None is a guest, who has no inbox."""
    tell_each(kind, [Notice(user_id=user, **facts) for user in set(users) if user])


def tell_each(kind: Kind, notices: list[Notice]) -> None:
    """Each replaces any earlier notice of its kind and subject. Its user's oldest go too."""
    if not notices:
        return
    for notice in notices:
        notice.kind = kind
    replaced = Q(kind=kind, subject__in={notice.subject for notice in notices})
    theirs = Notice.objects.filter(user__in={notice.user_id for notice in notices})
    theirs.filter(replaced | Q(created__lt=timezone.now() - KEEP)).delete()
    plan_mail(kind, notices)
    Notice.objects.bulk_create(notices)


def clear(**which: Any) -> None:
    """Mark these notices as dealt with, which also stops their mail."""
    # Pages call this too, and on SQLite even an update of nothing would wait for other writers.
    if (unread := Notice.objects.filter(read=False, **which)).exists():
        unread.update(read=True, mail_at=None)


def withdraw(**which: Any) -> None:
    """Delete these notices, because they no longer lead anywhere."""
    Notice.objects.filter(**which).delete()


def restrict(scope: str, users: Iterable[int | None]) -> None:
    """Withdraw the notices of this scope from all but the users who can still see it."""
    Notice.objects.filter(scope=scope).exclude(user__in=set(users) - {None}).delete()


def unread_count(user: User) -> int:
    """Every page asks this, and building the query would cost far more than answering it."""
    with connection.cursor() as cursor:
        sql = "SELECT COUNT(*) FROM notices_notice WHERE user_id = %s AND read = %s"
        cursor.execute(sql, [user.pk, False])
        return int(cursor.fetchone()[0])
