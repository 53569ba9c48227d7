"""How much a ship can gather from own traits. The rates were fitted within these limits."""

from collections import Counter
from collections.abc import Iterable, Iterator

from battles.engine.core.errors import quoted
from battles.engine.core.fleet import MAX_ABILITIES, Faction, OwnTrait, Ship, TraitRef
from battles.engine.core.own_traits.holding import abilities_aboard, aboard, own_aboard
from battles.engine.core.own_traits.vocabulary import Vocabulary, signed

STACK = 2
"""Several traits together may give this many times the most that one trait can."""


def no_abilities(trait: str, game: str, version: str) -> str:
    return f"{quoted(trait)} is an ability, and version {version} of {game} has none."


def _excesses(vocabulary: Vocabulary, refs: Iterable[TraitRef]) -> Iterator[str]:
    totals: Counter[tuple[str, bool]] = Counter()
    for own in refs:
        for key, amount in own.effects if isinstance(own, OwnTrait) else ():
            totals[key, amount > 0] += amount
    for (key, gain), total in totals.items():
        term = vocabulary.term(key)
        if abs(total) > abs(limit := STACK * (term.high if gain else term.low)):
            yield f"Its own traits add up to {term.words(total)}; the limit is {signed(limit)}."


def stacking_problems(vocabulary: Vocabulary, ship: Ship, faction: Faction) -> list[str]:
    if len(own_aboard(ship, faction)) <= STACK:
        return []
    shared = aboard(ship, faction)
    groups = [[*shared, *weapon.traits] for weapon in ship.design.weapons] or [shared]
    faults = [fault for group in groups for fault in _excesses(vocabulary, group)]
    if (abilities := len(abilities_aboard(ship, faction))) > MAX_ABILITIES:
        faults.append(f"It has {abilities} abilities; the limit is {MAX_ABILITIES}.")
    return list(dict.fromkeys(faults))
