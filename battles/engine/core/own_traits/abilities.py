"""Abilities in play: which a ship has, how many uses are left, and the event for each use.

No chain of abilities can loop. A use is spent before its effect happens, nothing gives one back,
and an ability cannot fire again while its own effect is still being played.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from battles.engine.core.events import Log
from battles.engine.core.fleet import Ability, Faction, Ship
from battles.engine.core.own_traits.holding import abilities_aboard
from battles.engine.core.own_traits.vocabulary import Vocabulary, listed
from battles.engine.core.sheet import Track


class Charge:
    """One ability of one ship, during a battle."""

    __slots__ = ("busy", "do", "left", "name", "on", "rule", "ship")

    def __init__(self, ship: str, name: str, ability: Ability, rule: str) -> None:
        self.ship, self.name, self.rule = ship, name, rule
        self.on, self.do, self.left = ability.on, ability.do, ability.uses
        self.busy = False

    def spend(self, log: Log, **fields: object) -> None:
        """Take a use and record it. This suits an effect that cannot set off any other."""
        self.left -= 1
        used = {"ship": self.ship, "trait": self.name, "on": self.on, "do": self.do}
        log.add("ability", self.rule, **used, left=self.left, **fields)

    @contextmanager
    def use(self, log: Log, **fields: object) -> Iterator[None]:
        """Spend a use, and keep the ability from firing again until its effect has been played."""
        self.spend(log, **fields)
        self.busy = True
        yield
        self.busy = False


class Abilities(list[Charge]):
    """A ship's abilities during a battle. Most ships have none, so test the list first."""

    __slots__ = ()

    @classmethod
    def of(cls, vocabulary: Vocabulary, ship_id: str, ship: Ship, faction: Faction) -> "Abilities":
        played = _played(vocabulary, ship, faction)
        return cls(Charge(ship_id, name, each, vocabulary.ability_rule) for name, each in played)

    def ready(self, on: str, do: str | None = None) -> Iterator[Charge]:
        """Yield each ability that this trigger can fire now, or only those with one effect."""
        for charge in self:
            can_fire = charge.left and not charge.busy
            if can_fire and charge.on == on and do in (None, charge.do):
                yield charge

    def spend(self, on: str, do: str, log: Log, **fields: object) -> Charge | None:
        """Spend a use of the first ready ability with this trigger and effect, if there is one."""
        if charge := next(self.ready(on, do), None):
            charge.spend(log, **fields)
        return charge


def _played(vocabulary: Vocabulary, ship: Ship, faction: Faction) -> list[tuple[str, Ability]]:
    return [pair for pair in abilities_aboard(ship, faction) if vocabulary.plays(pair[1])]


def use_tracks(vocabulary: Vocabulary, ship: Ship, faction: Faction) -> tuple[Track, ...]:
    """Give a row of boxes for each ability, for a ship's card and for table mode."""
    return tuple(
        Track(key=f"ability_{number}", label=name, boxes=("",) * ability.uses)
        for number, (name, ability) in enumerate(_played(vocabulary, ship, faction), 1)
    )


def not_in_odds(vocabulary: Vocabulary, *ships: tuple[Ship, Faction]) -> str:
    """Say which abilities of these ships the odds of a shot leave out. With none, say nothing."""
    names = dict.fromkeys(
        name
        for ship, faction in ships
        for name, ability in _played(vocabulary, ship, faction)
        if not vocabulary.ability_effect(ability.do).in_odds
    )
    return f"These odds do not count {listed(list(names))}." if names else ""
