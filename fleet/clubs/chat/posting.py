"""Connecting a club's channel, and giving it something to say."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.clubs.chat.delivery import deliver
from fleet.clubs.chat.dialects import dialect_of
from fleet.clubs.chat.models import Channel, Post
from fleet.clubs.members.models import Club
from fleet.clubs.members.permissions import hold_as_organiser
from fleet.clubs.notices.inbox import clear
from fleet.clubs.notices.models import Kind


def is_connected(club_id: str | None) -> bool:
    return club_id is not None and Channel.objects.filter(pk=club_id).exclude(address="").exists()


def post(club_id: str | None, text: Callable[[], str], url: str) -> None:
    """Call this in the transaction of the act. The text is only made if there is a channel."""
    if club_id and is_connected(club_id):
        Post.objects.create(channel_id=club_id, text=text(), url=url)
        deliver.enqueue(club_id)


@transaction.atomic
def set_webhook(*, user: User, club: Club, webhook: str) -> None:
    """A blank address switches the channel off."""
    club = hold_as_organiser(user, club.pk)
    if webhook:
        dialect_of(webhook)
    if Channel.objects.filter(club=club, address=webhook).exists():
        return
    Post.objects.filter(channel=club.pk).delete()
    Channel(club=club, address=webhook, not_before=timezone.now()).save()
    clear(kind=Kind.CHANNEL, subject=club.pk)


@transaction.atomic
def send_test(*, user: User, club: Club) -> None:
    club = hold_as_organiser(user, club.pk)
    if not is_connected(club.pk):
        raise BadInput("Connect a channel first.")
    channel = Channel.objects.filter(club=club)
    channel.update(answer="", answered=None)
    # A channel that has been failing is tried now, and not at the end of its long wait.
    if channel.filter(failures__gt=0).update(failures=0, not_before=timezone.now()):
        deliver.enqueue(club.pk)
    text = f"This is a test from {club}. Pairings, results, nights and champions will appear here."
    if not Post.objects.filter(channel=club.pk, text=text).exists():
        post(club.pk, lambda: text, club.get_absolute_url())
