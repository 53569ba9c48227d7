"""GH14: traits that can do nothing on a craft. Such a trait is free, and refunds nothing."""

from collections.abc import Iterable

from battles.engine.core.fleet import Ability, Design, Weapon
from battles.engine.galactica.actions import OVERSPEED
from battles.engine.galactica.conditions import AT_SPEED, CLOSE_RANGE, FAR, FAST
from battles.engine.galactica.craft import GUN_REACH
from battles.engine.galactica.effects import Effect, Perk


def _kinds(weapons: Iterable[Weapon]) -> set[str]:
    return {weapon.stats["kind"] for weapon in weapons}


def _reaches_far(kinds: set[str], aboard: Iterable[Perk]) -> bool:
    gun_reach = GUN_REACH + sum(perk.effect.reach for perk in aboard)
    return "cobra" in kinds or ("gun" in kinds and gun_reach > CLOSE_RANGE)


def why_idle(part: Perk, design: Design, aboard: Iterable[Perk], weapon: Weapon | None) -> str:
    """Say why one effect of a trait can do nothing on this design or its weapon, if that is so."""
    if part.own and part.own.ability and part.effect == Effect():
        return _why_never_used(part.own.ability, design)
    effect, kinds = part.effect, _kinds([weapon] if weapon else design.weapons)
    in_attacks = effect.aim or effect.damage
    if in_attacks and not kinds:
        return "it has no weapon"
    if effect.reach and "gun" not in kinds:
        return "it is not a gun" if weapon else "it has no gun"
    if effect.aim and kinds == {"bomb"}:
        return "an ordinary bomb makes no gunnery roll"
    if in_attacks and part.when is FAR and not _reaches_far(kinds, aboard):
        return "it cannot attack from so far"
    too_slow = max(design.stats["speed"] + OVERSPEED, design.stats["turbo"]) < FAST
    if too_slow and part.conditional and part.when is AT_SPEED:
        return f"it cannot reach speed {FAST}"
    return ""


def _why_never_used(ability: Ability, design: Design) -> str:
    """Say why an ability can never fire on this design, if that is so."""
    kinds = _kinds(design.weapons)
    if ability.do in ("shoot_back", "fire") and "gun" not in kinds:
        return "it has no gun"
    if ability.on in ("miss", "kill") and not kinds:
        return "it has no weapon"
    if ability.do == "reload" and kinds <= {"gun"}:
        return "it has no missiles or bombs"
    return ""
