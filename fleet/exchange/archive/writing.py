"""Writes everything that a user owns into one zip."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.db.models import Q, QuerySet

from battles.engine.core.army_lists.file import IDENTITIES_VERSION
from battles.engine.core.fleetfile import write_design, write_faction
from battles.engine.core.report import NEWEST_VERSION
from battles.models import Battle
from battles.ownership import Owned, OwnedQuerySet, Thing
from fleet.accounts.models import User
from fleet.campaigns.account_export import history_of
from fleet.clubs.account_export import club_life_of, path_of, photos_by
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet, Ship
from fleet.collection.pictures.uploads import stored_bytes
from fleet.collection.pilots.models import Pilot, Sortie
from fleet.collection.shelves import shelvable_kinds
from fleet.collection.traits.models import OwnTrait
from fleet.exchange.archive import manifest
from fleet.exchange.archive.army_lists import write_draft, write_editions, write_pictures
from fleet.exchange.archive.parts import REPORT_LEVEL, Part
from fleet.exchange.emblems import counters_and_portraits, write_emblems
from fleet.exchange.rosters import Recruit, write_recruit


def _basics(thing: Owned) -> dict[str, Any]:
    return {"id": thing.pk, "game": thing.game, "created": thing.created}


def _faction(faction: Faction) -> manifest.FactionEntry:
    content = write_faction(faction.snapshot())
    return manifest.FactionEntry(
        **_basics(faction), content=content, credit=faction.credit, draft=write_draft(faction)
    )


def _design(design: Design, archive: ZipFile, part: Part | None) -> manifest.DesignEntry:
    content = write_design(design.snapshot(), ids=True)
    entry = manifest.DesignEntry(**_basics(design), content=content, credit=design.credit)
    if (part is None or design.pk in part.pictures) and (pixels := design.picture_bytes()):
        entry.picture = f"pictures/{design.pk}{PurePath(str(design.picture)).suffix}"
        archive.writestr(entry.picture, pixels, ZIP_STORED)
    return entry


def _trait(trait: OwnTrait) -> manifest.TraitEntry:
    return manifest.TraitEntry(**_basics(trait), content=trait.definition)


def _pilot(pilot: Pilot, sorties: list[manifest.SortieEntry]) -> manifest.PilotEntry:
    content = write_recruit(Recruit(pilot.snapshot(), pilot.status))
    return manifest.PilotEntry(
        **_basics(pilot),
        content=content,
        sorties=sorties,
        ace=pilot.ace,
        **pilot.background._asdict(),
    )


def _fleets(user: User, fleets: Iterable[Fleet]) -> list[manifest.FleetEntry]:
    """Ships and seats are read as plain values, since only their ids are written."""
    entries = {
        fleet.pk: manifest.FleetEntry(
            **_basics(fleet),
            name=fleet.name,
            credit=fleet.credit,
            faction=fleet.faction_id,
            edition=fleet.edition_id,
            points_limit=fleet.points_limit,
            doctrine=fleet.doctrine,
            ships=[],
        )
        for fleet in fleets
    }
    pinned = Edition.objects.filter(pk__in={entry.edition for entry in entries.values()})
    listed = dict(pinned.values_list("pk", "design_ids"))
    columns = ("pk", "fleet", "design", "listing_id", "refit", "seats__role", "seats__pilot")
    seats = Ship.objects.filter(fleet__owner=user).values_list(*columns)
    ships: dict[str, manifest.ShipEntry] = {}
    for pk, fleet, design, listing, refit, role, pilot in seats.order_by("position", "seats"):
        if not (entry := entries.get(fleet)):
            continue
        if pk not in ships:
            is_listed = listing in listed.get(entry.edition or "", ())
            ships[pk] = manifest.ShipEntry(design, {}, listing if is_listed else None, refit)
            entry.ships.append(ships[pk])
        if pilot:
            ships[pk].crew[role] = pilot
    return list(entries.values())


def _battle(battle: Battle, archive: ZipFile, versions: set[int]) -> manifest.BattleEntry:
    """Write a battle's report, and add its version to `versions` until they hold the newest."""
    entry, report = manifest.BattleEntry(**_basics(battle)), battle.report_json
    archive.writestr(entry.path, report, compresslevel=REPORT_LEVEL)
    if NEWEST_VERSION not in versions:
        versions.add(msgspec.json.decode(report, type=manifest.Header).version)
    return entry


def _sorties(user: User, battles: set[str]) -> dict[str, list[manifest.SortieEntry]]:
    sorties = defaultdict(list)
    flown = Sortie.objects.filter(pilot__owner=user).order_by("pk")
    for pilot, battle, ship in flown.values_list("pilot", "battle", "ship"):
        if battle in battles:
            sorties[pilot].append(manifest.SortieEntry(battle, ship))
    return sorties


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1)


def _readme() -> str:
    lines = (
        "A Ready Room account. To bring it into any server, choose this zip under",
        "Import, Whole account.",
        "",
        "What stays behind:",
        *(f"- {line}" for line in manifest.STAYS_BEHIND),
    )
    return "\n".join(lines) + "\n"


def _editions(fleets: list[manifest.FleetEntry], factions: set[str]) -> QuerySet[Edition]:
    """Those that the user has published, and those that their fleets are built from."""
    pinned = {fleet.edition for fleet in fleets if fleet.edition}
    return Edition.objects.filter(Q(faction__in=factions) | Q(pk__in=pinned))


def write_archive(user: User, out: IO[bytes], part: Part | None = None) -> None:
    """With a `part`, only that share of the account. It only reads, and holds no lock."""
    wanted = set(part.things) if part else set()

    def chosen(things: OwnedQuerySet[Thing]) -> Iterator[Thing]:
        things = things.owned_by(user)
        return (things.filter(pk__in=wanted) if part else things).iterator(100)

    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        # Whatever refers to a thing is read before it, so an edit made meanwhile breaks no link.
        fleets = _fleets(user, chosen(Fleet.objects.all()))
        for fleet in fleets:
            wanted.add(fleet.faction or "")
            wanted.update(pk for ship in fleet.ships for pk in (ship.design, *ship.crew.values()))
        report_versions: set[int] = set()
        battles = [_battle(each, archive, report_versions) for each in chosen(Battle.objects.all())]
        sorties = _sorties(user, {battle.id for battle in battles})
        factions = [_faction(each) for each in chosen(Faction.objects.select_related("draft"))]
        wanted.update(pk for each in factions if each.draft for pk in each.draft.designs)
        own = {faction.id for faction in factions}
        editions = _editions(fleets, own)
        written = write_editions(editions, own, archive)
        published = Edition.objects.filter(pk__in=[each.id for each in written if each.faction])
        contents = manifest.Manifest(
            format=manifest.FORMAT,
            factions=factions,
            editions=written,
            pictures=write_pictures(published, part.pictures if part else None, archive),
            designs=[_design(each, archive, part) for each in chosen(Design.objects.all())],
            pilots=[_pilot(pilot, sorties[pilot.pk]) for pilot in chosen(Pilot.objects.all())],
            traits=[_trait(trait) for trait in OwnTrait.objects.owned_by(user)],
            missions=[
                manifest.MissionEntry(**_basics(each), content=each.content, credit=each.credit)
                for kind in shelvable_kinds()
                for each in chosen(kind.objects.all())
            ],
            fleets=fleets,
            battles=battles,
        )
        emblems = [each.content.get("emblem", "") for each in factions]
        emblems += filter(None, editions.values_list("content__faction__emblem", flat=True))
        emblems += (key for key in counters_and_portraits(user) if not part or key in part.pictures)
        write_emblems(emblems, archive)
        newer_files = (
            editions.filter(content__version__gte=IDENTITIES_VERSION).exists(),
            any(name.startswith("emblems/") for name in archive.namelist()),
            NEWEST_VERSION in report_versions,
        )
        contents.version = contents.least_version(files_are_newer=any(newer_files))
        archive.writestr(manifest.MANIFEST, _json(contents))
        archive.writestr("campaigns.json", _json(history_of(user)))
        archive.writestr("clubs.json", _json(club_life_of(user)))
        photos = photos_by(user)
        for photo in photos.filter(pk__in=part.pictures) if part else photos:
            if pixels := stored_bytes(photo.picture):
                archive.writestr(path_of(photo), pixels, ZIP_STORED)
        archive.writestr("README.txt", _readme())
