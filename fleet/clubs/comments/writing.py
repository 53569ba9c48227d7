"""Every write to a comment, or to a player's account of a battle."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.base import File
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from battles.engine.core.errors import BadInput
from battles.ownership import Stale
from fleet.accounts.models import User
from fleet.clubs.comments.threads import Thread
from fleet.clubs.models.comments import MAX_PHOTOS, Comment, Photo
from fleet.clubs.notices.inbox import clear, tell_each, withdraw
from fleet.clubs.notices.models import Kind, Notice
from fleet.collection.pictures.uploads import discard

MAX_IN_THREAD = 500
REPEAT_WITHIN = timedelta(minutes=1)
"""The same words from the same author in this time are one comment, sent twice."""


def require_belonging(user: User, thread: Thread) -> None:
    if not thread.admits(user):
        raise PermissionDenied("Comments here are for those who play or belong here.")


def require_author(user: User, comment: Comment) -> None:
    if comment.author_id != user.pk:
        raise PermissionDenied("Only its author can edit a comment.")


def _hold(user: User, thread: Thread) -> None:
    thread.hold_for(user)
    require_belonging(user, thread)


def _add(user: User, thread: Thread, text: str, *, is_account: bool = False) -> Comment:
    if thread.comments.count() >= MAX_IN_THREAD:
        raise BadInput(f"This has {MAX_IN_THREAD} comments, which is the limit.")
    comment = Comment.objects.create(
        author=user, text=text, is_account=is_account, **{thread.kind: thread.thing}
    )
    # A notice does not quote the comment, which its author may yet change or delete.
    did = "wrote an account of" if is_account else "commented on"
    facts = {"url": f"{thread.url}#talk", "subject": thread.thing.pk, "scope": thread.scope}
    notices = [
        Notice(user_id=pk, mentions=user, text=f"{user} {did} {thread.title_for(pk)}.", **facts)
        for pk in thread.listeners()
        if pk and pk != user.pk
    ]
    tell_each(Kind.COMMENT, notices)
    mark_read(user, thread)
    return comment


def mark_read(user: User, thread: Thread) -> None:
    clear(user=user, kind=Kind.COMMENT, subject=thread.thing.pk)


@transaction.atomic
def add_comment(*, user: User, thread: Thread, text: str) -> Comment:
    _hold(user, thread)
    latest = thread.comments.filter(created__gt=timezone.now() - REPEAT_WITHIN).last()
    if latest and (latest.author_id, latest.text) == (user.pk, text):
        return latest
    return _add(user, thread, text)


def _current(thread: Thread, comment: Comment) -> Comment:
    if current := thread.comments.filter(pk=comment.pk).first():
        return current
    raise Http404("That comment is no longer there.")


@transaction.atomic
def edit_comment(
    *, user: User, thread: Thread, comment: Comment, text: str, revision: int | None = None
) -> Comment:
    _hold(user, thread)
    comment = _current(thread, comment)
    require_author(user, comment)
    comment.revise(revision, text=text)
    return comment


@transaction.atomic
def delete_comment(*, user: User, thread: Thread, comment: Comment) -> None:
    thread.hold_for(user)
    if comment.author_id != user.pk and not thread.is_moderated_by(user):
        raise PermissionDenied("Only its author or an organiser can remove a comment.")
    thread.comments.filter(pk=comment.pk).delete()


def account_by(user: User, thread: Thread) -> Comment | None:
    return thread.comments.filter(author=user, is_account=True).first()


def require_player(user: User, thread: Thread) -> None:
    if not (thread.takes_account_from(user) and thread.admits(user)):
        raise PermissionDenied("Only its players can write an account, once a battle is reported.")


@transaction.atomic
def write_account(
    *,
    user: User,
    thread: Thread,
    text: str | None = None,
    photos: Sequence["File[Any]"] = (),
    remove: Collection[str] = (),
    revision: int | None = None,
) -> Comment:
    """Write or change their one account of a game. Its `photos` are already re-encoded."""
    _hold(user, thread)
    require_player(user, thread)
    if (account := account_by(user, thread)) is None:
        if not text:
            raise BadInput("write a few words.", field="text")
        account = _add(user, thread, text, is_account=True)
    elif revision is None:
        if text == account.text:
            return account
        raise Stale("You wrote an account elsewhere. Save again to replace it.", account.revision)
    elif text:
        account.revise(revision, text=text)
    account.photos.filter(pk__in=remove).delete()
    if account.photos.count() + len(photos) > MAX_PHOTOS:
        raise BadInput(f"an account has at most {MAX_PHOTOS} photographs.", field="photos")
    for picture in photos:
        account.photos.create(picture=picture)
    return account


def withdraw_notices(instance: Comment, **kwargs: object) -> None:
    withdraw(kind=Kind.COMMENT, subject=instance.subject[1], mentions=instance.author_id)


def discard_picture(instance: Photo, **kwargs: object) -> None:
    discard(instance.picture)
