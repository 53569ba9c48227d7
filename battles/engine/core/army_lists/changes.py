"""What differs between two editions of a list, in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from battles.engine.core.army_lists.identities import (
    Named,
    by_old_name,
    differs_only_in_name,
    successors,
)
from battles.engine.core.army_lists.lists import Ace, ArmyList, Listing
from battles.engine.core.army_lists.refits import without
from battles.engine.core.fleet import Design, OwnTrait, TraitRef, Weapon
from battles.engine.core.own_traits.holding import held
from battles.engine.core.ruleset import RuleSet

Rewritten = Mapping[OwnTrait, OwnTrait]


def changes(
    rules: RuleSet, old: ArmyList, new: ArmyList, renamed: Mapping[str, str]
) -> Iterator[str]:
    """Describe how a list has changed. `renamed` maps ships' old names to their new ones."""
    if old.name != new.name:
        yield f"The faction is renamed {new.name}."
    traits, armoury = rewritten_traits(old, new), by_old_name(old.armoury, new.armoury)
    for change in _trait_swaps(rules, old.faction.traits, new.faction.traits, traits):
        yield f"The faction {change}."
    for own, later in traits.items():
        if own.name != later.name:
            yield f"{own.name} is renamed {later.name}."
        if rules.traits[own].text != (text := rules.traits[later].text):
            yield f"{later.name} reads: {text}"
    heirs = [new.listing(renamed.get(before.name, before.name)) for before in old.ships]
    for before, after in zip(old.ships, heirs, strict=True):
        if after is None:
            yield f"{before.name} is withdrawn."
            continue
        found = [*_design_changes(rules, before.design, after.design, traits)]
        found += _terms_changes(rules, before, after, traits, armoury)
        was = rules.bill(before.ship(rules), old.faction).points
        if (now := rules.bill(after.ship(rules), new.faction).points) != was:
            found.append(f"costs {now} points, not {was}")
        if found:
            yield f"{before.name}: {'; '.join(found)}."
    yield from (f"{listing.name} is new." for listing in new.ships if listing not in heirs)
    yield from _fates("Named pilot", old.aces, new.aces)
    yield from _fates("Armoury", old.armoury, new.armoury)


def rewritten_traits(old: ArmyList, new: ArmyList) -> dict[OwnTrait, OwnTrait]:
    """Map each own trait that has changed to the later one with its key, or else with its name."""
    earlier, later = held(old), held(new)
    fresh = without(later, earlier)
    by_key = {(own.key, own.kind): own for own in fresh}
    by_name = {(own.name, own.kind): own for own in later}
    return {
        own: heir
        for own in without(earlier, later)
        if (heir := by_key.get((own.key, own.kind)) or by_name.get((own.name, own.kind)))
    }


def as_rewritten(refs: Iterable[TraitRef], traits: Rewritten) -> list[TraitRef]:
    return [ref if isinstance(ref, str) else traits.get(ref, ref) for ref in refs]


def _named(rules: RuleSet, keys: Iterable[TraitRef]) -> list[str]:
    return [rules.traits[key].name for key in keys]


def _trait_swaps(
    rules: RuleSet, old: Iterable[TraitRef], new: Iterable[TraitRef], traits: Rewritten
) -> Iterator[str]:
    return _swaps(_named(rules, as_rewritten(old, traits)), _named(rules, new))


def _swaps(before: list[str], after: list[str], what: str = "") -> Iterator[str]:
    if gained := without(after, before):
        yield f"gains {what}{', '.join(gained)}"
    if lost := without(before, after):
        yield f"loses {what}{', '.join(lost)}"


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " and ".join(value) if isinstance(value, tuple) else str(value)


def _design_changes(rules: RuleSet, old: Design, new: Design, traits: Rewritten) -> Iterator[str]:
    if old.name != new.name:
        yield f"is renamed {new.name}"
    for field in rules.ship_fields:
        if (before := old.stats[field.key]) != (after := new.stats[field.key]):
            yield f"{field.label.lower()} {_shown(before)} becomes {_shown(after)}"
    yield from _trait_swaps(rules, old.traits, new.traits, traits)
    became = list(zip(old.weapons, successors(old.weapons, new.weapons), strict=True))
    yield from _swaps([(now or was).name for was, now in became], [w.name for w in new.weapons])
    for was, now in became:
        if now and (fate := _fate(was, now)):
            yield f"its {was.name} is {fate}"


def _terms_changes(
    rules: RuleSet, old: Listing, new: Listing, traits: Rewritten, armoury: Mapping[str, Weapon]
) -> Iterator[str]:
    if old.adjust != new.adjust:
        yield f"has its {new.adjustment.lower()}" if new.adjust else "loses its price adjustment"
    if old.limits != new.limits:
        yield f"its limit becomes {new.limits.lower()}" if new.limits else "its limit is lifted"
    before = [armoury[name].name if name in armoury else name for name in old.weapons]
    before += _named(rules, as_rewritten(old.traits, traits))
    after = [*new.weapons, *_named(rules, new.traits)]
    yield from _swaps(before, after, "the option of ")


def _fates(what: str, old: Sequence[Named], new: Sequence[Named]) -> Iterator[str]:
    heirs = successors(old, new)
    for was, now in zip(old, heirs, strict=True):
        if fate := _fate(was, now) if now else "withdrawn":
            yield f"{what}: {was.name} is {fate}."
    yield from (f"{what}: {thing.name} is new." for thing in new if thing not in heirs)


def _fate(old: Named, new: Named) -> str:
    words: list[str] = [f"renamed {new.name}"] if old.name != new.name else []
    if not differs_only_in_name(old, new) or _ships_of(old) != _ships_of(new):
        words.append("altered")
    return " and ".join(words)


def _ships_of(thing: Weapon | Ace) -> tuple[str, ...]:
    return thing.ships if isinstance(thing, Ace) else ()
