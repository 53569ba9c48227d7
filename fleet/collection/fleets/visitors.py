"""Building without an account. A visitor's things are their placeholder's until they sign in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from battles.engine.core.errors import BadInput
from battles.ownership import Visibility, lock_collection, new_share_key
from fleet.accounts.models import User
from fleet.accounts.visitors import give_placeholder, mark_seen, placeholder_of
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import create_fleet
from fleet.collection.pilots.models import Pilot

MOST_FLEETS = 5
SPARES = 20
"""A visitor keeps this many pilots and designs that are in no fleet, to undo a removal."""


def builder_of(request: HttpRequest) -> User | None:
    """Find the user, or visitor's placeholder, whose fleets this request may edit."""
    return request.user if isinstance(request.user, User) else placeholder_of(request)


def builder_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Like `login_required`, but lets in a visitor who has a fleet. The view is told who it is."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not (user := builder_of(request)):
            return redirect_to_login(request.get_full_path())
        if user.is_placeholder and request.method == "POST":
            _tidy(user)
        return view(request, user, **kwargs)

    return guarded


@transaction.atomic
def _tidy(placeholder: User) -> None:
    """Notes the visit, and clears out what a visitor has no page to delete."""
    mark_seen(placeholder)
    for spare in (Pilot.objects.filter(seats=None), Design.objects.filter(ships=None)):
        if surplus := list(spare.owned_by(placeholder).order_by("-created")[SPARES:]):
            spare.filter(pk__in=[thing.pk for thing in surplus]).delete()


@transaction.atomic
def start_as_visitor(request: HttpRequest, **settings: Any) -> Fleet:
    """It has a link from the start, which is how its cards and files are reached."""
    placeholder = give_placeholder(request)
    lock_collection(placeholder)
    mark_seen(placeholder)
    if Fleet.objects.owned_by(placeholder).count() >= MOST_FLEETS:
        raise BadInput(
            f"Without an account you can keep {MOST_FLEETS} fleets. Sign up, or delete one."
        )
    fleet = create_fleet(user=placeholder, **settings)
    return fleet.revise(placeholder, visibility=Visibility.UNLISTED, share_key=new_share_key())


def adopt_fleets(request: HttpRequest, user: User, **kwargs: object) -> None:
    """Signing up or in keeps what was built, and its links go on working."""
    if placeholder := placeholder_of(request):
        with transaction.atomic():
            lock_collection(placeholder)
            Pilot.objects.owned_by(placeholder).filter(seats=None).delete()
            for model in (Faction, Design, Pilot, Fleet):
                model.objects.owned_by(placeholder).update(owner=user)
            placeholder.delete()
