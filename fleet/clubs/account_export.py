"""What a user has said and done in clubs, as plain JSON, for the archive of their account."""

from pathlib import PurePath
from typing import Any

from django.db.models import QuerySet

from fleet.accounts.models import User
from fleet.clubs.members.models import Member
from fleet.clubs.models import Comment, Photo
from fleet.clubs.notices.mailing import choice_of

Json = dict[str, Any]


def photos_by(user: User) -> QuerySet[Photo]:
    return Photo.objects.filter(account__author=user)


def path_of(photo: Photo) -> str:
    """Where the archive keeps it."""
    return f"photographs/{photo.pk}{PurePath(str(photo.picture)).suffix}"


def club_life_of(user: User) -> Json:
    """Notices have no addresses here, since an invitation's is a secret."""
    comments = Comment.objects.filter(author=user).prefetch_related("photos")
    return {
        "clubs": [_membership(each) for each in Member.objects.filter(user=user)],
        "comments": [_comment(comment) for comment in comments],
        "notices": list(user.notices.values("created", "kind", "text", "read")),
        "mail": choice_of(user).paces,
    }


def _membership(member: Member) -> Json:
    return {
        "club": member.club.name,
        "joined": member.created,
        "organises": member.organises,
        "nights": [
            {"starts": reply.night.starts, "coming": reply.coming, "games": reply.games}
            for reply in member.replies.select_related("night")
        ],
    }


def _comment(comment: Comment) -> Json:
    kind, pk = comment.subject
    return {
        "created": comment.created,
        "on": {"kind": kind, "id": pk},
        "text": comment.text,
        "account_of_battle": comment.is_account,
        "photographs": [path_of(photo) for photo in comment.photos.all()],
    }
