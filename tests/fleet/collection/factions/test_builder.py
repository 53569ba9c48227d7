from django.urls import reverse

from battles.engine.core.fleet import NO_FACTION
from battles.engine.core.fleet import Faction as Content
from fleet.collection.factions.forms import FactionForm
from fleet.collection.factions.models import Faction
from fleet.collection.factions.profile import profile
from tests.forms import as_shown


def post_new(client, rules, **fields):
    data = as_shown(FactionForm(rules)) | {"name": "Tin Lantern"} | fields
    return client.post(reverse("factions:new", args=[rules.key]), data)


def one_of_each(rules):
    strength = next(trait for trait in rules.faction_traits if trait.budget > 0)
    clear = (t for t in rules.faction_traits if strength.key not in t.excludes)
    return strength, next(t for t in clear if t.budget < 0 and t.key not in strength.excludes)


def test_a_faction_keeps_its_looks_lore_and_traits(visit, owner, rules):
    strength, drawback = one_of_each(rules)
    looks = {"main": "#AA0000", "accent": "#00ff00", "emblem": "moon", "lore": "One.\r\nTwo."}
    post_new(visit(owner), rules, strengths=[strength.key], drawbacks=[drawback.key], **looks)
    content = Faction.objects.get(owner=owner).snapshot()
    assert set(content.traits) == {strength.key, drawback.key}
    assert (content.colours, content.emblem) == (("#aa0000", "#00ff00"), "moon")
    assert content.lore == "One.\nTwo."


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


def test_a_faction_over_its_budget_is_kept_as_a_draft(visit, owner, rules):
    everything = [trait.key for trait in rules.faction_traits if trait.budget > 0]
    page = visit(owner).get(post_new(visit(owner), rules, strengths=everything).url)
    assert Faction.objects.get(owner=owner).traits == everything
    assert "Drop a trait or take a drawback" in page.text


def test_a_bad_form_keeps_what_was_typed_and_marks_the_field(visit, owner, rules):
    page = post_new(visit(owner), rules, main="red", lore="A long history")
    assert list(page.context["form"].errors) == ["main"]
    assert 'aria-invalid="true"' in page.text
    assert "A long history" in page.text
    assert not Faction.objects.filter(owner=owner).exists()
