"""Every write to a night. A repeating night is a row for each date, laid half a year ahead."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from battles.background import task
from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.clubs.chat.posting import post
from fleet.clubs.members.models import Club
from fleet.clubs.members.permissions import hold_as_member, hold_as_organiser
from fleet.clubs.models import Night, Reply, Routine
from fleet.clubs.notices.inbox import clear, tell
from fleet.clubs.notices.models import Kind

LAID_AHEAD = timedelta(weeks=26)
CALL_AHEAD = timedelta(days=2)
"""Members who have not answered are asked this long before a night."""
FURTHEST = timedelta(days=5 * 365)
MAX_TO_COME = 400


def _require_sensible(starts: datetime) -> None:
    if not timezone.now() - FURTHEST < starts < timezone.now() + FURTHEST:
        raise BadInput("choose a time within five years of today.", field="starts")


def _announce(night: Night, text: str, users: list[int]) -> None:
    club, url = night.club, night.get_absolute_url()
    tell(Kind.NIGHT, users, text=text, url=url, subject=night.pk, scope=club.pk)
    post(club.pk, lambda: text, url)


def _others(club: Club, user: User) -> list[int]:
    return [pk for pk in club.user_ids() if pk != user.pk]


def _plan_call(night: Night) -> None:
    call_members.using(run_after=night.starts - CALL_AHEAD).enqueue(night.pk)


def _is_near(starts: datetime) -> bool:
    return starts - CALL_AHEAD <= timezone.now()


@transaction.atomic
def plan_night(
    *, user: User, club: Club, starts: datetime, place: str, note: str = "", repeat: str = ""
) -> Night:
    """Asking again for a night at the same time and place gives the one that is there."""
    club = hold_as_organiser(user, club.pk)
    _require_sensible(starts)
    if same := club.nights.filter(starts=starts, place=place, cancelled=False).first():
        return same
    if club.nights.to_come().filter(cancelled=False).count() >= MAX_TO_COME:
        raise BadInput(f"A club plans at most {MAX_TO_COME} nights ahead.")
    night = Night(club=club, starts=starts, place=place, note=note, called=_is_near(starts))
    text = f"{club} meets on {night}, at {place}."
    if repeat:
        routine = Routine(club=club, repeat=repeat, hour=night.local.time(), place=place, note=note)
        routine.day = routine.day_after(night.local.date())
        routine.save()
        night.routine = routine
        _lay_ahead(routine)
        text += f" It repeats {repeat}."
    night.save(force_insert=True)
    _plan_call(night)
    if night.is_open:
        _announce(night, text, _others(club, user))
    return night


def _lay_ahead(routine: Routine) -> None:
    club, now = routine.club, timezone.now()
    while (starts := datetime.combine(routine.day, routine.hour, club.zone)) < now + LAID_AHEAD:
        if starts > now:
            terms = {"starts": starts, "place": routine.place, "note": routine.note}
            _plan_call(routine.nights.create(club=club, **terms))
        routine.day = routine.day_after(routine.day)
    routine.save()


@task()
def call_members(night_id: str) -> None:
    """Ask those who have not answered for a night that is near, and lay its routine further."""
    nights = Night.objects.filter(pk=night_id)
    with transaction.atomic():
        list(Club.objects.filter(pk__in=nights.values("club")).select_for_update(no_key=True))
        if not (night := nights.first()) or not _is_near(night.starts):
            return
        if night.routine:
            _lay_ahead(night.routine)
        if night.is_open and nights.filter(called=False).update(called=True):
            silent = night.club.members.exclude(replies__night=night)
            text = f"{night.club} meets on {night}, at {night.place}. Are you coming?"
            _announce(night, text, list(silent.values_list("user", flat=True)))


def _held(user: User, night: Night) -> Night:
    return hold_as_organiser(user, night.club_id).nights.get(pk=night.pk)


def _later(night: Night) -> list[Night]:
    later = night.club.nights.filter(routine=night.routine, starts__gt=night.starts)
    return list(later) if night.routine else []


def _revise(night: Night, revision: int | None = None, **values: Any) -> dict[str, Any]:
    changes = night.revise(revision, **values)
    if "starts" in changes:
        Night.objects.filter(pk=night.pk).update(called=_is_near(night.starts))
        _plan_call(night)
    return changes


@transaction.atomic
def change_night(
    *, user: User, night: Night, revision: int | None = None, onwards: bool = False, **values: Any
) -> Night:
    """Change its `starts`, `place` or `note`. With `onwards`, its later repeats follow."""
    night = _held(user, night)
    if "starts" in values:
        _require_sensible(values["starts"])
    was, before, later = str(night), night.local, _later(night)
    changes = _revise(night, revision, **values)
    if onwards and night.routine:
        _carry_on(night, night.routine, later, changes, night.local - before)
    if changes.keys() & {"starts", "place"} and night.is_open:
        text = f"{night.club} has moved its night of {was}. It is now on {night}, at {night.place}."
        if onwards and night.routine:
            text += " Later nights move with it."
        _announce(night, text, _others(night.club, user))
    return night


def _carry_on(
    night: Night, routine: Routine, later: list[Night], changes: dict[str, Any], shift: timedelta
) -> None:
    words = {name: changes[name] for name in ("place", "note") if name in changes}
    for each in later:
        _revise(each, starts=timezone.make_aware(each.local + shift, night.club.zone), **words)
    following = datetime.combine(routine.day, routine.hour) + shift
    Routine.objects.filter(pk=routine.pk).update(
        day=following.date(), hour=following.time(), **words
    )


@transaction.atomic
def set_cancelled(*, user: User, night: Night, cancelled: bool, onwards: bool = False) -> None:
    """A cancelled night keeps its row, so that calendars update. `onwards` ends its routine."""
    night = _held(user, night)
    ending = night.routine if cancelled and onwards else None
    if ending:
        for each in _later(night):
            each.revise(cancelled=True)
        ending.delete()
        night.routine = None
    if night.revise(cancelled=cancelled) or ending:
        text = f"{night.club}: the night of {night} is {'off' if cancelled else 'on again'}."
        more = " So are its later repeats." if ending else ""
        _announce(night, text + more, _others(night.club, user))


def keep_hours(club: Club, former_zone: ZoneInfo) -> None:
    """After a held club's zone has changed, give its coming nights the hours that they showed."""
    for night in club.nights.to_come():
        _revise(night, starts=night.starts.astimezone(former_zone).replace(tzinfo=club.zone))


@transaction.atomic
def reply(*, user: User, night: Night, coming: str = "", wants: str = "", drops: str = "") -> Reply:
    """Say whether they are coming, or add or drop one game. The rest of their reply stays."""
    club = hold_as_member(user, night.club_id)
    night = club.nights.get(pk=night.pk)
    if not night.is_open:
        raise BadInput(f"This night is {'cancelled' if night.cancelled else 'over'}.")
    own, _ = night.replies.get_or_create(member=club.member(user))
    own.coming = coming or own.coming
    own.games = sorted({*own.games, wants} - {drops, ""})
    own.save()
    clear(user=user, kind=Kind.NIGHT, subject=night.pk)
    return own
