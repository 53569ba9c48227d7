"""GH13: every trait and talent, with its effect. Those that add to piloting rolls bend G1."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from msgspec import Struct
from msgspec.structs import astuple, replace

from battles.engine.core.declarations import Trait
from battles.engine.core.fleet import TraitRef
from battles.engine.core.own_traits.vocabulary import Condition
from battles.engine.core.ruleset import RuleSet
from battles.engine.galactica.conditions import CLOSE, FAR, FROM_BEHIND, HOUNDED, SNAP_FIRE


class Effect(Struct, frozen=True, kw_only=True):
    """What traits change about a craft. The effects of several traits add up."""

    piloting: int = 0
    """Added to piloting rolls."""
    turn: int = 0
    """Added to turn numbers."""
    aim: int = 0
    """Taken off the gunnery number of its attacks."""
    bulk: int = 0
    """Taken off the gunnery number of attacks on it."""
    evasion: int = 0
    """Added to its evasion."""
    reach: int = 0
    """Added to the range of its guns."""
    damage: int = 0
    """Added to its damage rolls."""
    armour: int = 0
    """Taken off damage rolls against it."""
    reprieves: int = 0
    """How many “destroyed” results count as body hits."""
    backups: int = 0
    """Whether hits on its systems count as body hits."""
    volatile: int = 0
    """Whether a hit on its engine destroys it."""
    patches: int = 0
    """How many body hits damage control can mend."""


@dataclass(frozen=True, kw_only=True)
class Perk(Trait):
    effect: Effect
    when: Condition | None = None
    """Governs its aim, damage, bulk, evasion and armour."""

    @property
    def standing(self) -> Effect:
        """What it does at all times."""
        if self.when:
            return replace(self.effect, aim=0, damage=0, bulk=0, evasion=0, armour=0)
        return self.effect


SHIP_TRAITS: tuple[Perk, ...] = (
    Perk(
        key="slim_profile",
        name="Slim Profile",
        text="Its evasion is 1 higher.",
        effect=Effect(evasion=1),
        excludes=("bulky",),
    ),
    Perk(
        key="jammer",
        name="Jammer",
        text="Its evasion is 2 higher against attacks from 3 or more hexes away.",
        effect=Effect(evasion=2),
        when=FAR,
    ),
    Perk(
        key="attack_scanner",
        name="Attack Scanner",
        text="Its attacks are 2 easier.",
        effect=Effect(aim=2),
        excludes=("crude_sights",),
    ),
    Perk(
        key="long_barrels",
        name="Long Barrels",
        text="Its guns reach 2 hexes further.",
        effect=Effect(reach=2),
        excludes=("stub_barrels",),
    ),
    Perk(
        key="flight_assist",
        name="Flight Assist",
        text="Add 3 to its piloting rolls.",
        effect=Effect(piloting=3),
        excludes=("temperamental",),
    ),
    Perk(
        key="vectored_thrust",
        name="Vectored Thrust",
        text="Its turn numbers are 1 lower, to no less than 1.",
        effect=Effect(turn=-1),
    ),
    Perk(
        key="backup_systems",
        name="Backup Systems",
        text="Engine, gun, shields, steering and Sk-1 results against it count as body hits.",
        effect=Effect(backups=1),
        excludes=("volatile_fuel",),
    ),
    Perk(
        key="armoured_core",
        name="Armoured Core",
        text="The first “destroyed” total against it counts as a body hit.",
        effect=Effect(reprieves=1),
    ),
    Perk(
        key="repair_drones",
        name="Repair Drones",
        text="Once in a battle, damage control can mend a body hit.",
        effect=Effect(patches=1),
    ),
    Perk(
        key="bulky",
        name="Bulky",
        text="Attacks on it are 2 easier.",
        effect=Effect(bulk=2),
    ),
    Perk(
        key="crude_sights",
        name="Crude Sights",
        text="Its attacks are 2 harder.",
        effect=Effect(aim=-2),
    ),
    Perk(
        key="stub_barrels",
        name="Stub Barrels",
        text="Its guns reach 2 hexes less.",
        effect=Effect(reach=-2),
    ),
    Perk(
        key="temperamental",
        name="Temperamental",
        text="Take 3 from its piloting rolls.",
        effect=Effect(piloting=-3),
    ),
    Perk(
        key="volatile_fuel",
        name="Volatile Fuel",
        text="An engine result on the damage chart destroys it. Needs a body of 3 or more.",
        effect=Effect(volatile=1),
    ),
)

TALENTS = (
    Perk(
        key="deadeye",
        name="Deadeye",
        text="Their craft’s attacks are 2 easier.",
        effect=Effect(aim=2),
    ),
    Perk(
        key="born_flyer",
        name="Born Flyer",
        text="Add 3 to their craft’s piloting rolls.",
        effect=Effect(piloting=3),
    ),
    Perk(
        key="quick_draw",
        name="Quick Draw",
        text="Their craft’s snap fire is as accurate as aimed fire.",
        effect=Effect(aim=3),
        when=SNAP_FIRE,
    ),
    Perk(
        key="sixth_sense",
        name="Sixth Sense",
        text="Their craft’s evasion is 1 higher.",
        effect=Effect(evasion=1),
    ),
    Perk(
        key="killer_instinct",
        name="Killer Instinct",
        text="Add 1 to their craft’s damage rolls.",
        effect=Effect(damage=1),
    ),
    Perk(
        key="charmed_life",
        name="Charmed Life",
        text="Take 1 from damage rolls against their craft.",
        effect=Effect(armour=1),
    ),
)

FACTION_TRAITS = (
    Perk(
        key="flight_academy",
        name="Flight Academy",
        text="Add 2 to all piloting rolls.",
        effect=Effect(piloting=2),
        budget=2,
        style="drills its pilots until hard flying is habit",
        excludes=("rigid_tactics",),
    ),
    Perk(
        key="gunnery_school",
        name="Gunnery School",
        text="All its attacks are 2 easier.",
        effect=Effect(aim=2),
        budget=2,
        style="shoots straight",
        excludes=("poor_optics",),
    ),
    Perk(
        key="pack_hunters",
        name="Pack Hunters",
        text="Attacks are 3 easier on a craft that has already been fired on, this round or last.",
        effect=Effect(aim=3),
        when=HOUNDED,
        budget=2,
        style="hounds one victim until it falls",
    ),
    Perk(
        key="tail_chasers",
        name="Tail Chasers",
        text="Attacks made through the target’s rear or aft side arcs are 3 easier.",
        effect=Effect(aim=3),
        when=FROM_BEHIND,
        budget=2,
        style="strikes from behind",
    ),
    Perk(
        key="knife_fighters",
        name="Knife Fighters",
        text="Add 1 to damage rolls at a range of 2 hexes or less.",
        effect=Effect(damage=1),
        when=CLOSE,
        budget=2,
        style="holds its fire for the closest range",
    ),
    Perk(
        key="master_armourers",
        name="Master Armourers",
        text="Take 1 from every damage roll against its craft.",
        effect=Effect(armour=1),
        budget=3,
        style="builds craft that shrug off hits",
        excludes=("mass_produced",),
    ),
    Perk(
        key="ghost_signatures",
        name="Ghost Signatures",
        text="Attacks on its craft are 2 harder.",
        effect=Effect(bulk=-2),
        budget=2,
        style="is hard to hold in the sights",
        excludes=("predictable",),
    ),
    Perk(
        key="mass_produced",
        name="Mass-produced",
        text="Add 1 to every damage roll against its craft.",
        effect=Effect(armour=-1),
        budget=-2,
        style="turns out flimsy craft by the thousand",
    ),
    Perk(
        key="rigid_tactics",
        name="Rigid Tactics",
        text="Take 2 from all piloting rolls.",
        effect=Effect(piloting=-2),
        budget=-1,
        style="flies by the manual",
    ),
    Perk(
        key="poor_optics",
        name="Poor Optics",
        text="All its attacks are 2 harder.",
        effect=Effect(aim=-2),
        budget=-1,
        style="makes do with poor sights",
    ),
    Perk(
        key="predictable",
        name="Predictable",
        text="Attacks on its craft are 2 easier.",
        effect=Effect(bulk=2),
        budget=-1,
        style="is easy to read",
    ),
)

PERKS = {perk.key: perk for perk in (*SHIP_TRAITS, *TALENTS, *FACTION_TRAITS)}


def perks_named(rules: RuleSet, refs: Iterable[TraitRef]) -> tuple[Perk, ...]:
    return cast("tuple[Perk, ...]", tuple(rules.traits[ref] for ref in refs))


@lru_cache(maxsize=1024)
def combined(perks: tuple[Perk, ...]) -> Effect:
    """What they do together at all times."""
    totals = map(sum, zip(*(astuple(perk.standing) for perk in perks), strict=True))
    return Effect(**dict(zip(Effect.__struct_fields__, totals, strict=False)))
