"""What players may compose their own traits from."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from battles.engine.core.own_traits.vocabulary import Condition, Moment, Term, Vocabulary
from battles.engine.woehammer.conditions import CONDITIONS
from battles.engine.woehammer.effects import Effect, Trait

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


def _build(when: Condition | None, amounts: Mapping[str, int], **declared: Any) -> Trait:
    return Trait(**declared, when=when, effect=Effect(**amounts))


VOCABULARY = Vocabulary(conditions=CONDITIONS, terms=TERMS, build=_build)
