"""WH9: the traits of ships and weapons, and the talents of captains."""

from battles.engine.woehammer.conditions import ENEMY_DAMAGED
from battles.engine.woehammer.effects import Effect, Trait

SHIP_TRAITS = (
    Trait(
        key="fire_control",
        name="Fire Control",
        text="+1 to hit.",
        effect=Effect(hit=1),
    ),
    Trait(
        key="spotting_masts",
        name="Spotting Masts",
        text="Its weapons have 2″ more effective range.",
        effect=Effect(reach=2),
    ),
    Trait(
        key="void_screen",
        name="Void Screen",
        text="It absorbs the first two hits of the battle that it fails to save.",
        effect=Effect(screens=2),
    ),
    Trait(
        key="flak_curtain",
        name="Flak Curtain",
        text="Roll a d6 for each hit that its armour fails to save: a 6 stops it.",
        effect=Effect(flak=1),
    ),
    Trait(
        key="sensor_baffles",
        name="Sensor Baffles",
        text="Enemies must be 4″ nearer to escape the long-range penalty.",
        effect=Effect(shroud=4),
        excludes=("blazing_drives",),
    ),
    Trait(
        key="damage_control",
        name="Damage Control",
        text="+2 to repair rolls.",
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
        effect=Effect(command=1, orders=1),
        too_large_for=("escort", "frigate"),
        excludes=("balky_reactor",),
    ),
    Trait(
        key="vector_thrusters",
        name="Vector Thrusters",
        text="It has 2″ more speed and turns 45° further.",
        effect=Effect(speed=2, turn=45),
    ),
    Trait(
        key="drop_pods",
        name="Drop Pods",
        text=(
            "Its troops can land from 6″ outside a zone, and their boats have 6″ more effective "
            "range. This changes the price of berths only."
        ),
        effect=Effect(drop=6),
    ),
    Trait(
        key="regimental_shrine",
        name="Regimental Shrine",
        text="Its troops start one level of morale higher. This changes the price of berths only.",
        effect=Effect(morale=1),
        excludes=("cramped_holds",),
    ),
    Trait(
        key="balky_reactor",
        name="Balky Reactor",
        text="−1 to its order tests.",
        effect=Effect(command=-1),
    ),
    Trait(
        key="jury_rigged",
        name="Jury-rigged",
        text="−2 to repair rolls.",
        effect=Effect(repair=-2),
    ),
    Trait(
        key="blazing_drives",
        name="Blazing Drives",
        text="Enemies escape the long-range penalty from 6″ further away.",
        effect=Effect(shroud=-6),
    ),
    Trait(
        key="cramped_holds",
        name="Cramped Holds",
        text="Its troops start one level of morale lower. This changes the price of berths only.",
        effect=Effect(morale=-1),
    ),
)

WEAPON_TRAITS = (
    Trait(
        key="piercing",
        name="Piercing",
        text="The target has −1 armour.",
        effect=Effect(pierce=1),
        excludes=("light_shot",),
    ),
    Trait(
        key="accurate",
        name="Accurate",
        text="+1 to hit.",
        effect=Effect(hit=1),
        excludes=("wild",),
    ),
    Trait(
        key="guided",
        name="Guided",
        text="No long-range penalty.",
        effect=Effect(long_shot=1),
        excludes=("short_barrelled", "wild"),
    ),
    Trait(
        key="surgical",
        name="Surgical",
        text="You pick the system on a hit die of 5 as well as 6.",
        effect=Effect(precision=1),
    ),
    Trait(
        key="light_shot",
        name="Light Shot",
        text="Roll a d6 for each of its hits that armour fails to save: a 5 or 6 stops it.",
        effect=Effect(duds=2),
    ),
    Trait(
        key="wild",
        name="Wild",
        text="−1 to hit.",
        effect=Effect(hit=-1),
    ),
    Trait(
        key="short_barrelled",
        name="Short-barrelled",
        text="The long-range penalty is −2.",
        effect=Effect(long_shot=-1),
    ),
    Trait(
        key="slow_loading",
        name="Slow-loading",
        text="It cannot fire in the round after it has fired.",
        effect=Effect(reload=1),
    ),
)

TALENTS: tuple[Trait, ...] = (
    Trait(
        key="born_leader",
        name="Born Leader",
        text="+1 to the ship’s order tests.",
        effect=Effect(command=1),
    ),
    Trait(
        key="tactician",
        name="Tactician",
        text="While this ship is on the table, a bid of 1 or more counts as 1 higher.",
        effect=Effect(bid=1),
    ),
    Trait(
        key="executioner",
        name="Executioner",
        text="+1 to hit against a ship that has any damage.",
        effect=Effect(hit=1),
        when=ENEMY_DAMAGED,
    ),
    Trait(
        key="rangefinder",
        name="Rangefinder",
        text="The ship’s weapons have 2″ more effective range.",
        effect=Effect(reach=2),
    ),
    Trait(
        key="old_engineer",
        name="Old Engineer",
        text="+2 to the ship’s repair rolls.",
        effect=Effect(repair=2),
    ),
    Trait(
        key="lucky_star",
        name="Lucky Star",
        text="The ship absorbs the first hit of the battle that it fails to save.",
        effect=Effect(screens=1),
    ),
    Trait(
        key="orator",
        name="Orator",
        text=(
            "The ship’s troops start one level of morale higher. This changes the price of berths "
            "only."
        ),
        effect=Effect(morale=1),
    ),
)
