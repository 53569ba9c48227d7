"""Starting, stopping and adjusting the clock of an event's latest round."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns.models import Campaign, Clock
from fleet.campaigns.permissions import hold_as_organiser, note, require_running

STEP = timedelta(minutes=5)
CHANGES = {
    "start": "started the clock",
    "pause": "paused the clock",
    "more": "put five minutes on the clock",
    "less": "took five minutes off the clock",
    "reset": "reset the clock",
}


def _whole_round(campaign: Campaign) -> timedelta:
    return timedelta(minutes=campaign.round_minutes or 0)


def clock_of(campaign: Campaign, number: int) -> Clock:
    """A clock that no one has touched shows the whole round."""
    stored = campaign.clocks.filter(round=number).first()
    return stored or Clock(campaign=campaign, round=number, keeps=_whole_round(campaign))


@transaction.atomic
def change_clock(*, user: User, campaign: Campaign, change: str) -> None:
    campaign = hold_as_organiser(user, campaign)
    require_running(campaign)
    if not campaign.is_event or not (number := campaign.last_round):
        raise BadInput("There is a clock once a round of a one-day event is paired.")
    clock = clock_of(campaign, number)
    was, left, running = str(clock), clock.left, clock.ends is not None
    match change:
        case "start" | "pause" if running == (change == "start"):
            return
        case "start" | "pause":
            running = not running
        case "more" | "less":
            left += STEP if change == "more" else -STEP
        case "reset":
            left, running = _whole_round(campaign), False
        case _:
            raise BadInput("The clock cannot do that.")
    clock.keeps, clock.ends = left, timezone.now() + left if running else None
    clock.save()
    note(
        campaign,
        user,
        f"{{actor}} {CHANGES[change]} of {campaign.round_phrase(number)}.",
        f"It showed {was}.",
    )
