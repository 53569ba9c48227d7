"""The forms of a faction's page, each of which saves itself."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.registry import ARMIES
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.army_lists.editions import import_army
from fleet.collection.designs.roles import roles
from fleet.collection.factions.emblems import emblem_bytes
from fleet.collection.factions.models import Faction
from fleet.collection.factions.services import create_faction
from fleet.collection.traits.models import OwnTrait
from fleet.collection.workshop.parts import PARTS
from tests.fleet.collection.army_lists.lists import LANCERS
from tests.fleet.collection.workshop.tabs import HTMX, Tab, act
from tests.forms import picture_file

SAVED = "✓ Saved"
FORMS = [
    ("look", "look"),
    ("lore", "lore"),
    ("rules", "rules"),
    ("ships", "design"),
    ("ships", "terms"),
    ("armoury", "weapon"),
    ("pilots", "pilot"),
]


def army_of(pk):
    return read_draft(Faction.objects.get(pk=pk)).army


@pytest.fixture
def client(visit, owner):
    return visit(owner)


@pytest.fixture
def pk(owner):
    return import_army(user=owner, army=LANCERS).pk


@pytest.fixture
def blank(owner, rules):
    return create_faction(user=owner, game=rules.key, content=engine.Faction(name="Tin")).pk


def test_saving_each_form_as_it_is_shown_changes_nothing(client, owner, rules):
    army = next(army for army in ARMIES if army.game == rules.key)
    pk = import_army(user=owner, army=army).pk
    assert {Tab(client, pk, *form).edit() for form in FORMS} == {SAVED}
    assert army_of(pk) == army


def test_every_part_and_the_card_open_for_a_faction_with_only_a_name(client, blank):
    pages = [reverse("workshop:part", args=[blank, part]) for part in PARTS]
    pages.append(reverse("workshop:card", args=[blank]))
    assert {client.get(page).status_code for page in pages} == {200}


def test_a_ship_a_weapon_and_a_named_pilot_are_made_in_place(client, blank, rules):
    role = roles(rules)[0]
    for action, name in (("add_ship", "Crane"), ("add_weapon", "Lance"), ("add_pilot", "Quill")):
        address = act(client, "arrange", blank, action=action, name=name, role=role.key)
        assert f'value="{name}"' in client.get(address).text
        again = act(client, "arrange", blank, action=action, name=name.upper(), role=role.key)
        assert "already" in again
    army = army_of(blank)
    assert [ship.design for ship in army.ships] == [replace(role.design, name="Crane")]
    assert [thing.name for thing in (*army.armoury, *army.aces)] == ["Lance", "Quill"]
    assert not read_draft(faction := Faction.objects.get(pk=blank)).problems(faction)


@pytest.mark.parametrize(
    ("part", "editor", "field"),
    [
        ("look", "look", "name"),
        ("lore", "lore", "lore"),
        ("ships", "design", "name"),
        ("ships", "terms", "terms-story"),
        ("armoury", "weapon", "weapon-name"),
        ("pilots", "pilot", "name"),
    ],
)
def test_a_second_tab_overwrites_only_when_told_to(client, pk, part, editor, field):
    first, second = Tab(client, pk, part, editor), Tab(client, pk, part, editor)
    assert [first.edit(**{field: name}) for name in ("Fir", "First")] == [SAVED, SAVED]
    for name in ("Seco", "Second"):
        assert "changed elsewhere" in second.edit(**{field: name})
    assert "First" in str(army_of(pk))
    second.revision = second.status.select_one("[data-overwrite]")["data-overwrite"]
    assert second.edit() == SAVED
    assert "Second" in str(army_of(pk))


def test_two_tabs_on_different_parts_both_save(client, pk):
    look, lore = Tab(client, pk, "look"), Tab(client, pk, "lore")
    assert look.edit(main="#AA0000", emblem="moon") == lore.edit(lore="One.\r\nTwo.") == SAVED
    flag = army_of(pk).faction
    assert (flag.colours[0], flag.emblem, flag.lore) == ("#aa0000", "moon", "One.\nTwo.")


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("look", {"main": "red"}, "Main colour: Give a colour"),
        ("look", {"name": " "}, "Name: This field is required"),
        ("lore", {"pilot_names": "{Red"}, "brace without its partner"),
        ("ships", {"speed": "40"}, "Speed"),
        ("armoury", {"weapon-name": LANCERS.armoury[1].name}, "than one weapon"),
    ],
)
def test_bad_input_names_its_cause_and_stores_nothing(client, pk, part, change, cause):
    assert cause in Tab(client, pk, part).edit(**change)
    assert army_of(pk) == LANCERS


def test_an_emblem_is_uploaded_and_an_unreadable_one_loses_nothing_else(client, pk):
    assert Tab(client, pk, "look").edit(upload=picture_file()) == SAVED
    assert emblem_bytes(key := army_of(pk).faction.emblem)
    broken = SimpleUploadedFile("emblem.png", b"not a picture")
    assert "damaged" in Tab(client, pk, "look").edit(upload=broken, name="Renamed")
    assert (army_of(pk).name, army_of(pk).faction.emblem) == ("Renamed", key)


def test_a_ships_picture_is_kept_even_if_its_counter_cannot_be_read(client, pk):
    tab, broken = Tab(client, pk, "ships"), SimpleUploadedFile("counter.png", b"not a picture")
    assert "“counter.png” was left out" in tab.edit(picture=picture_file(), counter=broken)
    assert 'name="remove_picture"' in tab.reply.text
    assert read_draft(Faction.objects.get(pk=pk)).designs[0].picture


def test_a_faction_over_its_budget_is_kept_as_a_draft(client, blank, rules):
    everything = [trait.key for trait in rules.faction_traits if trait.budget > 0]
    assert (tab := Tab(client, blank, "rules")).edit(strengths=everything) == SAVED
    assert list(army_of(blank).faction.traits) == everything
    assert "Drop a trait or take a drawback" in tab.reply.text


def test_the_grid_changes_one_figure_and_answers_with_the_price(client, pk):
    faction = Faction.objects.get(pk=pk)
    address = reverse("workshop:figure", args=[pk, read_draft(faction).design_ids[0]])
    gun = LANCERS.ships[0].design.weapons[0]

    def put(figure, value, **more):
        return client.post(address, {"figure": figure, "value": value, **more}, headers=HTMX)

    put("most", 7)
    put("range", 5, weapon=f"0 {gun.name}")
    reply = put("durability", 6)
    refused = [put("speed", 40), put("most", 51), put("range", 6, weapon="0 Gone")]
    assert [each.status_code for each in refused] == [400, 400, 404]
    ship = army_of(pk).ships[0]
    assert ship.design.stats == LANCERS.ships[0].design.stats | {"durability": 6}
    assert (ship.most, ship.design.weapons[0].stats) == (7, gun.stats | {"range": 5})
    assert f"<b>{faction.rules.points(ship.ship(faction.rules), LANCERS.faction)}</b>" in reply.text


def ability(rules, **changes):
    on, do = rules.vocabulary.pairs[0]
    typed = {"name": "Spare", "kind": "faction", "when": "always", "on": on, f"do_{on}": do}
    return typed | {"uses": "1"} | changes


def test_an_ability_is_given_to_the_faction_and_edited_in_place(client, blank, rules):
    on, do = rules.vocabulary.pairs[0]
    preview = client.post(reverse("workshop:preview_trait", args=[blank]), ability(rules))
    assert rules.vocabulary.ability_effect(do).text in preview.text
    act(client, "add_trait", blank, **ability(rules, bearer_faction=blank))
    assert Tab(client, blank, "rules", item=OwnTrait.objects.get().pk).edit(name="Drone") == SAVED
    (own,) = army_of(blank).faction.traits
    assert (own.name, own.ability.on, own.ability.do) == ("Drone", on, do)


@pytest.mark.parametrize("field", ["on", "do", "uses"])
def test_an_unknown_ability_is_refused_by_name(client, blank, rules, field):
    name = f"do_{rules.vocabulary.pairs[0][0]}" if field == "do" else field
    assert "“99”" in act(client, "add_trait", blank, **ability(rules, **{name: "99"}))
    assert not OwnTrait.objects.exists()


@pytest.mark.parametrize("kind", ["ship", "weapon", "talent"])
def test_a_new_trait_goes_to_the_thing_that_was_being_edited(client, pk, kind):
    def first(draft):
        army = draft.army
        return {
            "ship": (draft.design_ids[0], army.ships[0].design),
            "weapon": (army.armoury[0].name, army.armoury[0]),
            "talent": (army.aces[0].name, army.aces[0].pilot),
        }[kind]

    bearer, before = first(read_draft(Faction.objects.get(pk=pk)))
    typed = {"name": "Keen", "kind": kind, "when": "always", "attack": "1"}
    act(client, "add_trait", pk, **typed, **{f"bearer_{kind}": bearer})
    after = first(read_draft(Faction.objects.get(pk=pk)))[1]
    assert after.traits == (*before.traits, OwnTrait.objects.get().snapshot())
