"""Every write to the roster."""

import random
from collections.abc import Iterable, Iterator, Sequence

from django.db import transaction

from battles.engine.core import fleet as engine
from battles.engine.core.names import free_names
from battles.engine.core.ruleset import RuleSet
from battles.ownership import lock_collection, new_id
from fleet.accounts.models import User
from fleet.collection.factions.emblems import release_emblem
from fleet.collection.pilots.models import Background, Pilot, Status
from fleet.collection.things import delete_thing


def create_pilot(
    *,
    user: User,
    game: str,
    content: engine.Pilot,
    status: str = Status.ACTIVE,
    background: Background | None = None,
) -> Pilot:
    columns = Pilot.columns(content) | (background._asdict() if background else {})
    return Pilot.objects.create(owner=user, game=game, status=status, **columns)


@transaction.atomic
def update_pilot(
    *,
    user: User,
    pilot: Pilot,
    content: engine.Pilot,
    status: str,
    revision: int | None = None,
    background: Background | None = None,
) -> Pilot:
    """A named pilot who is edited by hand is no longer as any edition wrote them."""
    pilot = pilot.locked_for(user)
    if background and background.portrait != pilot.portrait:
        release_emblem(user.pk, pilot.portrait)
    ace = pilot.ace if content == pilot.snapshot() else ""
    columns = Pilot.columns(content) | (background._asdict() if background else {})
    return pilot.revise(user, revision, status=status, ace=ace, **columns)


@transaction.atomic
def delete_pilots(*, user: User, pilots: Iterable[Pilot]) -> int:
    """Delete these pilots, leaving their seats empty, and return how many there were."""
    lock_collection(user)
    pilots = list(pilots)
    for pilot in pilots:
        delete_thing(user=user, thing=pilot)
    return len(pilots)


def free_callsigns(
    user: User, rules: RuleSet, reserved: Iterable[str] = (), patterns: Sequence[str] = ()
) -> Iterator[str]:
    """Draw names that no one on this user's roster has, from a faction's patterns if it has any."""
    taken = Pilot.objects.owned_by(user).filter(game=rules.key).values_list("name", flat=True)
    offered = list(patterns or rules.stock.callsigns)
    random.shuffle(offered)
    yield from free_names(offered, new_id(), [*taken, *reserved])


def free_callsign(user: User, rules: RuleSet) -> str:
    return next(free_callsigns(user, rules))
