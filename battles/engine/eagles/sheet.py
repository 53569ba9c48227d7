"""What goes on a card (E1), and the sticks and deck that are printed beside it."""

from functools import partial

from battles.engine.core.fleet import Faction, Ship, Weapon
from battles.engine.core.own_traits.abilities import use_tracks
from battles.engine.core.ruleset import Entrant
from battles.engine.core.sheet import DeckCard, Mount, Sheet, Stat, Stick, Track
from battles.engine.eagles.cards import ACTIVATING, ATTACKING, CARDS, DEFENDING
from battles.engine.eagles.fighter import Fighter, Gun
from battles.engine.eagles.geometry import ARC_HEADINGS
from battles.engine.eagles.house import EaglesRules
from battles.engine.eagles.shooting import saves
from battles.engine.eagles.sticks import LENGTH, NORMAL, REVERSE, SLIP, TIGHT, TURN_LIMITS

_AT_HAND = (
    "E3",
    "E4",
    "E5",
    "E6",
    "E9",
    "E10",
    "E11",
    "E12",
    "E13",
    "E14",
    "EH3",
    "EH4",
    "EH6",
    "EH7",
    "EH12",
    "EH13",
    "EH16",
)

STICKS = tuple(
    Stick(
        name=name,
        text=text,
        inches=LENGTH,
        turn_start=TURN_LIMITS[kind][0],
        turn_end=TURN_LIMITS[kind][1],
        copies=copies,
    )
    for kind, name, text, copies in (
        (NORMAL, "Normal", "Free. Turn at the end.", 8),
        (TIGHT, "Tight turn", "One action; counts as two. Bend the same way twice.", 3),
        (SLIP, "Sideslip", "One action; counts as two. Bend out and back.", 2),
        (REVERSE, "Reverse turn", "One action; counts as two. Quality roll at −1.", 1),
    )
)

_WHEN = {
    ACTIVATING: "Play after your activation roll.",
    ATTACKING: "Play before you roll to attack.",
    DEFENDING: "Play before you roll to defend.",
}
DECK = tuple(
    DeckCard(name=card.name, text=f"{_WHEN[card.moment]} {card.text}", copies=card.copies)
    for card in CARDS
)


def sheet(rules: EaglesRules, ship: Ship, faction: Faction) -> Sheet:
    fighter = Fighter(Entrant("a1", "a", ship, faction, 0), rules)
    boxes = ("",) * (fighter.durability - 1) + ("!", "X")
    magazines = (
        Track(key=f"shots_{number}", label=f"{gun.name} shots", boxes=("",) * gun.shots)
        for number, gun in enumerate(fighter.guns, 1)
        if gun.shots
    )
    needed = {"EH6": fighter.needs_lock, "EH13": rules.house.guard, "EH16": bool(fighter.abilities)}
    save = " ".join(f"{least}+" for least in saves(fighter).values())
    uses = use_tracks(rules.vocabulary, ship, faction)
    return Sheet(
        stats=(
            Stat("SPD", str(fighter.speed)),
            Stat("DUR", str(fighter.durability)),
            Stat("Q", f"{fighter.quality}+"),
            Stat("C", str(fighter.combat)),
            *([Stat("Save", save)] if save else []),
        ),
        mounts=tuple(map(partial(_mount, rules), ship.design.weapons, fighter.guns)),
        tracks=(Track(key="damage", label="Damage", boxes=boxes, vital=True), *magazines, *uses),
        rules=tuple(rule for rule in _AT_HAND if needed.get(rule, True)),
    )


def _mount(rules: EaglesRules, weapon: Weapon, gun: Gun) -> Mount:
    return Mount(
        name=gun.name,
        arcs=tuple((ARC_HEADINGS[arc] - 45, ARC_HEADINGS[arc] + 45) for arc in gun.arcs),
        stats=(Stat("Range", f"{gun.range}″"), Stat("Power", str(gun.power))),
        traits=tuple(rules.traits[key].name for key in weapon.traits),
    )
