"""EH16: the triggers and effects from which players compose abilities."""

from battles.engine.core.own_traits.vocabulary import AbilityEffect, Trigger

RULE = "EH16"
NEIGHBOUR = 6
"""A ship can shield a friend that is this many inches away."""
BLAST, BLAST_DAMAGE = 6, 1
DASH_STICKS = 2

ROUND_END, FUMBLE, MISSES, KILL = "round_end", "fumble", "miss", "kill"
HIT, FRIEND_HIT, EVADED, DAMAGED, LOST = "hit", "friend_hit", "evaded", "damaged", "destroyed"
TRIGGERS = (
    Trigger(ROUND_END, "End of a round", text="At the end of a round"),
    Trigger(FUMBLE, "It fumbles", text="When two or more of its activation dice fail"),
    Trigger(MISSES, "Its shot misses", text="When its shot misses"),
    Trigger(KILL, "It destroys an enemy", text="When its shot destroys an enemy"),
    Trigger(HIT, "It is hit", text="When a shot hits it"),
    Trigger(
        FRIEND_HIT, "A friend is hit", text=f"When a shot hits another friend within {NEIGHBOUR}″"
    ),
    Trigger(EVADED, "A shot misses it", text="When an enemy’s shot misses it"),
    Trigger(DAMAGED, "It is damaged", text="When it survives damage from an enemy’s shot"),
    Trigger(LOST, "It is destroyed", text="When it is destroyed", most_uses=1),
)

REPAIR, REROLL, ABSORB, SHOOT_BACK = "repair", "reroll", "absorb", "shoot_back"
DASH, DAZZLE, SEIZE, EXPLODE = "dash", "dazzle", "seize", "explode"
EFFECTS = (
    AbilityEffect(REPAIR, "Repair", text="it repairs 1 damage", on={ROUND_END: 9, KILL: 4}),
    AbilityEffect(
        REROLL,
        "Reroll",
        text="it rolls its failed dice again",
        on={FUMBLE: 4, MISSES: 7, HIT: 7},
    ),
    AbilityEffect(
        ABSORB,
        "Shield",
        text="it cancels the hit, if no save has",
        on={HIT: 20, FRIEND_HIT: 10},
    ),
    AbilityEffect(
        SHOOT_BACK,
        "Shoot back",
        text="it fires a free snap shot at that enemy, in any arc, with its first gun in range",
        on={EVADED: 7, DAMAGED: 7},
    ),
    AbilityEffect(
        DASH,
        "Dash",
        text=f"it dashes {3 * DASH_STICKS}″ straight ahead, if the way is clear",
        on={EVADED: 2, DAMAGED: 2},
    ),
    AbilityEffect(
        DAZZLE,
        "Dazzle",
        text="that enemy has −1 attack and defence until its next activation ends",
        on={EVADED: 2, DAMAGED: 2},
    ),
    AbilityEffect(
        SEIZE,
        "Seize the initiative",
        text="its side takes the initiative",
        on={ROUND_END: 6, KILL: 2},
    ),
    AbilityEffect(
        EXPLODE,
        "Explode",
        text=f"each enemy within {BLAST}″ takes {BLAST_DAMAGE} damage",
        on={LOST: 16},
    ),
)
