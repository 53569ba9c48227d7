"""The conditions, effects and triggers from which players compose a trait, and their words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, Protocol

from battles.engine.core.declarations import Trait
from battles.engine.core.fields import Option
from battles.engine.core.fleet import ALWAYS, MAX_USES, Ability, OwnTrait

KINDS = (
    Option("ship", "Ship trait"),
    Option("weapon", "Weapon trait"),
    Option("talent", "Talent"),
    Option("faction", "Faction trait"),
)
KIND_NAMES = {kind.key: kind.name.lower() for kind in KINDS}


class Moment(StrEnum):
    """When an effect counts. A condition governs the first two."""

    ATTACKING = "attacking"
    DEFENDING = "defending"
    STANDING = "standing"


@dataclass(frozen=True, kw_only=True)
class Condition(Option):
    """Something that is true of an attack, or not. Each game says what its tests are given."""

    attacking: str
    """The rule begins with these words, for the attacks that its bearer makes."""
    holds: Callable[..., bool]
    defending: str = ""
    """The rule begins with these words for attacks on its bearer, if they differ."""
    holds_defending: Callable[..., bool] | None = None
    """Attacks on the trait's bearer use this test, if they need a different one."""

    def words(self, moment: Moment) -> str:
        if moment is Moment.STANDING:
            return "At all times"
        return self.defending if moment is Moment.DEFENDING and self.defending else self.attacking

    def test(self, moment: Moment) -> Callable[..., bool]:
        if moment is Moment.DEFENDING and self.holds_defending:
            return self.holds_defending
        return self.holds


class Conditional(Protocol):
    """A trait that keeps its amounts in an `effect`."""

    @property
    def when(self) -> Condition | None: ...

    @property
    def effect(self) -> object: ...


def conditional_amount(
    traits: Iterable[Conditional], effect: str, moment: Moment, *attack: object
) -> int:
    """Add up one effect over the traits whose condition this attack meets."""
    total = 0
    for trait in traits:
        if (amount := getattr(trait.effect, effect)) and trait.when:
            total += amount * trait.when.test(moment)(*attack)
    return total


@dataclass(frozen=True, kw_only=True)
class Term(Option):
    """An effect that a trait may have some amount of. More is always better for its bearer."""

    text: str
    """The rule's text has `{}` where the amount and its sign go."""
    low: int
    high: int
    moment: Moment = Moment.STANDING
    step: int = 1
    """The term's rate is the price of this amount, and the composer counts in such steps."""
    of_weapons: bool = False
    """Whether a standing effect can belong to one weapon, as every attacking effect can."""

    def suits(self, kind: str) -> bool:
        suits_a_weapon = self.of_weapons or self.moment is Moment.ATTACKING
        return kind != "weapon" or suits_a_weapon

    @property
    def amounts(self) -> list[int]:
        return [amount for amount in range(self.low, self.high + 1, self.step) if amount]

    def words(self, amount: int) -> str:
        return self.text.format(signed(amount))


@dataclass(frozen=True, kw_only=True)
class Trigger(Option):
    """Something that happens to a ship, and can fire an ability."""

    text: str
    """The rule begins with these words, such as “At the end of a round”."""
    most_uses: int = MAX_USES
    """This is 1 for a trigger that comes only once, such as the ship's destruction."""


@dataclass(frozen=True, kw_only=True)
class AbilityEffect(Option):
    """What an ability does. It fires by itself, and only when it would change something."""

    text: str
    """The rule ends with these words, such as “it repairs 1 damage”."""
    on: Mapping[str, float] = field(hash=False)
    """The triggers that it suits, each with a guess at the percentage that one use is worth.

    A fit of the rates starts from these guesses.
    """
    in_odds: bool = False
    """Whether the game's odds count it. If not, they say so."""


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def _no_effects(when: Condition | None, amounts: Mapping[str, int], **declared: Any) -> Trait:
    return Trait(**declared)


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    conditions: tuple[Condition, ...] = ()
    """These are the game's conditions besides “always”, which every game has."""
    terms: tuple[Term, ...] = ()
    build: Callable[..., Trait] = _no_effects
    """Makes the game's own kind of trait from a condition or None, amounts and `Trait`'s fields."""
    triggers: tuple[Trigger, ...] = ()
    """A rules version with no triggers has no abilities."""
    ability_effects: tuple[AbilityEffect, ...] = ()
    ability_rule: str = ""
    """The id of the house rule that the `ability` event cites."""

    @cached_property
    def whens(self) -> tuple[Option, ...]:
        return (Option(ALWAYS, "Always"), *self.conditions)

    def condition(self, key: str) -> Condition | None:
        return next((each for each in self.conditions if each.key == key), None)

    def term(self, key: str) -> Term:
        return next(term for term in self.terms if term.key == key)

    def trigger(self, key: str) -> Trigger:
        return next(trigger for trigger in self.triggers if trigger.key == key)

    def ability_effect(self, key: str) -> AbilityEffect:
        return next(effect for effect in self.ability_effects if effect.key == key)

    @cached_property
    def pairs(self) -> tuple[tuple[str, str], ...]:
        """List each trigger with each effect that it can fire."""
        effects = self.ability_effects
        return tuple((t.key, e.key) for t in self.triggers for e in effects if t.key in e.on)

    def plays(self, ability: Ability) -> bool:
        return (ability.on, ability.do) in self.pairs

    def ability_text(self, ability: Ability) -> str:
        if not self.plays(ability):
            return "This version of the rules does not have its ability."
        trigger, effect = self.trigger(ability.on), self.ability_effect(ability.do)
        rule = f"{trigger.text}, {effect.text}."
        if trigger.most_uses == 1:
            return rule
        times = {1: "Once", 2: "Twice"}.get(ability.uses, f"{ability.uses} times")
        return f"{rule} {times} a battle."

    def text(self, own: OwnTrait) -> str:
        """Write out a trait's rule, from the same choices that play reads."""
        return own.text or " ".join(self._sentences(own))

    def _sentences(self, own: OwnTrait) -> Iterator[str]:
        when = self.condition(own.when)
        clauses: dict[str, list[str]] = {}
        for key, amount in own.effects:
            term = self.term(key)
            opening = f"{when.words(term.moment)}, " if when else ""
            clauses.setdefault(opening, []).append(term.words(amount))
        for opening, effects in clauses.items():
            yield f"{opening}{listed(effects)}."
        if own.ability:
            yield self.ability_text(own.ability)


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
