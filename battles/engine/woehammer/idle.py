"""WH9: which traits can do nothing on a ship, and so cost nothing."""

from collections.abc import Sequence

from battles.engine.core.fleet import Design
from battles.engine.woehammer.effects import NO_EFFECT, Trait
from battles.engine.woehammer.ships import EVASION, needed, starting_morale

Parts = Sequence[tuple[Trait, float]]
"""A trait's priced parts: each is one effect or ability, with its percentage."""

NEED_WEAPONS = {"hit", "reroll", "reach", "pierce", "duds", "precision"}
NEED_MOUNTS = {"shoot_back", "fire"}
"""An ability cannot fire boats, so these effects need a mounted weapon."""


def useful_parts(design: Design, traits: Sequence[Parts]) -> Sequence[Parts]:
    """Leave out each part that changes no roll, beside the parts that count before it.

    The dearest benefits count first, and then the greatest hindrances, so that a cheap trait
    cannot take the place of a dear one.
    """
    effects = [part.effect for parts in traits for part, _ in parts]
    top_speed = design.stats["speed"] + sum(effect.speed for effect in effects)
    best_evasion = top_speed + sum(max(0, effect.evasion) for effect in effects)
    idle = set() if EVASION - best_evasion <= 12 else {"evasion"}
    if not design.stats["berths"]:
        idle |= {"morale", "drop"} if design.weapons else {"morale", "drop", *NEED_WEAPONS}
    repair = morale = 0
    useful: list[list[tuple[Trait, float]]] = [[] for _ in traits]
    numbered = [(n, part, percent) for n, parts in enumerate(traits) for part, percent in parts]
    for n, part, percent in sorted(numbered, key=lambda each: (each[2] < 0, -abs(each[2]))):
        effect, capped = part.effect, set[str]()
        if effect.repair and needed(4 - repair) == needed(4 - repair - effect.repair):
            capped.add("repair")
        if effect.morale and starting_morale(morale) == starting_morale(morale + effect.morale):
            capped.add("morale")
        repair, morale = repair + effect.repair, morale + effect.morale
        if _does_something(part, design, idle | capped):
            useful[n].append((part, percent))
    return useful


def _does_something(part: Trait, design: Design, idle: set[str]) -> bool:
    if part.effect != NO_EFFECT:
        return not idle.issuperset(part.effects)
    ability = part.own.ability if part.own else None
    if ability and ability.do in NEED_MOUNTS:
        return any("slow_loading" not in weapon.traits for weapon in design.weapons)
    return not (ability and ability.on in ("miss", "kill") and "hit" in idle)
