"""What differs between two editions of a list, in words."""

from collections.abc import Iterable, Iterator, Mapping

from battles.engine.core.army_lists.lists import ArmyList, Listing
from battles.engine.core.army_lists.refits import without
from battles.engine.core.fleet import Design, TraitRef
from battles.engine.core.own_traits.holding import held
from battles.engine.core.ruleset import RuleSet


def changes(
    rules: RuleSet, old: ArmyList, new: ArmyList, renamed: Mapping[str, str]
) -> Iterator[str]:
    """Describe how a list has changed. `renamed` maps ships' old names to their new ones."""
    if old.name != new.name:
        yield f"The faction is renamed {new.name}."
    for change in _swaps(_named(rules, old.faction.traits), _named(rules, new.faction.traits)):
        yield f"The faction {change}."
    texts = {own.name: rules.traits[own].text for own in held(old)}
    for trait in (rules.traits[own] for own in held(new)):
        if texts.get(trait.name, trait.text) != trait.text:
            yield f"{trait.name} reads: {trait.text}"
    successors = [new.listing(renamed.get(before.name, before.name)) for before in old.ships]
    for before, after in zip(old.ships, successors, strict=True):
        if after is None:
            yield f"{before.name} is withdrawn."
            continue
        found = [*_design_changes(rules, before.design, after.design)]
        found += _terms_changes(rules, before, after)
        was = rules.bill(before.ship(rules), old.faction).points
        if (now := rules.bill(after.ship(rules), new.faction).points) != was:
            found.append(f"costs {now} points, not {was}")
        if found:
            yield f"{before.name}: {'; '.join(found)}."
    yield from (f"{listing.name} is new." for listing in new.ships if listing not in successors)
    yield from _by_name(
        "Ace",
        {a.name: (a.pilot, a.ships) for a in old.aces},
        {a.name: (a.pilot, a.ships) for a in new.aces},
    )
    yield from _by_name(
        "Armoury", {w.name: w for w in old.armoury}, {w.name: w for w in new.armoury}
    )


def _named(rules: RuleSet, keys: Iterable[TraitRef]) -> list[str]:
    return [rules.traits[key].name for key in keys]


def _swaps(before: list[str], after: list[str], what: str = "") -> Iterator[str]:
    if gained := without(after, before):
        yield f"gains {what}{', '.join(gained)}"
    if lost := without(before, after):
        yield f"loses {what}{', '.join(lost)}"


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " and ".join(value) if isinstance(value, tuple) else str(value)


def _design_changes(rules: RuleSet, old: Design, new: Design) -> Iterator[str]:
    if old.name != new.name:
        yield f"is renamed {new.name}"
    for field in rules.ship_fields:
        if (before := old.stats[field.key]) != (after := new.stats[field.key]):
            yield f"{field.label.lower()} {_shown(before)} becomes {_shown(after)}"
    yield from _swaps(_named(rules, old.traits), _named(rules, new.traits))
    names = [weapon.name for weapon in old.weapons]
    yield from _swaps(names, [weapon.name for weapon in new.weapons])
    for weapon in without(new.weapons, old.weapons):
        if weapon.name in names:
            yield f"its {weapon.name} is altered"


def _terms_changes(rules: RuleSet, old: Listing, new: Listing) -> Iterator[str]:
    if old.limits != new.limits:
        yield f"its limit becomes {new.limits.lower()}" if new.limits else "its limit is lifted"
    before, after = (
        [*old.weapons, *_named(rules, old.traits)],
        [*new.weapons, *_named(rules, new.traits)],
    )
    yield from _swaps(before, after, "the option of ")


def _by_name(what: str, old: Mapping[str, object], new: Mapping[str, object]) -> Iterator[str]:
    for name in {**old, **new}:
        if old.get(name) != new.get(name):
            fate = "new" if name not in old else "altered" if name in new else "withdrawn"
            yield f"{what}: {name} is {fate}."
