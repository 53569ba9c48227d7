"""Writing a trait, and finding it wherever a stock trait may stand."""

from io import BytesIO

import pytest
from django.urls import reverse

from battles.engine.core.fleetfile import write_design
from battles.engine.core.legality import appraise
from battles.engine.core.own_traits.file import write_own
from battles.engine.core.own_traits.holding import held
from battles.engine.registry import GAMES
from fleet.campaigns.season.homebrew import homebrew_names
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet
from fleet.collection.trait_editor import services
from fleet.collection.traits.models import OwnTrait
from fleet.exchange.archive.writing import write_archive
from fleet.exchange.exports import export_fleet
from fleet.exchange.files import read_fleet_file
from fleet.play.lab.services import start_forecast
from fleet.play.simulated.fighting import fight_fleets
from tests.archives import import_archive
from tests.engine.own_traits.samples import MIRROR_HULL, PARLEY, bearing, own

EAGLES = GAMES["eagles"]
STOCK = EAGLES.stock.fleets[0]
TYPED = {"name": "Ambusher", "kind": "ship", "when": "from_behind", "attack": "1"}
NEW = reverse("traits:new", args=["eagles"])


def of_every_kind(rules):
    effect = {rules.vocabulary.terms[0].key: 1}
    kinds = ("ship", "weapon", "talent", "faction")
    return bearing(rules.stock.fleets[0], *(own(k, name=f"Hit & Run {k}", **effect) for k in kinds))


def test_one_click_saves_a_trait_and_has_the_lab_test_it(visit, owner, fleet):
    body = TYPED | {"test": "", "design": fleet.ships.first().design_id}
    page = visit(owner).post(NEW, body, follow=True)
    assert "with Ambusher" in page.text
    assert OwnTrait.objects.get().trait.text == "When shooting from behind, +1 attack."


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "armoured"}, "too like the stock trait Armoured"),
        ({"attack": ""}, "Choose at least one effect"),
        ({"defence": "1", "speed": "1", "screen": "1"}, "That is 4 effects"),
    ],
)
def test_a_bad_trait_stores_nothing(visit, owner, fleet, change, message):
    assert message in visit(owner).post(NEW, TYPED | change).text
    assert not OwnTrait.objects.exists()


def test_an_edit_reaches_its_owners_things_and_no_one_elses(visit, owner, fellow):
    mine, theirs = (
        import_fleet(user=u, content=bearing(STOCK, MIRROR_HULL)) for u in (owner, fellow)
    )
    visit(owner).post(reverse("traits:keep"))
    better = own(name="Mirror Hull", defence=2)
    services.update_trait(user=owner, trait=OwnTrait.objects.get(name=better.name), content=better)
    borne = [held(Fleet.objects.get(pk=each.pk).snapshot().ships) for each in (mine, theirs)]
    assert borne == [[better], [MIRROR_HULL]]


@pytest.mark.parametrize("form", ["csv", "xlsx", "txt", "json"])
def test_every_export_reads_back_with_its_traits(rules, form):
    fleet = of_every_kind(rules)
    appraisal = appraise(rules, fleet)
    again = read_fleet_file(export_fleet(fleet, appraisal, form)).content
    assert (held(again), appraise(rules, again).points) == (held(fleet), appraisal.points)


def test_plain_text_is_on_the_card_and_left_out_of_simulations(visit, owner):
    fleet = import_fleet(user=owner, content=bearing(STOCK, PARLEY))
    battle = fight_fleets(user=owner, a=fleet, b=fleet, seed=1)
    study = start_forecast(user=owner, a=fleet, b=fleet, trials=1)
    for thing in (battle, study):
        assert "Left out: Parley" in visit(owner).get(thing.get_absolute_url()).text
    design = visit(owner).get(fleet.ships.first().design.get_absolute_url()).text
    assert "&lt;b&gt;talk" in design
    assert "<b>talk" not in design


def test_the_api_defines_and_patches_own_traits(api, owner):
    body = write_design(STOCK.ships[0].design) | {"game": "eagles", "traits": ["mirror_hull"]}
    made = api(owner).post("/api/v1/designs/", body | {"own_traits": [write_own(MIRROR_HULL)]}).data
    patch = {"traits": ["mirror_hull", "parley"], "own_traits": [write_own(PARLEY)]}
    patched = api(owner).patch(f"/api/v1/designs/{made['id']}/", patch).data
    assert patched["own_traits"] == [write_own(MIRROR_HULL), write_own(PARLEY)]
    assert patched["points"] == made["points"] + PARLEY.surcharge


def test_traits_travel_in_the_account_archive(owner, fellow):
    content = of_every_kind(EAGLES)
    import_fleet(user=owner, content=content)
    services.keep_trait(user=owner, game="eagles", content=PARLEY)
    write_archive(owner, archive := BytesIO())
    import_archive(user=fellow, data=archive.getvalue())
    assert OwnTrait.objects.get(owner=fellow).snapshot() == PARLEY
    assert held(Fleet.objects.get(owner=fellow).snapshot()) == held(content)


def test_an_archive_leaves_alone_a_trait_that_the_account_has(owner, fellow):
    services.keep_trait(user=owner, game="eagles", content=PARLEY)
    theirs = services.keep_trait(user=fellow, game="eagles", content=PARLEY)
    write_archive(owner, archive := BytesIO())
    assert not import_archive(user=fellow, data=archive.getvalue())
    assert OwnTrait.objects.get(owner=fellow).created == theirs.created


@pytest.mark.parametrize("kind", ["ship", "weapon", "talent", "faction"])
def test_any_own_trait_is_homebrew_until_it_is_approved(kind):
    fleet = bearing(STOCK, own(kind, attack=1))
    assert len(homebrew_names(EAGLES, fleet)) == 1
    assert homebrew_names(EAGLES, fleet, [fleet]) == []
