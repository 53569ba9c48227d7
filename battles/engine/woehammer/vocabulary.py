"""What players may compose their own traits from."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from battles.engine.core.own_traits.vocabulary import (
    AbilityEffect,
    Condition,
    Moment,
    Term,
    Trigger,
    Vocabulary,
)
from battles.engine.woehammer.abilities import BLAST, NEIGHBOUR
from battles.engine.woehammer.conditions import CONDITIONS
from battles.engine.woehammer.effects import Effect, Trait
from battles.engine.woehammer.shooting import MISSES

_attacking = partial(Term, moment=Moment.ATTACKING)
_defending = partial(Term, moment=Moment.DEFENDING)
TERMS = (
    _attacking("hit", "To hit", text="{} to hit", low=-1, high=2),
    _attacking(
        "pierce", "Piercing", text="{} piercing (taken off the target’s armour)", low=-1, high=2
    ),
    _defending("cover", "Cover", text="{} cover (taken off hit rolls against it)", low=-1, high=1),
    _defending(
        "flak",
        "Flak",
        text="{} flak (faces of a d6 that stop a hit which its armour did not)",
        low=1,
        high=2,
    ),
    Term("reach", "Range", text="{}″ effective range", low=-4, high=4, step=2, of_weapons=True),
    Term(
        "precision",
        "Precision",
        text="{} to the faces of a hit die on which you pick the system",
        low=1,
        high=2,
        of_weapons=True,
    ),
    Term("screens", "Screens", text="{} to the unsaved hits that it absorbs", low=1, high=2),
    Term("evasion", "Evasion", text="{} on evasion rolls", low=-2, high=2),
    Term("speed", "Speed", text="{}″ speed", low=-2, high=2),
    Term("command", "Command", text="{} on order tests", low=-1, high=2),
    Term("repair", "Repair", text="{} on repair rolls", low=-2, high=2),
)

TRIGGERS = (
    Trigger("round_end", "A round ends", text="At the end of a round"),
    Trigger("hit", "It is hit", text="After an attack lands a hit on it"),
    Trigger("crippled", "It is crippled", text="After an attack makes one of its systems fail"),
    Trigger(
        "neighbour_hit",
        "A neighbour is hit",
        text=f"When a hit gets through to a friend within {NEIGHBOUR}″",
    ),
    Trigger("miss", "It misses", text=f"When {MISSES} or more of a weapon’s dice miss"),
    Trigger("kill", "It destroys a ship", text="After it destroys a ship"),
    Trigger("failed_order", "It fails an order", text="When it fails an order test"),
    Trigger("full_run", "It runs at full speed", text="After it runs as far as its speed allows"),
    Trigger("destroyed", "It is destroyed", text="When it is destroyed", most_uses=1),
)
ABILITY_EFFECTS = (
    AbilityEffect(
        "repair",
        "Repair",
        text="it mends one hit to its worst system",
        on={"round_end": 9, "hit": 14, "crippled": 12, "kill": 2},
    ),
    AbilityEffect(
        "shoot_back",
        "Shoot back",
        text="it fires its strongest weapon that bears at the attacker",
        on={"hit": 7, "crippled": 3, "neighbour_hit": 6},
    ),
    AbilityEffect(
        "fire",
        "Fire again",
        text="it fires its strongest weapon at the nearest enemy within effective range",
        on={"round_end": 6, "kill": 2, "full_run": 3},
    ),
    AbilityEffect(
        "move",
        "Move again",
        text="it runs straight on for half as far again, if that keeps it on the table",
        on={"full_run": 1},
    ),
    AbilityEffect(
        "reroll",
        "Reroll",
        text="it rolls the dice that failed again",
        on={"miss": 11, "failed_order": 6},
    ),
    AbilityEffect(
        "shield",
        "Shield a neighbour",
        text="it stops the hit with the highest die",
        on={"neighbour_hit": 8},
    ),
    AbilityEffect(
        "order",
        "Gain an order",
        text="its side gains an order, and it may take one more this round",
        on={"kill": 1, "failed_order": 5, "hit": 4},
    ),
    AbilityEffect(
        "explode",
        "Explode",
        text=f"each enemy within {BLAST}″ takes a hit that nothing can stop",
        on={"destroyed": 5},
    ),
)


def _build(when: Condition | None, amounts: Mapping[str, int], **declared: Any) -> Trait:
    return Trait(**declared, when=when, effect=Effect(**amounts))


VOCABULARY = Vocabulary(conditions=CONDITIONS, terms=TERMS, build=_build)
WITH_ABILITIES = replace(
    VOCABULARY, triggers=TRIGGERS, ability_effects=ABILITY_EFFECTS, ability_rule="WH10"
)
