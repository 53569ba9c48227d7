"""How a faction plays, in plain words."""

from dataclasses import dataclass

from battles.engine.core import fleet as engine
from battles.engine.core.declarations import Trait
from battles.engine.core.legality import budget_spent, faction_problems
from battles.engine.core.ruleset import RuleSet


@dataclass(frozen=True)
class Profile:
    faction: engine.Faction
    traits: list[Trait]
    sentences: list[str]
    spent: int
    budget: int
    """The budget includes what the faction's drawbacks add to it."""
    problems: list[str]


def profile(rules: RuleSet, faction: engine.Faction) -> Profile:
    traits = [rules.traits[key] for key in faction.traits]
    strengths = [trait.style for trait in traits if trait.budget >= 0]
    drawbacks = [trait.style for trait in traits if trait.budget < 0]
    # The first drawback opens with "But it", unless it is the first sentence of all.
    subjects = {len(strengths): "But it", 0: "This faction"}
    sentences = [
        f"{subjects.get(place, 'It')} {style}." for place, style in enumerate(strengths + drawbacks)
    ]
    sentences.append(
        _prices(rules, faction) if traits else "This faction plays by the plain rules."
    )
    freed = -sum(trait.budget for trait in traits if trait.budget < 0)
    return Profile(
        faction=faction,
        traits=traits,
        sentences=sentences,
        spent=budget_spent(rules, faction) + freed,
        budget=rules.faction_budget + freed,
        problems=list(faction_problems(rules, faction)),
    )


def _prices(rules: RuleSet, faction: engine.Faction) -> str:
    ships = rules.stock.fleets[0].ships
    theirs, plain = (
        sum(rules.tally(ship, flag, rules.tariff).worth for ship in ships)
        for flag in (faction, engine.NO_FACTION)
    )
    if change := round(100 * (theirs / plain - 1)):
        return f"Its ships cost about {abs(change)}% {'more' if change > 0 else 'less'} than usual."
    return "Its ships cost the usual price."
