"""Importing a fleet or a roster in two steps: a preview, then saving it."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.core.fleetfile import write_fleet
from fleet.accounts.models import User
from fleet.exchange.models import Preview
from fleet.exchange.rosters import Recruit, Roster, write_roster
from fleet.lists.services import import_fleet
from fleet.roster.models import Pilot
from fleet.roster.services import create_pilot

PREVIEW_LIFE = timedelta(days=1)


def take_turn(user: User) -> None:
    """Inside a transaction: wait for the user's other imports, so as to see what they added."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


@transaction.atomic
def open_preview(*, user: User, content: engine.Fleet | Roster, notes: tuple[str, ...]) -> Preview:
    Preview.objects.filter(created__lt=timezone.now() - PREVIEW_LIFE).delete()
    written = write_roster(content) if isinstance(content, Roster) else write_fleet(content)
    return Preview.objects.create(owner=user, game=content.game, content=written, notes=notes)


def roster_of(user: User, game: str) -> Roster:
    pilots = Pilot.objects.owned_by(user).filter(game=game)
    return Roster(game, tuple(Recruit(pilot.snapshot(), pilot.status) for pilot in pilots))


def sort_recruits(user: User, roster: Roster) -> list[tuple[Recruit, bool]]:
    """Each recruit, and whether they are new: not on the roster with that name and ability."""
    serving: dict[str, list[engine.Pilot]] = {}
    for recruit in roster_of(user, roster.game).recruits:
        serving.setdefault(recruit.pilot.name, []).append(recruit.pilot)

    def is_new(pilot: engine.Pilot) -> bool:
        if pilot not in serving.get(pilot.name, ()):
            return True
        serving[pilot.name].remove(pilot)
        return False

    return [(recruit, is_new(recruit.pilot)) for recruit in roster.recruits]


@transaction.atomic
def import_roster(*, user: User, roster: Roster) -> list[Pilot]:
    """Adds those who are new, and changes no one."""
    take_turn(user)
    return [
        create_pilot(user=user, game=roster.game, content=recruit.pilot, status=recruit.status)
        for recruit, is_new in sort_recruits(user, roster)
        if is_new
    ]


@transaction.atomic
def save_preview(*, user: User, preview: Preview, name: str = "") -> str:
    """Returns the page of what was saved. `name` renames a fleet."""
    preview = preview.locked_for(user)
    if preview.saved_to:
        return preview.saved_to
    if isinstance(subject := preview.subject, Roster):
        import_roster(user=user, roster=subject)
        preview.saved_to = reverse("roster:list")
    else:
        fleet = import_fleet(user=user, content=replace(subject, name=name or subject.name))
        preview.saved_to = fleet.get_absolute_url()
    preview.save(update_fields=["saved_to"])
    return preview.saved_to
