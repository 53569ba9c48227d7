"""Publishing a draft, and making a list of one's own from an edition or a file."""

from collections.abc import Callable, Mapping, Sequence

from django.apps import apps
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404
from django.urls import reverse
from msgspec.structs import replace

from battles.bulk import DELETED_AT_ONCE, Steps, one_of_many
from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.file import write_army
from battles.engine.core.army_lists.lists import MAX_ACES, MAX_ARMOURY, Ace, ArmyList, Listing
from battles.engine.core.errors import BadInput
from battles.engine.registry import read_army
from battles.ownership import lock_collection
from fleet.accounts.models import User
from fleet.clubs.notices import inbox
from fleet.clubs.notices.models import Kind, Notice
from fleet.collection.army_lists.drafts import Manuscript, parts_of, read_draft, save_draft
from fleet.collection.army_lists.models import Edition, EditionPicture
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import create_design, update_design
from fleet.collection.factions.models import Faction
from fleet.collection.factions.services import copy_faction, create_faction
from fleet.collection.pictures.uploads import as_upload, stored_bytes

MAX_EDITIONS = 200
MAX_NOTE = 500


def is_published(manuscript: Manuscript, edition: Edition | None) -> bool:
    """Say whether the edition holds exactly what the draft does."""
    if edition is None or edition.design_ids != manuscript.design_ids:
        return False
    # Publishing renumbers own traits that share a key.
    if edition.army != manuscript.army and edition.army != read_army(write_army(manuscript.army)):
        return False
    files = {row.design_id: row.picture for row in edition.pictures.all()}
    return all(
        (stored_bytes(files[design.pk]) if design.pk in files else None) == design.picture_bytes()
        for design in manuscript.designs
    )


@transaction.atomic
def publish(*, user: User, faction: Faction, number: int | None = None, note: str = "") -> Edition:
    """Publish the next edition. If its `number` is given, a second request publishes nothing."""
    faction = faction.locked_for(user)
    latest = faction.editions.first()
    if latest and number is not None and number <= latest.number:
        return latest
    if latest and latest.number >= MAX_EDITIONS:
        raise BadInput(f"A faction has at most {MAX_EDITIONS} editions. Duplicate it to go on.")
    manuscript = read_draft(faction)
    if problems := manuscript.problems(faction):
        raise BadInput(*problems)
    edition = _store_draft(faction, manuscript, latest, faction=faction, note=note)
    if faction.is_shared:
        tell_flyers(edition, Q(edition_key=faction.share_key) if faction.share_key else Q())
    return edition


@transaction.atomic
def freeze_draft(*, user: User, faction: Faction) -> Edition:
    """Give the draft as an edition that is not published, for its author to build fleets from.

    It belongs to no faction, so no one else can see it, and it goes once no fleet uses it.
    """
    faction = faction.locked_for(user)
    if not (manuscript := read_draft(faction)).army.ships:
        raise BadInput(f"{faction} has no ships yet.")
    last = Edition.objects.filter(draft_of=faction).order_by("-created").first()
    if last and is_published(manuscript, last):
        return last
    return _store_draft(faction, manuscript, faction.editions.first(), draft_of=faction)


def _store_draft(
    source: Faction, manuscript: Manuscript, latest: Edition | None, **columns: object
) -> Edition:
    edition = store_edition(
        manuscript.army,
        manuscript.design_ids,
        number=min(latest.number + 1, MAX_EDITIONS) if latest else 1,
        credit=source.credit or f"{source} by {source.author}",
        **columns,
    )
    for design in manuscript.designs:
        _keep_picture(edition, design, latest)
    return edition


def tell_flyers(edition: Edition, may_see_it: Q) -> None:
    """Tell each player but its author who flies an earlier edition, once.

    `may_see_it` picks the fleets whose owners can see this one.
    """
    if not (faction := edition.faction):
        return
    earlier = Q(edition__faction=faction, edition__number__lt=edition.number)
    fleets = apps.get_model("lists", "Fleet").objects.filter(earlier, may_see_it)
    others = fleets.exclude(owner=faction.owner_id).exclude(owner=None).order_by("created")
    news = f"“{' '.join(edition.note.split())}” " if edition.note else ""
    notices = [
        Notice(
            user_id=owner,
            text=f"{edition} is out. {news}See what it would change in your fleet.",
            url=reverse("fleets:detail", args=[fleet]),
            subject=faction.pk,
        )
        for owner, fleet in dict(others.values_list("owner", "pk")).items()
    ]
    inbox.tell_each(Kind.EDITION, notices)


def store_edition(army: ArmyList, design_ids: Sequence[str], **columns: object) -> Edition:
    return Edition.objects.create(
        game=army.game,
        name=army.name,
        content=write_army(army),
        design_ids=list(design_ids),
        **columns,
    )


def _keep_picture(edition: Edition, design: Design, previous: Edition | None) -> None:
    if not (pixels := design.picture_bytes()):
        return
    row = EditionPicture(edition=edition, design_id=design.pk, picture=as_upload(pixels))
    if previous and previous.picture_of(design.pk) == pixels:
        row.picture = previous.pictures.get(design_id=design.pk).picture.name
    row.save()


def army_of(fleet: engine.Fleet) -> ArmyList:
    """Make a list of a fleet's designs and weapons. Its pilots with talents are named pilots."""
    designs: list[engine.Design] = []
    for ship in fleet.ships:
        if ship.design not in designs:
            designs.append(ship.design)
    weapons = {w.name.casefold(): w for design in designs for w in design.weapons}
    aces = {
        pilot.name.casefold(): Ace(pilot=pilot, ships=(ship.design.name,))
        for ship in fleet.ships
        if (pilot := ship.pilot) and pilot.traits
    }
    return ArmyList(
        game=fleet.game,
        faction=replace(fleet.faction, name=fleet.faction.name or fleet.name),
        ships=tuple(Listing(design=design) for design in designs),
        armoury=tuple(weapons.values())[:MAX_ARMOURY],
        aces=tuple(aces.values())[:MAX_ACES],
    )


def _fill_draft(
    user: User, faction: Faction, army: ArmyList, picture: Callable[[int], bytes | None]
) -> Faction:
    """The designs are new, so that editing the copy changes nothing else that the user has."""
    designs = [
        create_design(
            user=user,
            game=army.game,
            content=listing.unadjusted,
            picture=as_upload(pixels) if (pixels := picture(place)) else None,
            credit=faction.credit,
        )
        for place, listing in enumerate(army.ships)
    ]
    if army.ships or army.aces or army.armoury:
        save_draft(user=user, faction=faction, parts=parts_of(army, [d.pk for d in designs]))
    return Faction.objects.get(pk=faction.pk)


@transaction.atomic
def copy_edition(*, user: User, edition: Edition) -> Faction:
    """Make a faction of the user's own, whose draft is all of this edition."""
    army = edition.army
    faction = create_faction(user=user, game=army.game, content=army.faction, credit=edition.credit)
    return _fill_draft(user, faction, army, lambda n: edition.picture_of(edition.design_ids[n]))


@transaction.atomic
def copy_with_list(*, user: User, faction: Faction) -> Faction:
    """Its owner duplicates the draft. Anyone else copies the latest edition, if there is one."""
    if faction.is_owned_by(user):
        draft = read_draft(faction)
        copy = copy_faction(user=user, faction=faction)
        return _fill_draft(user, copy, draft.army, lambda n: draft.designs[n].picture_bytes())
    if edition := faction.editions.first():
        return copy_edition(user=user, edition=edition)
    return copy_faction(user=user, faction=faction)


@transaction.atomic
def import_army(
    *, user: User, army: ArmyList, pictures: Mapping[int, bytes] | None = None
) -> Faction:
    """Store a list read from a file as a draft, unless the user has that very draft already.

    `pictures` are re-encoded ones, by their ship's place. A ship that has one already keeps it.
    """
    lock_collection(user)
    pictures = pictures or {}
    for faction in Faction.objects.owned_by(user).filter(game=army.game, name=army.name):
        if (draft := read_draft(faction)).army == army:
            for place, pixels in pictures.items():
                if not (design := draft.designs[place]).picture:
                    picture = as_upload(pixels)
                    update_design(
                        user=user, design=design, content=design.snapshot(), picture=picture
                    )
            return faction
    faction = create_faction(user=user, game=army.game, content=army.faction)
    return _fill_draft(user, faction, army, pictures.get)


def hold_edition(edition: Edition) -> Edition:
    """Read the edition and its faction again, and keep it from being cleared away meanwhile."""
    editions = Edition.objects.select_for_update(no_key=True)
    if not editions.filter(pk=edition.pk).values_list("pk").first():
        raise Http404("There is no such edition.")
    return Edition.objects.select_related("faction").get(pk=edition.pk)


def clearing_forgotten_editions() -> Steps:
    """Delete the editions that are still forgotten once they have been locked."""
    while batch := list(_forgotten().values_list("pk", flat=True)[:DELETED_AT_ONCE]):
        with one_of_many():
            editions = Edition.objects.filter(pk__in=batch).order_by("pk")
            list(editions.select_for_update().values_list("pk"))
            _forgotten().filter(pk__in=batch).delete()
        yield


def _forgotten() -> QuerySet[Edition]:
    """Find the editions whose faction is deleted, and which nothing else refers to."""
    users = [
        relation.name
        for relation in Edition._meta.related_objects
        if relation.related_model is not EditionPicture and not relation.hidden
    ]
    return Edition.objects.filter(faction=None, **dict.fromkeys(users))
