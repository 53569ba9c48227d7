"""What an own trait costs: a fitted rate for each effect, times a fitted share for a condition."""

from collections.abc import Iterator, Mapping
from itertools import product

from battles.engine.core.fleet import ALWAYS, OwnTrait
from battles.engine.core.own_traits.vocabulary import Moment, Term, Vocabulary

Rates = Mapping[str, float]
"""By the names that `names_for` gives. Each is above zero."""

REFUND = 0.5
CONDITIONAL_REFUND = 0.25
"""The share of its worth that a hindrance refunds. Its author can avoid a condition."""
MOST_REFUND = 10
"""For all the hindrances of one trait, in percent."""
LEAST_SHARE = 0.15
"""However seldom a condition is met by chance, its author will see to it."""


def names_for(term: Term, kind: str, when: str) -> tuple[str, ...]:
    """The rate of one step, the power that further steps go by, and any condition's share."""
    rate = f"weapon {term.key}" if kind == "weapon" else term.key
    conditional = when != ALWAYS and term.moment is not Moment.STANDING
    return (rate, f"{term.key} power", *([f"{term.moment} when {when}"] * conditional))


def first_rates(vocabulary: Vocabulary) -> dict[str, float]:
    """Every rate that a vocabulary needs, at a guess from which a fit can start."""
    rates: dict[str, float] = {}
    for kind, guess in (("ship", 10.0), ("weapon", 25.0)):
        for term, when in product(vocabulary.terms, vocabulary.whens):
            if term.suits(kind):
                rates |= dict(zip(names_for(term, kind, when.key), (guess, 1.0, 0.5), strict=False))
    return dict(sorted(rates.items()))


def _percents(vocabulary: Vocabulary, rates: Rates, own: OwnTrait) -> Iterator[float]:
    for key, amount in own.effects:
        term = vocabulary.term(key)
        rate, power, *shares = (rates[name] for name in names_for(term, own.kind, own.when))
        worth = rate * (abs(amount) / term.step) ** power
        for share in shares:
            worth *= min(1, max(LEAST_SHARE, share) if amount > 0 else share)
        yield worth if amount > 0 else -worth * (CONDITIONAL_REFUND if shares else REFUND)


def percents(vocabulary: Vocabulary, rates: Rates, own: OwnTrait) -> list[float]:
    """What each of its effects adds to the price of whatever bears it."""
    each = list(_percents(vocabulary, rates, own))
    refund = max(MOST_REFUND, -sum(percent for percent in each if percent < 0))
    return [percent * MOST_REFUND / refund if percent < 0 else percent for percent in each]
