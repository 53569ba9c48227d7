from battles.engine.core.fleet import NO_FACTION
from battles.engine.core.fleet import Faction as Content
from fleet.collection.factions.profile import profile


def one_of_each(rules):
    strength = next(trait for trait in rules.faction_traits if trait.budget > 0)
    clear = (t for t in rules.faction_traits if strength.key not in t.excludes)
    return strength, next(t for t in clear if t.budget < 0 and t.key not in strength.excludes)


def test_the_summary_says_how_it_plays_and_drawbacks_widen_the_budget(rules):
    strength, drawback = one_of_each(rules)
    shown = profile(rules, Content(name="x", traits=(strength.key, drawback.key)))
    assert shown.sentences[:2] == [f"This faction {strength.style}.", f"But it {drawback.style}."]
    assert (shown.spent, shown.budget) == (strength.budget, rules.faction_budget - drawback.budget)


def test_faction_traits_change_prices(rules):
    ships = [ship for fleet in rules.stock.fleets for ship in fleet.ships]

    def worth(faction):
        return sum(rules.tally(ship, faction, rules.tariff).worth for ship in ships)

    for trait in rules.faction_traits:
        change = worth(Content(name="x", traits=(trait.key,))) - worth(NO_FACTION)
        assert change * trait.price > 0, trait.key
