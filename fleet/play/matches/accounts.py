"""What becomes of matches when a visitor signs in, goes away, or an account is deleted."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from fleet.accounts.models import User
from fleet.accounts.services import deleting_account
from fleet.accounts.visitors import secret_of
from fleet.play.matches.advancing import held
from fleet.play.matches.finishing import give_report
from fleet.play.matches.models import Match, Player
from fleet.play.matches.people import Person
from fleet.play.matches.playing import concede
from fleet.play.matches.replaying import Unplayable, replay

KEEP_FOR_VISITORS = timedelta(days=7)


def adopt_matches(request: HttpRequest, user: User, **kwargs: object) -> None:
    """Keep the matches of a visitor who signs in, except those against that very account."""
    if not (visitor := secret_of(request)):
        return
    theirs = Match.objects.played_by(Person(user))
    seats = Player.objects.filter(visitor=visitor).exclude(match__in=theirs)
    adopted = Match.objects.filter(pk__in=list(seats.values_list("match", flat=True)))
    seats.update(user=user, visitor="")
    for match in adopted.filter(status=Match.Status.FINISHED).with_players():
        if match.replays:
            with suppress(Unplayable):
                give_report(match, replay(match).report(), user)


@receiver(deleting_account)
def hold_matches(user: User, **kwargs: object) -> None:
    """Lock all of the user's matches, so that none moves or ends while they are leaving it."""
    matches = Match.objects.played_by(Person(user))
    list(matches.order_by("pk").select_for_update().values_list("pk"))


def leave_matches(instance: User, **kwargs: object) -> None:
    """A match against someone else is resigned, and stays for them. The rest go."""
    person = Person(instance)
    for match in Match.objects.played_by(person).with_players():
        others = [p for p in match.sides.values() if p.is_person and not p.belongs_to(person)]
        if not others:
            match.delete()
            continue
        # With no user on it, the seat gets no report, which would outlast this deletion.
        [side] = match.sides_of(person)
        match.players.filter(side=side).update(user=None)
        concede(held(match), side)


def abandoned() -> QuerySet[Match]:
    """Find the matches that have no user in them, and that nobody has touched for a week."""
    with_users = Player.objects.exclude(user=None).values("match")
    idle = Match.objects.filter(updated__lt=timezone.now() - KEEP_FOR_VISITORS)
    return idle.exclude(pk__in=with_users)
