"""WH9: the traits of ships and weapons, and the talents of captains."""

from collections.abc import Iterable

from battles.engine.woehammer.effects import Effect, Trait
from battles.engine.woehammer.factions import FACTION_TRAITS

SHIP_TRAITS = (
    Trait(
        key="fire_control",
        name="Fire Control",
        text="+1 to hit.",
        price=17,
        effect=Effect(hit=1),
    ),
    Trait(
        key="spotting_masts",
        name="Spotting Masts",
        text="Its weapons have 2″ more effective range.",
        price=4,
        effect=Effect(reach=2),
    ),
    Trait(
        key="void_screen",
        name="Void Screen",
        text="It absorbs the first two hits of the battle that it fails to save.",
        price=27,
        effect=Effect(screens=2),
    ),
    Trait(
        key="flak_curtain",
        name="Flak Curtain",
        text="Roll a d6 for each hit that its armour fails to save: a 6 stops it.",
        price=12,
        effect=Effect(flak=1),
    ),
    Trait(
        key="sensor_baffles",
        name="Sensor Baffles",
        text="Enemies must be 4″ nearer to escape the long-range penalty.",
        price=7,
        effect=Effect(shroud=4),
        excludes=("blazing_drives",),
    ),
    Trait(
        key="damage_control",
        name="Damage Control",
        text="+2 to repair rolls.",
        price=4,
        effect=Effect(repair=2),
        excludes=("jury_rigged",),
    ),
    Trait(
        key="flag_bridge",
        name="Flag Bridge",
        text=(
            "+1 to its order tests, and a second commander aboard adds one order each round. Not "
            "for escorts or frigates."
        ),
        price=11,
        effect=Effect(command=1, orders=1),
        too_large_for=("escort", "frigate"),
        excludes=("balky_reactor",),
    ),
    Trait(
        key="vector_thrusters",
        name="Vector Thrusters",
        text="It has 2″ more speed and turns 45° further.",
        price=6,
        effect=Effect(speed=2, turn=45),
    ),
    Trait(
        key="drop_pods",
        name="Drop Pods",
        text=(
            "Its troops can land from 6″ outside a zone, and their boats have 6″ more effective "
            "range. This changes the price of berths only."
        ),
        price=28,
        effect=Effect(drop=6),
    ),
    Trait(
        key="regimental_shrine",
        name="Regimental Shrine",
        text="Its troops start one level of morale higher. This changes the price of berths only.",
        price=45,
        effect=Effect(morale=1),
        excludes=("cramped_holds",),
    ),
    Trait(
        key="balky_reactor",
        name="Balky Reactor",
        text="−1 to its order tests.",
        price=-8,
        effect=Effect(command=-1),
    ),
    Trait(
        key="jury_rigged",
        name="Jury-rigged",
        text="−2 to repair rolls.",
        price=-2,
        effect=Effect(repair=-2),
    ),
    Trait(
        key="blazing_drives",
        name="Blazing Drives",
        text="Enemies escape the long-range penalty from 6″ further away.",
        price=-4,
        effect=Effect(shroud=-6),
    ),
    Trait(
        key="cramped_holds",
        name="Cramped Holds",
        text="Its troops start one level of morale lower. This changes the price of berths only.",
        price=-19,
        effect=Effect(morale=-1),
    ),
)

WEAPON_TRAITS = (
    Trait(
        key="piercing",
        name="Piercing",
        text="The target has −1 armour.",
        price=32,
        effect=Effect(pierce=1),
        excludes=("light_shot",),
    ),
    Trait(
        key="accurate",
        name="Accurate",
        text="+1 to hit.",
        price=31,
        effect=Effect(hit=1),
        excludes=("wild",),
    ),
    Trait(
        key="guided",
        name="Guided",
        text="No long-range penalty.",
        price=38,
        effect=Effect(long_shot=1),
        excludes=("short_barrelled", "wild"),
    ),
    Trait(
        key="surgical",
        name="Surgical",
        text="You pick the system on a hit die of 5 as well as 6.",
        price=12,
        effect=Effect(precision=1),
    ),
    Trait(
        key="light_shot",
        name="Light Shot",
        text="Roll a d6 for each of its hits that armour fails to save: a 5 or 6 stops it.",
        price=-35,
        effect=Effect(duds=2),
    ),
    Trait(
        key="wild",
        name="Wild",
        text="−1 to hit.",
        price=-26,
        effect=Effect(hit=-1),
    ),
    Trait(
        key="short_barrelled",
        name="Short-barrelled",
        text="The long-range penalty is −2.",
        price=-11,
        effect=Effect(long_shot=-1),
    ),
    Trait(
        key="slow_loading",
        name="Slow-loading",
        text="It cannot fire in the round after it has fired.",
        price=-36,
        effect=Effect(reload=1),
    ),
)

TALENTS = (
    Trait(
        key="born_leader",
        name="Born Leader",
        text="+1 to the ship’s order tests.",
        price=11,
        effect=Effect(command=1),
    ),
    Trait(
        key="tactician",
        name="Tactician",
        text="While this ship is on the table, a bid of 1 or more counts as 3 higher.",
        price=4,
        effect=Effect(bid=3),
    ),
    Trait(
        key="executioner",
        name="Executioner",
        text="+1 to hit against a ship that has any damage.",
        price=10,
        effect=Effect(finisher=1),
    ),
    Trait(
        key="rangefinder",
        name="Rangefinder",
        text="The ship’s weapons have 2″ more effective range.",
        price=3,
        effect=Effect(reach=2),
    ),
    Trait(
        key="old_engineer",
        name="Old Engineer",
        text="+2 to the ship’s repair rolls.",
        price=4,
        effect=Effect(repair=2),
    ),
    Trait(
        key="lucky_star",
        name="Lucky Star",
        text="The ship absorbs the first hit of the battle that it fails to save.",
        price=14,
        effect=Effect(screens=1),
    ),
    Trait(
        key="orator",
        name="Orator",
        text=(
            "The ship’s troops start one level of morale higher. This changes the price of berths "
            "only."
        ),
        price=38,
        effect=Effect(morale=1),
    ),
)

TRAITS = {trait.key: trait for trait in (*SHIP_TRAITS, *WEAPON_TRAITS, *TALENTS, *FACTION_TRAITS)}


def declared(keys: Iterable[str]) -> tuple[Trait, ...]:
    return tuple(TRAITS[key] for key in keys)
