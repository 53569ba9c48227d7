"""A craft's card: its stats, action difficulties, turn numbers and tracks."""

from collections.abc import Iterator
from functools import partial

from battles.engine.core.fleet import Faction, Ship, Weapon
from battles.engine.core.own_traits.abilities import use_tracks
from battles.engine.core.own_traits.vocabulary import signed
from battles.engine.core.ruleset import Entrant, RuleSet
from battles.engine.core.sheet import Dial, Mount, Sheet, Stat, Table, Track
from battles.engine.galactica.actions import ACTIONS
from battles.engine.galactica.courses import SPEED_BANDS
from battles.engine.galactica.craft import DAMAGE_DICE, SYSTEMS, TURBO_LOSS, Arm, Craft
from battles.engine.galactica.gunnery import BASE_NUMBER, FASTEST_TARGET, evasion_at
from battles.engine.galactica.hexes import FORE_SIDE, FRONT, REAR
from battles.engine.galactica.house import HouseRules

WEDGES = {FRONT: (-30.0, 30.0), FORE_SIDE: (-90.0, 90.0), REAR: (-180.0, 180.0)}
SHORT_NAMES = {
    "damage_control": "Repair",
    "half_loop": "Loop",
    "aimed_fire": "Aimed",
    "snap_fire": "Snap",
    "accelerate": "Accel",
    "over_accelerate": "O-accel",
    "decelerate": "Decel",
    "over_decelerate": "O-decel",
    "overspeed": "O-speed",
    "inverse_motion": "Inverse",
    "targeting": "Target",
    "deflectors": "Deflect",
}
ACTION_COLUMNS = 3


def _evasion(craft: Craft) -> str:
    """The dice that it dodges with before its plan: at top speed, and then at turbo speed."""
    speeds = filter(None, (craft.top_speed, craft.turbo_speed))
    return "/".join(str(max(0, craft.effect.evasion + evasion_at(speed))) for speed in speeds)


def _stats(craft: Craft) -> Iterator[Stat]:
    yield Stat("Speed", str(craft.top_speed))
    yield Stat("Agility", str(craft.stats["agility"]))
    yield Stat("Shields", str(craft.shields))
    if craft.effect.armour:
        yield Stat("Soak", str(craft.soak).replace("-", "−"))
    yield Stat("Evasion", _evasion(craft))
    if bulk := craft.effect.bulk:
        yield Stat("Stealth", signed(-bulk))
    pool = craft.pilot.piloting
    yield Stat("Piloting", str(pool._replace(pips=pool.pips + craft.piloting_bonus)))
    if craft.stats["computer"]:
        yield Stat("Computer", "Yes")


def _mount(rules: RuleSet, weapon: Weapon, arm: Arm) -> Mount:
    bonus = arm.power + arm.effect.damage
    stats = [
        Stat("Range", str(arm.reach)),
        Stat("Damage", f"{DAMAGE_DICE[arm.kind]}D" + (f"{bonus:+}" if bonus else "")),
        Stat("Gunnery", "Auto" if arm.kind == "bomb" else str(arm.hand.gunnery)),
    ]
    if arm.kind != "bomb":
        stats.append(Stat("To hit", str(BASE_NUMBER[arm.kind] - arm.effect.aim)))
    if arm.kind in FASTEST_TARGET:
        stats.append(Stat("Target speed", f"≤{FASTEST_TARGET[arm.kind]}"))
    wedge = WEDGES[arm.widest_arc if arm.reach else REAR]
    names = tuple(rules.traits[ref].name for ref in weapon.traits)
    return Mount(name=arm.name, arcs=(wedge,), stats=tuple(stats), traits=names)


def _actions(craft: Craft) -> Table:
    cells = []
    for key, action in ACTIONS.items():
        if key in ("turbo", "inverse_motion") and not craft.turbo_speed:
            continue
        difficulty = str(craft.difficulty[key])
        if key == "snap_fire" and craft.turbo_speed:
            difficulty += f"/{craft.difficulty_of(key, turbo=True)}"
        cells.append(f"{action.group} {SHORT_NAMES.get(key, action.name)} {difficulty}")
    cells += [""] * (-len(cells) % ACTION_COLUMNS)
    height = len(cells) // ACTION_COLUMNS
    rows = tuple(tuple(cells[row::height]) for row in range(height))
    return Table(title="Action difficulties", head=(), rows=rows)


def _turn_numbers(craft: Craft) -> Table:
    speeds = range(1, min(craft.fastest, 16) + 1, 5)
    rows = [("Normal", *(str(craft.turn_number(speed)) for speed in speeds))]
    if craft.turbo_speed:
        rows.append(("Turbo", *(str(craft.turn_number(speed, turbo=True)) for speed in speeds)))
    return Table(
        title="Turn numbers", head=("Speed", *SPEED_BANDS[: len(speeds)]), rows=tuple(rows)
    )


def _tracks(craft: Craft) -> Iterator[Track]:
    yield Track(key="body", label="Body", boxes=("",) * craft.body, vital=True)
    if craft.turbo_speed:
        speeds = range(craft.turbo_speed, craft.top_speed, -TURBO_LOSS)
        yield Track(key="turbo", label="Turbo", boxes=tuple(map(str, speeds)))
    marks = [system[:2].title() for system in SYSTEMS for _ in range(2)]
    yield Track(key="systems", label="Systems", boxes=(*marks, "Sk", "Sk"))
    for number, arm in enumerate(craft.arms, 1):
        if arm.shots:
            yield Track(key=f"shots_{number}", label=arm.name, boxes=("",) * arm.shots)
    for hand in craft.crew:
        if hand.hit_points:
            label = f"{hand.seat.title()}’s HP"
            yield Track(key=f"{hand.seat}_hp", label=label, boxes=("",) * hand.hit_points)


def _rules(craft: Craft) -> Iterator[str]:
    kinds = {arm.kind for arm in craft.arms}
    for needed, rules in (
        (craft.turbo_speed, ("G3", "G4", "G5", "G6", "G7", "GH9")),
        ("boa" in kinds, ("G8",)),
        ("cobra" in kinds, ("G9",)),
        (craft.stats["computer"], ("G10",)),
        (any(hand.hit_points for hand in craft.crew), ("G13", "G14", "G15", "GH12")),
        (kinds - {"gun"}, ("GH8",)),
        (craft.abilities, ("GH14",)),
        (True, ("GH2", "GH3", "GH4", "GH5", "GH6", "GH7", "GH10")),
    ):
        if needed:
            yield from rules


def sheet(ship: Ship, faction: Faction, rules: RuleSet, house: HouseRules) -> Sheet:
    craft = Craft(Entrant("a1", "a", ship, faction, 0), rules, house)
    return Sheet(
        stats=tuple(_stats(craft)),
        mounts=tuple(map(partial(_mount, rules), ship.design.weapons, craft.arms)),
        tables=(_actions(craft), _turn_numbers(craft)),
        tracks=(*_tracks(craft), *use_tracks(rules.vocabulary, ship, faction)),
        rules=tuple(_rules(craft)),
        dials=(Dial(key="speed", label="Speed now"),),
    )
