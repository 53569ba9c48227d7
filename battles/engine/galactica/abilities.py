"""GH14: the triggers and effects from which players make an ability. `reactions.py` plays them."""

from battles.engine.core.own_traits.vocabulary import AbilityEffect, Trigger

RULE = "GH14"
NEIGHBOURHOOD = 4
"""A friend within this many hexes is a neighbour."""
BLAST_RANGE, BLAST_DICE = 3, 2
DART = 4
WHEEL_RANGE = 10

TRIGGERS = (
    Trigger("miss", "It misses", text="When its gunnery roll is off target"),
    Trigger("kill", "It destroys an enemy", text="When it destroys an enemy"),
    Trigger("missed", "An enemy misses it", text="When an attack on it misses or is dodged"),
    Trigger("hit", "It is hit", text="When an attack hits it"),
    Trigger(
        "friend_hit",
        "A neighbour is hit",
        text=f"When an attack hits a friend within {NEIGHBOURHOOD} hexes",
    ),
    Trigger("mishap", "Its pilot loses control", text="When its piloting roll would be a mishap"),
    Trigger("round_end", "End of a round", text="At the end of a round"),
    Trigger("destroyed", "It is destroyed", text="When it is destroyed", most_uses=1),
)

EFFECTS = (
    AbilityEffect(
        "reroll",
        "Reroll",
        text="it rolls again, and keeps the new roll",
        on={"miss": 9, "mishap": 4},
        in_odds=True,
    ),
    AbilityEffect(
        "shield",
        "Shield",
        text="it makes that hit harmless",
        on={"hit": 42, "friend_hit": 28},
    ),
    AbilityEffect(
        "shoot_back",
        "Shoot back",
        text="it fires one gun at the attacker, whatever the arc",
        on={"missed": 10, "hit": 9, "friend_hit": 8, "destroyed": 5},
    ),
    AbilityEffect(
        "fire",
        "Fire again",
        text="it fires one gun at the nearest enemy in range and arc",
        on={"miss": 8, "kill": 2, "round_end": 6},
    ),
    AbilityEffect(
        "dart",
        "Move again",
        text=f"it flies {DART} hexes straight ahead, if the way is clear",
        on={"missed": 2, "hit": 2, "kill": 1},
    ),
    AbilityEffect(
        "wheel",
        "Turn about",
        text=f"it turns to face the nearest enemy within {WHEEL_RANGE} hexes, if none is in front",
        on={"kill": 2, "round_end": 4},
    ),
    AbilityEffect(
        "repair", "Repair", text="it clears a ticked body box", on={"kill": 3, "round_end": 14}
    ),
    AbilityEffect(
        "reload",
        "Reload",
        text="it regains a spent missile or bomb",
        on={"kill": 4, "round_end": 7},
    ),
    AbilityEffect(
        "explode",
        "Explode",
        text=f"each enemy within {BLAST_RANGE} hexes takes {BLAST_DICE}d6 − shields on the damage "
        "chart",
        on={"destroyed": 17.5},
    ),
)
