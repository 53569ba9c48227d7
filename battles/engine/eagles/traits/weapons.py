"""Traits of a weapon. Each price is a share of that weapon's firepower."""

from battles.engine.eagles.conditions import aimed, nearby, snapped
from battles.engine.eagles.effects import EaglesTrait

WEAPON_TRAITS = (
    EaglesTrait(
        key="missile",
        name="Missile",
        text="+3 attack, 1 more damage, 5 shots. Needs a lock and power 2+, and can be dodged.",
        least_power=2,
        attack=3,
        damage=1,
        missile=True,
        shots=5,
        excludes=("torpedo", "small_magazine", "slow_loading", "hair_trigger"),
    ),
    EaglesTrait(
        key="torpedo",
        name="Torpedo",
        text="A missile with +3 attack, 3 more damage and 3 shots. Needs power 3+.",
        least_power=3,
        attack=3,
        damage=3,
        missile=True,
        shots=3,
        excludes=("small_magazine", "slow_loading", "hair_trigger"),
    ),
    EaglesTrait(
        key="accurate",
        name="Accurate",
        text="+1 attack.",
        attack=1,
        excludes=("inaccurate",),
    ),
    EaglesTrait(
        key="piercing",
        name="Piercing",
        text="Its hits deal 1 more damage to a ship of DUR 3 or more.",
        damage=1,
        when=lambda shot: shot.target.durability >= 3,
    ),
    EaglesTrait(
        key="scatter",
        name="Scatter",
        text="+2 attack within 6″.",
        attack=2,
        when=nearby,
    ),
    EaglesTrait(
        key="telescopic",
        name="Telescopic",
        text="A further +3 attack when aimed.",
        attack=3,
        when=aimed,
    ),
    EaglesTrait(
        key="tracking",
        name="Tracking",
        text="+2 attack against a ship of SPD 4 or more.",
        attack=2,
        when=lambda shot: shot.target.speed >= 4,
    ),
    EaglesTrait(
        key="hair_trigger",
        name="Hair Trigger",
        text="+3 attack on a snap shot.",
        attack=3,
        when=snapped,
    ),
    EaglesTrait(
        key="rapid_fire",
        name="Rapid Fire",
        text="It may fire twice in an activation, for an action each time.",
        bursts=1,
        excludes=("slow_loading",),
    ),
    EaglesTrait(
        key="dazzling",
        name="Dazzling",
        text="Hit or miss, the target has −1 attack and defence until it ends its next activation.",
        dazzles=True,
    ),
    EaglesTrait(
        key="inaccurate",
        name="Inaccurate",
        text="−1 attack.",
        attack=-1,
    ),
    EaglesTrait(
        key="slow_loading",
        name="Slow Loading",
        text="After it fires, it cannot fire again in that round or the next.",
        reload=1,
    ),
    EaglesTrait(
        key="small_magazine",
        name="Small Magazine",
        text="It has 3 shots.",
        shots=3,
    ),
)
