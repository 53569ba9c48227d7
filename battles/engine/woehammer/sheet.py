"""What a ship's card shows: its values after traits, five systems, and its troops' morale."""

from battles.engine.core.fleet import Faction, Ship, Weapon
from battles.engine.core.own_traits.abilities import use_tracks
from battles.engine.core.ruleset import Entrant, RuleSet
from battles.engine.core.sheet import Mount, Sheet, Stat, Track
from battles.engine.woehammer.hulls import ARC_CENTRES, hull_of
from battles.engine.woehammer.ships import Gun, Warship, needed
from battles.engine.woehammer.shooting import NO_SAVE, picks_on
from battles.engine.woehammer.systems import BROKEN, MORALE, SYSTEM_NAMES, SYSTEM_TABLE

FIRST_HIT_MARKS = {"weapons": "−1", "shields": "+1", "propulsion": "½"}
RULES_AT_HAND = ("W2", "W3", "W4", "W5", "W6", "W8", "W9", "W10", "WH1", "WH3", "WH4", "WH6")
TROOP_RULES = ("W7", "WH5")


def sheet(rules: RuleSet, ship: Ship, faction: Faction) -> Sheet:
    warship = Warship(Entrant("a1", "a", ship, faction, 0), rules)
    stats = [
        Stat("Hull", hull_of(ship.design).name),
        Stat("Speed", f"{warship.speed}″"),
        Stat("Turn", f"{warship.turn}°"),
        Stat("Save", f"{7 - warship.armour}+" if warship.armour else "None"),
        Stat("Evade", f"{warship.evades_on}+" if warship.evades_on <= 12 else "None"),
        Stat("Command", f"{warship.command}+"),
        Stat("Repair", f"{warship.repairs_on}+"),
    ]
    if flak := warship.effect.flak:
        stats.append(Stat("Flak", f"{max(2, NO_SAVE - flak)}+"))
    if boats := warship.boats:
        stats.append(Stat("Boats", f"{_ranges(boats)}, {_hits(boats)}"))
        stats.append(Stat("Troops", f"{warship.troops}, {MORALE[warship.morale]}"))
    uses = use_tracks(rules.vocabulary, ship, faction)
    return Sheet(
        stats=tuple(stats),
        mounts=tuple(map(_mount, ship.design.weapons, warship.mounts)),
        tracks=(*map(_system_track, SYSTEM_NAMES), *_other_tracks(warship), *uses),
        rules=RULES_AT_HAND + (TROOP_RULES if warship.troops else ()) + (("WH10",) if uses else ()),
        destroyed_at=2,
    )


def faces_text(system: str) -> str:
    """The faces of the W3 die that hit this system."""
    return "–".join(str(face) for face, struck in SYSTEM_TABLE.items() if struck == system)


def _ranges(gun: Gun) -> str:
    return f"{gun.reach}″/{gun.longest}″"


def _hits(gun: Gun) -> str:
    """Give the hit roll within effective range, and beyond it if a trait alters the penalty."""
    near = 4 - gun.effect.hit - gun.morale
    far = f"/{needed(near + 1 - gun.effect.long_shot)}+" if gun.effect.long_shot else ""
    return f"{needed(near)}+{far}"


def _mount(weapon: Weapon, gun: Gun) -> Mount:
    return Mount(
        name=gun.name,
        arcs=tuple((ARC_CENTRES[arc] % 360 - 45, ARC_CENTRES[arc] % 360 + 45) for arc in gun.arcs),
        stats=(
            Stat("Firepower", str(gun.firepower)),
            Stat("Range", _ranges(gun)),
            Stat("Hits", _hits(gun)),
            *([Stat("Picks", f"{picks_on(gun)}+")] if gun.effect.precision else []),
        ),
        traits=tuple(trait.name for trait in gun.traits[: len(weapon.traits)]),
    )


def _system_track(system: str) -> Track:
    label = f"{SYSTEM_NAMES[system]} ({faces_text(system)})"
    return Track(key=system, label=label, boxes=(FIRST_HIT_MARKS.get(system, ""), "×"), vital=True)


def _other_tracks(ship: Warship) -> list[Track]:
    tracks = []
    if ship.screens:
        tracks.append(Track(key="screens", label="Hits absorbed", boxes=("",) * ship.screens))
    if ship.troops:
        falls = tuple(MORALE[level][0].upper() for level in range(ship.morale - 1, BROKEN - 1, -1))
        tracks.append(Track(key="morale", label="Troop morale falls to", boxes=falls))
        tracks.append(Track(key="landed", label="Companies landed", boxes=("",) * ship.troops))
    return tracks
