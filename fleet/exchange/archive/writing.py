"""Writes everything that a user owns into one zip."""

from collections import defaultdict
from pathlib import PurePath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec

from battles.engine.core.fleetfile import write_design, write_faction
from battles.models import Battle
from battles.ownership import Owned
from fleet.accounts.models import User
from fleet.campaigns.account_export import history_of
from fleet.designs.models import Design
from fleet.exchange.archive import manifest
from fleet.exchange.archive.armies import write_draft, write_editions
from fleet.exchange.archive.parts import Part
from fleet.exchange.rosters import Recruit, write_recruit
from fleet.factions.models import Faction
from fleet.lists.models import Fleet
from fleet.roster.models import Pilot, Sortie
from fleet.traits.models import OwnTrait


def _basics(thing: Owned) -> dict[str, Any]:
    return {"id": thing.pk, "game": thing.game, "created": thing.created}


def _faction(faction: Faction) -> manifest.FactionEntry:
    content = write_faction(faction.snapshot())
    return manifest.FactionEntry(
        **_basics(faction), content=content, credit=faction.credit, draft=write_draft(faction)
    )


def _design(design: Design, archive: ZipFile, part: Part | None) -> manifest.DesignEntry:
    content = write_design(design.snapshot())
    entry = manifest.DesignEntry(**_basics(design), content=content, credit=design.credit)
    if (part is None or design.pk in part.pictures) and (pixels := design.picture_bytes()):
        entry.picture = f"pictures/{design.pk}{PurePath(str(design.picture)).suffix}"
        archive.writestr(entry.picture, pixels, ZIP_STORED)
    return entry


def _trait(trait: OwnTrait) -> manifest.TraitEntry:
    return manifest.TraitEntry(**_basics(trait), content=trait.definition)


def _pilot(pilot: Pilot, sorties: list[manifest.SortieEntry]) -> manifest.PilotEntry:
    content = write_recruit(Recruit(pilot.snapshot(), pilot.status))
    return manifest.PilotEntry(**_basics(pilot), content=content, sorties=sorties)


def _fleet(fleet: Fleet) -> manifest.FleetEntry:
    return manifest.FleetEntry(
        **_basics(fleet),
        name=fleet.name,
        credit=fleet.credit,
        faction=fleet.faction_id,
        edition=fleet.edition_id,
        points_limit=fleet.points_limit,
        doctrine=fleet.doctrine,
        ships=[
            manifest.ShipEntry(
                ship.design_id,
                {role: p.pk for role, p in ship.crew.items()},
                ship.listing_id if ship.listing else None,
                ship.refit,
            )
            for ship in fleet.ships.all()
        ],
    )


def _battle(battle: Battle, archive: ZipFile) -> manifest.BattleEntry:
    entry = manifest.BattleEntry(**_basics(battle))
    archive.writestr(entry.path, battle.report_json)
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
        "Import and export, Whole account.",
        "",
        "What stays behind:",
        *(f"- {line}" for line in manifest.STAYS_BEHIND),
    )
    return "\n".join(lines) + "\n"


def write_archive(user: User, out: IO[bytes], part: Part | None = None) -> None:
    """With a `part`, only that share of the pictures and reports."""
    fought = Battle.objects.owned_by(user)
    if part:
        fought = fought.filter(pk__in=part.battles)
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        # Whatever refers to a thing is read before it, so an edit made meanwhile breaks no link.
        fleets = [_fleet(fleet) for fleet in Fleet.objects.owned_by(user).whole()]
        battles = [_battle(each, archive) for each in fought.iterator(50)]
        sorties = _sorties(user, {battle.id for battle in battles})
        factions = [
            _faction(faction) for faction in Faction.objects.owned_by(user).select_related("draft")
        ]
        contents = manifest.Manifest(
            format=manifest.FORMAT,
            factions=factions,
            editions=write_editions(user, fleets, factions, archive),
            designs=[_design(each, archive, part) for each in Design.objects.owned_by(user)],
            pilots=[_pilot(pilot, sorties[pilot.pk]) for pilot in Pilot.objects.owned_by(user)],
            traits=[_trait(trait) for trait in OwnTrait.objects.owned_by(user)],
            fleets=fleets,
            battles=battles,
        )
        contents.version = contents.least_version
        archive.writestr(manifest.MANIFEST, _json(contents))
        archive.writestr("campaigns.json", _json(history_of(user)))
        archive.writestr("README.txt", _readme())
