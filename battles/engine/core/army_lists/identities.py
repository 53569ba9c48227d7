"""Following weapons and aces through renames.

A thing's identity is the name under which it was first saved. It needs an `id` to remember that
name only once it has another, so whatever was never renamed is stored and exported without one.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from battles.engine.core.army_lists.lists import Ace
from battles.engine.core.fleet import MAX_NAME, Pilot, Weapon

Named = TypeVar("Named", Weapon, Ace)
Likeness = Callable[[Named, Named], bool]


def _is_same(old: Named, new: Named) -> bool:
    return old.identity == new.identity


def _is_namesake(old: Named, new: Named) -> bool:
    return old.name == new.name


def _is_claimed(old: Named, new: Named) -> bool:
    return old.identity == new.id


def differs_only_in_name(old: Named, new: Named) -> bool:
    """Say whether the two weapons, or the two aces' pilots, are alike in all else."""
    return _nameless(old) == _nameless(new)


def _nameless(thing: Weapon | Ace) -> Weapon | Pilot:
    return replace(thing.pilot, name="") if isinstance(thing, Ace) else replace(thing, name="")


def _paired(old: Sequence[Named], new: Sequence[Named], *tests: Likeness[Named]) -> dict[int, int]:
    """Map places in `new` to places in `old`, one to one, by the first test that a pair passes."""
    pairs: dict[int, int] = {}
    unpaired = dict(enumerate(old))
    for alike in tests:
        for place, thing in enumerate(new):
            if place in pairs:
                continue
            found = next((at for at, each in unpaired.items() if alike(each, thing)), None)
            if found is not None:
                pairs[place] = found
                del unpaired[found]
    return pairs


def successors(old: Sequence[Named], new: Sequence[Named]) -> list[Named | None]:
    """Find what each of the old things has become, or None if it is gone."""
    later = {was: new[now] for now, was in _paired(old, new, _is_same, _is_namesake).items()}
    return [later.get(place) for place in range(len(old))]


def by_old_name(old: Sequence[Named], new: Sequence[Named]) -> dict[str, Named]:
    """Map the name that each surviving thing had to what it has become."""
    return {was.name: now for was, now in zip(old, successors(old, new), strict=True) if now}


def identified(old: Sequence[Named], new: Sequence[Named]) -> tuple[Named, ...]:
    """Give each thing of an edited list the identity of the one that it was, or else a new one.

    An editor that knows which it was says so in `id`. For others, it is told by its name, or by
    being unchanged in all else.
    """
    pairs = _paired(old, new, _is_claimed, _is_namesake, differs_only_in_name)
    known = {place: old[was].identity for place, was in pairs.items()}
    taken = {identity for place, identity in known.items() if identity != new[place].name}
    identities = (known.get(at) or _unused(thing.identity, taken) for at, thing in enumerate(new))
    return tuple(
        replace(thing, id="" if identity == thing.name else identity)
        for thing, identity in zip(new, identities, strict=True)
    )


def _unused(identity: str, taken: Iterable[str]) -> str:
    numbered = (f"{identity[: MAX_NAME - 4]} {number}" for number in count(2))
    return next(each for each in numbered if each not in taken) if identity in taken else identity
