"""Flying a campaign's fixture: one player offers, the other accepts, and a deadline stands."""

from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from django.utils import timezone

from battles.background import task
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import SIDES, Side
from fleet.accounts.models import User
from fleet.campaigns.fixtures import life
from fleet.campaigns.fixtures.fighting import require_unfought, terms_of
from fleet.campaigns.fixtures.tasks import time_lost
from fleet.campaigns.models import Fixture
from fleet.campaigns.permissions import hold_part, note
from fleet.play.matches.advancing import held
from fleet.play.matches.forces import field_forces
from fleet.play.matches.models import Match, Player
from fleet.play.matches.people import Person
from fleet.play.matches.playing import concede, hand_over
from fleet.play.matches.starting import accept, begin_if_ready, new_match, open_match

ABSENT_AFTER = timedelta(hours=1)
"""Past the deadline, how long a player may keep a person waiting."""
ALONE_AFTER = timedelta(days=1)
"""Past the deadline, how long a player may keep the computer waiting."""
LOOK_AGAIN = timedelta(hours=6)
"""An organiser may bring a deadline forward, so none is slept through for longer than this."""


@transaction.atomic
def fly_fixture(*, user: User, fixture: Fixture) -> Match:
    """Offer to fly it, or accept the other's offer. The computer needs no asking."""
    fixture = hold_part(fixture)
    if fixture.side_of(user) is None:
        raise PermissionDenied("Only its two players can play a fixture.")
    if match := Match.objects.filter(fixture=fixture).first():
        return accept(person=Person(user), match=match)
    require_unfought(fixture)
    life.require_way(fixture, Fixture.State.IN_BROWSER)
    a, b = (_player(fixture, side, user) for side in SIDES)
    field_forces(fixture, {"a": a, "b": b})
    opponent = Match.Opponent.COMPUTER if fixture.against_computer else Match.Opponent.INVITE
    match = new_match(fixture.campaign.rules, *terms_of(fixture), opponent=opponent)
    match.fixture = fixture
    open_match(match, a, b)
    note(fixture, user, "{actor} chose to play this battle in the browser.")
    _watch(match)
    return match


def _player(fixture: Fixture, side: Side, asker: User) -> Player:
    if (entry := fixture.sides[side]).computer:
        return Player(commander="standard", hints=True)
    if entry.user is None:
        raise BadInput(
            f"{entry} has no account here, so this battle cannot be played in the browser."
        )
    return Player(user=entry.user, ready=entry.user == asker, hints=fixture.against_computer)


def _due(match: Match) -> datetime | None:
    """When the computer takes over for whoever the match is waiting for."""
    if match.is_finished or not match.fixture or not match.fixture.deadline:
        return None
    alone = any(player.commander for player in match.sides.values())
    return max(match.fixture.deadline, match.updated + (ALONE_AFTER if alone else ABSENT_AFTER))


def _watch(match: Match) -> None:
    if due := _due(match):
        # It also looks an hour ahead, to learn whether the site was down in that last hour.
        now = timezone.now()
        when = min(due - ABSENT_AFTER if due - ABSENT_AFTER > now else due, now + LOOK_AGAIN)
        take_over.using(run_after=when).enqueue(match.pk, max(when, now).isoformat())


@task()
def take_over(match_id: str, planned_for: str = "") -> None:
    with transaction.atomic():
        try:
            match = held(Match.objects.find(match_id))
        except Http404:
            return
        if not match.is_finished and planned_for and time_lost(datetime.fromisoformat(planned_for)):
            # No one could move while the site was down, so their wait starts again.
            match.updated = timezone.now()
            match.save(update_fields=["updated"])
        if match.fixture and (due := _due(match)) and due <= timezone.now():
            _replace_the_absent(match, match.fixture)
        _watch(match)


def _replace_the_absent(match: Match, fixture: Fixture) -> None:
    absent = [side for side in SIDES if side in match.turn]
    if match.begun:
        hand_over(match, absent)
    else:
        for side in absent:
            match.sides[side].ready, match.sides[side].commander = True, "standard"
        try:
            with transaction.atomic():
                begin_if_ready(match)
        except BadInput:
            # The line-ups can no longer be flown, so the offer lapses.
            match.sides[absent[0]].ready = False
            concede(match, absent[0])
            return
    for side in absent:
        note(fixture, None, f"The deadline has passed, and the computer flies for {{{side}}}.")
