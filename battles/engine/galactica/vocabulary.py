"""What players may compose their own traits from."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from battles.engine.core.own_traits.vocabulary import Condition, Moment, Term, Vocabulary
from battles.engine.galactica import abilities
from battles.engine.galactica.conditions import CONDITIONS
from battles.engine.galactica.effects import Effect, Perk

_attacking = partial(Term, moment=Moment.ATTACKING)
_defending = partial(Term, moment=Moment.DEFENDING)
TERMS = (
    _attacking("aim", "Aim", text="{} aim (taken off its gunnery number)", low=-3, high=3),
    _attacking("damage", "Damage", text="{} on its damage rolls", low=-2, high=2),
    _defending(
        "stealth", "Stealth", text="{} to the gunnery number of attacks on it", low=-3, high=3
    ),
    _defending("evasion", "Evasion", text="{} evasion", low=-1, high=2),
    _defending(
        "armour", "Armour", text="{} armour (taken off damage rolls against it)", low=-2, high=2
    ),
    Term("piloting", "Piloting", text="{} on piloting rolls", low=-3, high=3),
    Term(
        "turning",
        "Turning",
        text="{} turning (taken off its turn numbers, to no less than 1)",
        low=-1,
        high=1,
    ),
    Term(
        "reach", "Gun range", text="{} to a gun’s range in hexes", low=-2, high=2, of_weapons=True
    ),
    Term(
        "reprieves",
        "Reprieve",
        text="{} reprieve (a “destroyed” total against it counts as a body hit)",
        low=1,
        high=1,
    ),
    Term(
        "patches", "Repairs", text="{} to the body hits that damage control can mend", low=1, high=2
    ),
)
_OPPOSITES = {"stealth": "bulk", "turning": "turn"}
"""Terms for effects of which less is better."""


def _build(when: Condition | None, amounts: Mapping[str, int], **declared: Any) -> Perk:
    effect = {
        _OPPOSITES.get(key, key): -n if key in _OPPOSITES else n for key, n in amounts.items()
    }
    return Perk(**declared, when=when, effect=Effect(**effect))


VOCABULARY = Vocabulary(
    conditions=CONDITIONS,
    terms=TERMS,
    build=_build,
    triggers=abilities.TRIGGERS,
    ability_effects=abilities.EFFECTS,
    ability_rule=abilities.RULE,
)
