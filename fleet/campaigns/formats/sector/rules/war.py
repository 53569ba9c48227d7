"""Who holds each system, as a fold over the attacks, and what each player may attack next."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import NamedTuple

from fleet.campaigns.formats.sector.rules.starmap import Star
from fleet.campaigns.season.boons import LISTENING_POST

MOST_DEFENCES = 2
"""A player is attacked at most this often in a round, unless an attacker has no other target."""

Holders = dict[int, str]
"""Entries, by the number of the system. One that no one holds is left out."""


class Attack(NamedTuple):
    """A fixture that has not been called off."""

    system: int
    round: int
    attacker: str
    defender: str
    won: bool = False
    """Whether a result that counts gives it to the attacker."""
    pending: bool = False
    replay: bool = False
    """Whether a result of it was voided."""


class Home(NamedTuple):
    entry: str
    since: int = 0


class Bloc(NamedTuple):
    """A team, or a player who has none."""

    has_share: bool
    influence: int
    systems: int
    members: tuple[str, ...]
    is_playing: bool = True

    @property
    def standing(self) -> tuple[bool, bool, int, int]:
        return self.is_playing, self.has_share, self.influence, self.systems


@dataclass(frozen=True)
class War:
    stars: Sequence[Star]
    homes: Mapping[int, Home]
    round: int
    attacks: Sequence[Attack] = ()
    """The attacks are in the order of their rounds."""
    teams: Mapping[str, str] = field(default_factory=dict)
    absent: Collection[str] = ()
    """Those who have left. Garrisons defend what they hold."""
    absences: Mapping[str, Sequence[tuple[int, int | None]]] = field(default_factory=dict)
    """By entry: each round in which they left, with the one in which they came back."""

    def was_away(self, entry: str, number: int) -> bool:
        """Whether they had left as that round ended. They score nothing for it."""
        return any(
            min(left, self.round) <= number and (back is None or number < back)
            for left, back in self.absences.get(entry, ())
        )

    def holders_after(self, number: int) -> Holders:
        """An attack counts in its own round, however late it is settled."""
        holders = {s: home.entry for s, home in self.homes.items() if home.since <= number + 1}
        won = (attack for attack in self.attacks if attack.won and attack.round <= number)
        return holders | {attack.system: attack.attacker for attack in won}

    @cached_property
    def holders(self) -> Holders:
        return self.holders_after(self.round)

    def supplies(self, number: int) -> dict[str, tuple[int, frozenset[str]]]:
        """Each entry's income and boons in that round, from what it held as the round started."""
        held: dict[str, list[Star]] = {}
        for system, entry in self.holders_after(number - 1).items():
            held.setdefault(entry, []).append(self.stars[system])
        return {
            entry: (sum(s.income for s in stars), frozenset(s.boon for s in stars if s.boon))
            for entry, stars in held.items()
        }

    def boons_of(self, entry: str) -> frozenset[str]:
        return self._supplies_now.get(entry, (0, frozenset()))[1]

    @cached_property
    def _supplies_now(self) -> dict[str, tuple[int, frozenset[str]]]:
        return self.supplies(self.round)

    def bloc_of(self, entry: str) -> str:
        return f"team {team.casefold()}" if (team := self.teams.get(entry)) else entry

    def are_allies(self, one: str, other: str | None) -> bool:
        return other is not None and self.bloc_of(one) == self.bloc_of(other)

    def influence(self, number: int) -> Counter[str]:
        """By entry, up to that round: 1 for each system that it held as each round ended."""
        return Counter(
            entry
            for past in range(1, number + 1)
            for system, entry in self.holders_after(past).items()
            if system not in self.homes or self.homes[system].since <= past
            if entry not in self.absences or not self.was_away(entry, past)
        )

    def blocs(self, number: int, share: int | None = None) -> list[Bloc]:
        """Rank them after that round, by the winning share and influence. Leavers are last."""
        held, influence = Counter(self.holders_after(number).values()), self.influence(number)
        teams: dict[str, list[str]] = {}
        for entry in sorted(held, key=lambda entry: (-influence[entry], -held[entry])):
            teams.setdefault(self.bloc_of(entry), []).append(entry)
        blocs = []
        for members in teams.values():
            playing = [entry for entry in members if not self.was_away(entry, number)]
            systems = sum(held[entry] for entry in playing or members)
            # Homes alone win nothing, however many a team has.
            enough = share is not None and systems >= max(self.to_win(share), len(playing) + 1)
            score = sum(influence[entry] for entry in members)
            blocs.append(
                Bloc(enough and bool(playing), score, systems, tuple(members), bool(playing))
            )
        return sorted(blocs, key=lambda bloc: bloc.standing, reverse=True)

    def to_win(self, share: int) -> int:
        """How many systems that percentage of the map is."""
        return ceil(len(self.stars) * share / 100)

    @cached_property
    def this_round(self) -> list[Attack]:
        return [attack for attack in self.attacks if attack.round == self.round]

    def has_attacked(self, entry: str) -> bool:
        return any(attack.attacker == entry for attack in self.this_round)

    def is_still_to_attack(self, entry: str) -> bool:
        return not self.has_attacked(entry) and bool(self.targets(entry))

    def is_home(self, system: int) -> bool:
        """Once the war has begun, a starting place that no one took is a system like any other."""
        return system in self.homes if self.round else self.stars[system].is_start

    def defender_of(self, system: int) -> str | None:
        """Give the entry that would defend it, or None for its garrison."""
        holder = self.holders.get(system)
        return None if holder in self.absent else holder

    def reach(self, entry: str) -> set[int]:
        """The systems one lane from its own or its team's, or two with a listening post."""
        near = {system for system, holder in self.holders.items() if self.are_allies(entry, holder)}
        for _ in range(2 if LISTENING_POST in self.boons_of(entry) else 1):
            near |= {other for system in near for other in self.stars[system].lanes}
        return near

    def targets(self, entry: str) -> list[int]:
        reach = self.reach(entry)
        free = [system for system in sorted(reach) if not self._bar(entry, system, reach)]
        defences = Counter(attack.defender for attack in self.this_round)
        fresh = [s for s in free if defences[self.defender_of(s) or ""] < MOST_DEFENCES]
        return fresh or free

    def refusal(self, entry: str, system: int) -> str:
        """Why this entry cannot attack that system, to follow its name. Blank if it can."""
        if bar := self._bar(entry, system, self.reach(entry)):
            return bar
        if system not in self.targets(entry):
            return "belongs to someone who has been attacked twice in this round."
        return ""

    def _bar(self, entry: str, system: int, reach: Collection[int]) -> str:
        holder = self.holders.get(system)
        if self.are_allies(entry, holder):
            return "is yours already." if holder == entry else "is held by your team."
        if system in self.homes:
            return "is a home, which cannot be taken."
        if system not in reach:
            return "is out of reach: no lane leads there from a system of yours."
        if system in self._contested:
            return "has an attack on it already. It can be attacked again in a later round."
        return ""

    @cached_property
    def _contested(self) -> set[int]:
        """An old game that waits to be played again does not hold up the map."""
        return {
            attack.system
            for attack in self.attacks
            if attack.round == self.round or (attack.pending and not attack.replay)
        }
