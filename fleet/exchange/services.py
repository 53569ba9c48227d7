"""Importing a fleet or a roster in two steps: a preview, then saving it."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace

from battles.bulk import deleting, finish, one_of_many
from battles.engine.core import fleet as engine
from battles.engine.core.fleetfile import write_fleet
from battles.ownership import hold_account
from fleet.accounts.models import User
from fleet.accounts.out_of_sight import dismissing, new_placeholder
from fleet.collection.fleets.services import import_fleet
from fleet.collection.pilots.models import Pilot
from fleet.exchange.models import Preview
from fleet.exchange.rosters import Recruit, Roster, write_roster

PREVIEW_LIFE = timedelta(days=1)
PILOTS_AT_ONCE = 400


def open_preview(
    *, user: User, content: engine.Fleet | Roster, notes: tuple[str, ...], encoding: str = ""
) -> Preview:
    finish(deleting(Preview.objects.filter(created__lt=timezone.now() - PREVIEW_LIFE), 5))
    written = write_roster(content) if isinstance(content, Roster) else write_fleet(content)
    return Preview.objects.create(
        owner=user,
        game=content.game,
        content=written,
        notes=notes,
        encoding=encoding,
    )


def roster_of(user: User, game: str) -> Roster:
    pilots = Pilot.objects.owned_by(user).filter(game=game)
    return Roster(game, tuple(Recruit(pilot.snapshot(), pilot.status) for pilot in pilots))


def sort_recruits(user: User, roster: Roster) -> list[tuple[Recruit, bool]]:
    """Say of each recruit whether they are new: not serving with that name and ability."""
    serving: dict[str, list[engine.Pilot]] = {}
    for recruit in roster_of(user, roster.game).recruits:
        serving.setdefault(recruit.pilot.name, []).append(recruit.pilot)

    def is_new(pilot: engine.Pilot) -> bool:
        if pilot not in serving.get(pilot.name, ()):
            return True
        serving[pilot.name].remove(pilot)
        return False

    return [(recruit, is_new(recruit.pilot)) for recruit in roster.recruits]


def import_roster(*, user: User, roster: Roster) -> list[Pilot]:
    """Add the new recruits, and change no one. A placeholder holds them until all are stored."""
    serving = Pilot.objects.owned_by(user).filter(game=roster.game)
    while True:
        before = serving.count()
        new = [recruit for recruit, is_new in sort_recruits(user, roster) if is_new]
        placeholder = new_placeholder(kept_for=timedelta(hours=1))
        try:
            pilots = _stage(placeholder, roster.game, new)
            with transaction.atomic():
                hold_account(user.pk)
                # If the count has changed, another import may have brought the same people.
                if serving.count() == before:
                    Pilot.objects.owned_by(placeholder).update(owner=user)
                    break
        finally:
            finish(dismissing(placeholder))
    for pilot in pilots:
        pilot.owner = user
    return pilots


def _stage(placeholder: User, game: str, recruits: list[Recruit]) -> list[Pilot]:
    pilots = [
        Pilot(owner=placeholder, game=game, status=recruit.status, **Pilot.columns(recruit.pilot))
        for recruit in recruits
    ]
    for start in range(0, len(pilots), PILOTS_AT_ONCE):
        with one_of_many():
            Pilot.objects.bulk_create(pilots[start : start + PILOTS_AT_ONCE])
    return pilots


def save_preview(*, user: User, preview: Preview, name: str = "") -> str:
    """Return the address of what was saved. `name` renames a fleet."""
    preview = Preview.objects.owned_by(user).find(preview.pk)
    if preview.saved_to:
        return preview.saved_to
    if isinstance(subject := preview.subject, Roster):
        # Saving a roster twice adds no one twice, so this can be outside the transaction.
        import_roster(user=user, roster=subject)
    with transaction.atomic():
        preview = preview.locked_for(user)
        if isinstance(subject, Roster):
            preview.saved_to = reverse("pilots:list")
        elif not preview.saved_to:
            fleet = import_fleet(user=user, content=replace(subject, name=name or subject.name))
            preview.saved_to = fleet.get_absolute_url()
        preview.save(update_fields=["saved_to"])
    return preview.saved_to
