"""Sharing a thing, taking it back, and copying what others have shared."""

from django.apps import apps
from django.db import transaction
from django.http import Http404

from battles.engine.core.errors import BadInput
from battles.ownership import Shared, Visibility, new_share_key
from fleet.accounts.models import User
from fleet.campaigns.models import Campaign
from fleet.campaigns.permissions import note
from fleet.collection.army_lists.editions import copy_with_list
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import copy_design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import copy_fleet
from fleet.collection.shelves import Shelvable, copy_shelvable


def shared_model(kind: str) -> type[Shared]:
    for model in apps.get_models():
        if issubclass(model, Shared) and model._meta.model_name == kind:
            return model
    raise Http404("That kind of thing cannot be shared.")


@transaction.atomic
def share(*, user: User, thing: Shared, visibility: str, new_link: bool = False) -> Shared:
    """A link dies when it is replaced or the thing stops being unlisted, and never comes back."""
    if visibility not in Visibility.values:
        raise BadInput(f"expected one of {', '.join(Visibility.values)}.", field="visibility")
    thing = thing.locked_for(user)
    key = thing.share_key
    if visibility != Visibility.UNLISTED:
        key = ""
    elif new_link or not key:
        key = new_share_key()
    if (visibility, key) == (thing.visibility, thing.share_key):
        return thing
    if isinstance(thing, Campaign):
        relinked = visibility == thing.visibility
        text = "replaced the campaign’s link" if relinked else "changed who can see the campaign"
        note(thing, user, f"{{actor}} {text}.", Visibility(visibility).label)
    return thing.revise(user, visibility=visibility, share_key=key)


def copy(*, user: User, thing: Shared) -> Shared:
    """A private copy, for a user who can see the thing."""
    match thing:
        case Faction():
            return copy_with_list(user=user, faction=thing)
        case Design():
            return copy_design(user=user, design=thing)
        case Shelvable():
            return copy_shelvable(user=user, thing=thing)
        case Fleet():
            return copy_fleet(user=user, fleet=thing)
    raise Http404("That kind of thing cannot be copied.")
