"""What players may compose their own traits from. A condition's tests are given the shot."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from battles.engine.core.own_traits.vocabulary import Condition, Moment, Term, Vocabulary
from battles.engine.eagles import conditions, triggers
from battles.engine.eagles.conditions import Shot
from battles.engine.eagles.effects import DISTANT, NEARBY, EaglesTrait

FAST = 4


def _attacker_damaged(shot: Shot) -> bool:
    return shot.attacker.damage > 0


CONDITIONS = (
    Condition(
        "from_behind",
        "From behind",
        attacking="When shooting from behind",
        defending="When shot at from behind",
        holds=conditions.from_behind,
    ),
    Condition(
        "head_on",
        "From in front",
        attacking="When shooting from inside the target’s fore arc",
        defending="When shot at from its fore arc",
        holds=conditions.head_on,
    ),
    Condition(
        "nearby", f"Within {NEARBY}″", attacking=f"Within {NEARBY}″", holds=conditions.nearby
    ),
    Condition(
        "distant", f"Beyond {DISTANT}″", attacking=f"Beyond {DISTANT}″", holds=conditions.distant
    ),
    Condition(
        "half_range",
        "Within half range",
        attacking="Within half its weapon’s range",
        defending="Within half the attacker’s range",
        holds=conditions.at_half_range,
    ),
    Condition(
        "aimed",
        "An aimed shot",
        attacking="On an aimed shot",
        defending="Against an aimed shot",
        holds=conditions.aimed,
    ),
    Condition(
        "snap_shot",
        "A snap shot",
        attacking="On a snap shot",
        defending="Against a snap shot",
        holds=conditions.snapped,
    ),
    Condition(
        "damaged",
        "This ship is damaged",
        attacking="While the ship is damaged",
        holds=_attacker_damaged,
        holds_defending=conditions.target_damaged,
    ),
    Condition(
        "undamaged",
        "This ship is undamaged",
        attacking="While the ship is undamaged",
        holds=lambda shot: not _attacker_damaged(shot),
        holds_defending=conditions.target_unharmed,
    ),
    Condition(
        "enemy_damaged",
        "The enemy is damaged",
        attacking="Against a damaged ship",
        holds=conditions.target_damaged,
        holds_defending=_attacker_damaged,
    ),
    Condition(
        "enemy_fast",
        f"The enemy has SPD {FAST} or more",
        attacking=f"Against a ship of SPD {FAST} or more",
        holds=lambda shot: shot.target.speed >= FAST,
        holds_defending=lambda shot: shot.attacker.speed >= FAST,
    ),
    Condition(
        "friend_near",
        f"A friend is within {DISTANT}″",
        attacking=f"While a friend is within {DISTANT}″",
        holds=lambda shot: shot.attacker.has_friend_near(shot.attacker.position, DISTANT),
        holds_defending=lambda shot: shot.target.has_friend_near(shot.target.position, DISTANT),
    ),
)

_attacking = partial(Term, moment=Moment.ATTACKING)
_defending = partial(Term, moment=Moment.DEFENDING)
TERMS = (
    _attacking("attack", "Attack", text="{} attack", low=-2, high=3),
    _attacking("damage", "Damage", text="{} damage on a hit", low=-1, high=2),
    _defending("defence", "Defence", text="{} defence", low=-2, high=2),
    _defending(
        "armour",
        "Armour",
        text="{} armour (taken off each hit’s damage, to no less than 1)",
        low=-1,
        high=1,
    ),
    Term("speed", "Speed", text="{} SPD", low=-1, high=1),
    Term("screen", "Screen", text="{} to the faces on which its screen saves", low=1, high=2),
    Term(
        "range_percent",
        "Range",
        text="{}% weapon range",
        low=-50,
        high=50,
        step=25,
        of_weapons=True,
    ),
    Term(
        "bursts",
        "Rate of fire",
        text="{} shot for a weapon in each activation, for an action",
        low=1,
        high=1,
        of_weapons=True,
    ),
    Term("reactions", "Reactions", text="{} reaction each round", low=-1, high=1),
    Term("reflexes", "Reflexes", text="{} on the die for a reaction", low=-2, high=2),
    Term(
        "snap_range",
        "Snap shot range",
        text="{}″ snap shot range (only the longest counts)",
        low=3,
        high=6,
        step=3,
    ),
)


def _build(when: Condition | None, amounts: Mapping[str, int], **declared: Any) -> EaglesTrait:
    if when:
        declared |= {"when": when.holds, "when_shot_at": when.holds_defending}
    declared |= amounts
    return EaglesTrait(**declared)


VOCABULARY = Vocabulary(
    conditions=CONDITIONS,
    terms=TERMS,
    build=_build,
    triggers=triggers.TRIGGERS,
    ability_effects=triggers.EFFECTS,
    ability_rule=triggers.RULE,
)
