"""What an own trait costs: a fitted rate for each effect, times a fitted share for a condition.

An ability has a rate for its trigger and effect together, and a power for further uses.
"""

from collections.abc import Iterator, Mapping
from itertools import product

from battles.engine.core.fleet import ALWAYS, Ability, OwnTrait
from battles.engine.core.own_traits.vocabulary import Moment, Term, Vocabulary

Rates = Mapping[str, float]
"""Rates are keyed by the names that `names_for` gives. Each is above zero."""

REFUND = 0.5
CONDITIONAL_REFUND = 0.25
"""A conditional hindrance refunds only this share of its worth, since its author can avoid it."""
MOST_REFUND = 10
"""All the hindrances of one trait together refund at most this percentage."""
LEAST_SHARE = 0.15
"""A condition is priced as met at least this often, since its author will fly to meet it."""
USES_POWER = 0.7
"""A ship may not live to spend a later use, so a first guess prices it below the first."""


def names_for(term: Term, kind: str, when: str) -> tuple[str, ...]:
    """Name a term's rates: for one step, for the power of further steps, and for its condition."""
    rate = f"weapon {term.key}" if kind == "weapon" else term.key
    conditional = when != ALWAYS and term.moment is not Moment.STANDING
    names = (rate, f"{term.key} power")
    return (*names, f"{term.moment} when {when}") if conditional else names


def _ability_names(on: str, do: str) -> tuple[str, str]:
    return f"ability {do} on {on}", f"ability uses on {on} power"


def names_used(vocabulary: Vocabulary, own: OwnTrait) -> set[str]:
    """Name every rate on which the price of this trait depends."""
    terms = (vocabulary.term(key) for key, _ in own.effects)
    names = {name for term in terms for name in names_for(term, own.kind, own.when)}
    return names.union(_ability_names(own.ability.on, own.ability.do)) if own.ability else names


def first_rates(vocabulary: Vocabulary) -> dict[str, float]:
    """Guess at every rate that a vocabulary needs, so that a fit has somewhere to start."""
    rates: dict[str, float] = {}
    for kind, guess in (("ship", 10.0), ("weapon", 25.0)):
        for term, when in product(vocabulary.terms, vocabulary.whens):
            if term.suits(kind):
                rates |= dict(zip(names_for(term, kind, when.key), (guess, 1.0, 0.5), strict=False))
    for on, do in vocabulary.pairs:
        guesses = (vocabulary.ability_effect(do).on[on], USES_POWER)
        rates |= dict(zip(_ability_names(on, do), guesses, strict=True))
    return dict(sorted(rates.items()))


def ability_percent(rates: Rates, ability: Ability) -> float:
    """Work out what an ability adds to the price of a ship."""
    rate, power = (rates[name] for name in _ability_names(ability.on, ability.do))
    return float(rate * ability.uses**power)


def _percents(vocabulary: Vocabulary, rates: Rates, own: OwnTrait) -> Iterator[float]:
    for key, amount in own.effects:
        term = vocabulary.term(key)
        rate, power, *shares = (rates[name] for name in names_for(term, own.kind, own.when))
        worth = rate * (abs(amount) / term.step) ** power
        for share in shares:
            worth *= min(1, max(LEAST_SHARE, share) if amount > 0 else share)
        yield worth if amount > 0 else -worth * (CONDITIONAL_REFUND if shares else REFUND)


def percents(vocabulary: Vocabulary, rates: Rates, own: OwnTrait) -> list[float]:
    """Work out what each effect of a trait adds to the price of whatever bears it."""
    each = list(_percents(vocabulary, rates, own))
    refund = max(MOST_REFUND, -sum(percent for percent in each if percent < 0))
    return [percent * MOST_REFUND / refund if percent < 0 else percent for percent in each]
