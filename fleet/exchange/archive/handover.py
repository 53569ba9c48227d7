"""Gives a staged archive to its user, in a fixed number of statements.

Twins stay with the placeholder, and whatever refers to one is pointed at the user's own. A twin
whose original has been deleted meanwhile is handed over like anything else.
"""

from collections import Counter

from django.db.models import Exists, F, Model, OuterRef, Subquery

from battles.models import Battle
from battles.ownership import Owned
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet, Seat, Ship
from fleet.collection.pilots.models import Pilot, Sortie
from fleet.collection.shelves import shelvable_kinds
from fleet.collection.traits.models import OwnTrait
from fleet.exchange.models import Arrival, Import

REFERRERS: dict[str, tuple[type[Owned], tuple[type[Model], ...]]] = {
    "trait": (OwnTrait, ()),
    "design": (Design, (Ship,)),
    "faction": (Faction, (Fleet, Edition)),
    "battle": (Battle, (Sortie,)),
    "pilot": (Pilot, (Seat, Sortie)),
    "fleet": (Fleet, ()),
}
"""Each kind has its model, and the models that refer to it by a column of the kind's name."""


def hand_over(job: Import) -> Counter[str]:
    """Hand the things over, and count the new ones. The caller holds the user's collection."""
    added = Counter[str]()
    _detach_clashing_editions(job)
    for kind, (model, referrers) in REFERRERS.items():
        original = model.objects.filter(pk=OuterRef("twin"), owner=job.owner_id)
        twins = job.arrivals.filter(Exists(original), kind=f"{kind}s").exclude(twin="").values("pk")
        for referrer in referrers:
            rows = referrer._default_manager.filter(**{f"{kind}__in": twins})
            rows.update(**{kind: _twin_of(kind)})
        staged = model.objects.filter(owner=job.placeholder_id)
        added[kind] = staged.exclude(pk__in=twins).update(owner=job.owner_id)
    for model in shelvable_kinds():
        files = model.objects.filter(owner=job.placeholder_id)
        added[str(model._meta.model_name)] = files.update(owner=job.owner_id)
    added["edition"] = job.arrivals.filter(kind="editions", twin="").count()
    added["picture"] = _pass_on_pictures(job)
    return +added


def _twin_of(column: str) -> Subquery:
    return Subquery(Arrival.objects.filter(pk=OuterRef(column)).values("twin"))


def _detach_clashing_editions(job: Import) -> None:
    """The user may have published an edition of the same number meanwhile."""
    published = Edition.objects.filter(faction=OuterRef("bound_for"), number=OuterRef("number"))
    staged = Edition.objects.filter(faction__owner=job.placeholder_id)
    staged.annotate(bound_for=_twin_of("faction")).filter(Exists(published)).update(faction=None)


def _pass_on_pictures(job: Import) -> int:
    """Another part of the same account may have brought a design without its picture."""
    spare = Design.objects.filter(owner=job.placeholder_id).exclude(picture="")
    twins = job.arrivals.filter(pk__in=spare.values("pk")).exclude(twin="")
    bare = Design.objects.filter(pk__in=twins.values("twin"), owner=job.owner_id, picture="")
    twin = Arrival.objects.filter(twin=OuterRef(OuterRef("pk")), job=job).values("pk")
    picture = Design.objects.filter(pk__in=twin).order_by().values("picture")
    passed = bare.update(picture=Subquery(picture), revision=F("revision") + 1)
    # Deleting a design deletes the file that it names.
    in_use = Design.objects.filter(pk__in=twins.values("twin")).values("picture")
    spare.filter(picture__in=in_use).update(picture="")
    return passed
