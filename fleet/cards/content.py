"""What a ship's card says, in any game. Print, preview and table mode all start from this."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from battles.engine.core.fleet import Design, Faction, Pilot, Ship, TraitRef, Weapon
from battles.engine.core.ruleset import RuleSet, adjustment_of
from battles.engine.core.sheet import Mount, Sheet, Stat

HasTraits = TypeVar("HasTraits", Design, Weapon, Pilot, Faction)

BEARINGS = ("ahead", "to port", "astern", "to starboard")


class Note(Struct, frozen=True, kw_only=True):
    name: str
    text: str
    hindrance: bool = False


class Card(Struct, frozen=True, kw_only=True, rename="kebab"):
    title: str
    """The pilot's name, or the design's when there is no pilot."""
    design: str
    """The design's name is left empty when the title gives it already."""
    ship_class: str
    rank: str
    stars: int
    points: int
    sheet: Sheet
    other_crew: tuple[Note, ...]
    """Those in further seats. They are the first of the notes too."""
    notes: tuple[Note, ...]
    faction_notes: tuple[Note, ...]
    """The footer names these, and the card spells them out if it has room to spare."""
    faction_abilities: tuple[Note, ...]
    """These have boxes on the card, so it spells them out: beside the ship, if it is crowded."""
    footer: str

    @property
    def subtitle(self) -> str:
        return " · ".join(filter(None, (self.design, self.ship_class)))

    @property
    def description(self) -> str:
        """The whole card in words, for those who cannot see it."""
        return " ".join(f"{part.rstrip('.')}." for part in self._parts() if part)

    def _parts(self) -> Iterator[str]:
        yield ", ".join(filter(None, (self.title, self.rank, self.design, self.ship_class)))
        yield f"{self.points} points"
        yield _listed(self.sheet.stats)
        for mount in self.sheet.mounts:
            details = (_listed(mount.stats), *mount.traits, arcs_in_words(mount))
            yield f"{mount.name}: {', '.join(details)}"
        for table in self.sheet.tables:
            rows = (", ".join(filter(None, row)) for row in (table.head, *table.rows) if row)
            yield f"{table.title}: {'; '.join(rows)}"
        yield from (f"{note.name}: {note.text}" for note in self.notes + self.faction_abilities)
        yield from (f"{track.label}: {len(track.boxes)} to tick" for track in self.sheet.tracks)
        yield self.footer


def arcs_in_words(mount: Mount) -> str:
    if sum(end - start for start, end in mount.arcs) >= 360:
        return "fires all round"
    wedges = (
        f"{end - start:g}° {BEARINGS[round((start + end) / 180) % 4]}" for start, end in mount.arcs
    )
    return f"fires {' and '.join(wedges)}"


def _listed(stats: Iterable[Stat]) -> str:
    return ", ".join(f"{stat.label} {stat.value}" for stat in stats)


def trait_notes(rules: RuleSet, keys: Iterable[TraitRef]) -> tuple[Note, ...]:
    traits = (rules.traits[key] for key in dict.fromkeys(keys))
    return tuple(Note(name=t.name, text=t.text, hindrance=t.hindrance) for t in traits)


def traits_aboard(ship: Ship) -> Iterator[TraitRef]:
    yield from ship.design.traits
    for weapon in ship.design.weapons:
        yield from weapon.traits
    for member in ship.crew.values():
        yield from member.traits


def _other_crew(rules: RuleSet, ship: Ship) -> Iterator[Note]:
    for seat in rules.seats[1:]:
        if member := ship.crew.get(seat.key):
            yield Note(name=seat.name, text=f"{member.name} ({rules.rank_of(member).name})")


def _lacking(thing: HasTraits, key: TraitRef) -> HasTraits:
    return replace(thing, traits=tuple(other for other in thing.traits if other != key))


def _figures(rules: RuleSet, ship: Ship, faction: Faction, without: TraitRef = "") -> list[Stat]:
    """The numbers on the card, or what they would be without one trait."""
    weapons = tuple(_lacking(weapon, without) for weapon in ship.design.weapons)
    design = replace(_lacking(ship.design, without), weapons=weapons)
    crew = {seat: _lacking(member, without) for seat, member in ship.crew.items()}
    sheet = rules.sheet(Ship(design=design, crew=crew), _lacking(faction, without))
    return [*sheet.stats, *(stat for mount in sheet.mounts for stat in mount.stats)]


def _card_notes(
    rules: RuleSet, ship: Ship, faction: Faction, keys: Iterable[TraitRef]
) -> Iterator[Note]:
    """A trait says which figures include it, so that no one adds it a second time."""
    keys, shown = list(dict.fromkeys(keys)), Counter(_figures(rules, ship, faction))
    for key, note in zip(keys, trait_notes(rules, keys), strict=True):
        changed = shown - Counter(_figures(rules, ship, faction, without=key))
        labels = ", ".join(dict.fromkeys(stat.label for stat in changed))
        yield replace(note, text=f"{note.text} Already in {labels}.") if labels else note


def card_of(rules: RuleSet, ship: Ship, faction: Faction) -> Card:
    design, pilot = ship.design, ship.pilot
    rank = rules.rank_of(pilot) if pilot else None
    ways = ", ".join(rules.traits[key].name for key in faction.traits)
    abilities = [key for key in faction.traits if not isinstance(key, str) and key.ability]
    standing = [key for key in faction.traits if key not in abilities]
    return Card(
        title=pilot.name if pilot else design.name,
        design=design.name if pilot else "",
        ship_class=design.ship_class,
        rank=rank.name if rank else "",
        stars=rank.stars if rank else 0,
        points=rules.bill(ship, faction).points,
        sheet=rules.sheet(ship, faction),
        other_crew=(others := tuple(_other_crew(rules, ship))),
        notes=(*others, *_card_notes(rules, ship, faction, traits_aboard(ship))),
        faction_notes=tuple(_card_notes(rules, ship, faction, standing)),
        faction_abilities=trait_notes(rules, abilities),
        footer=" · ".join(filter(None, (faction.name or rules.name, ways, adjustment_of(design)))),
    )
