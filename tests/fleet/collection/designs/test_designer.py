from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image

from battles.engine.core.errors import BadInput
from battles.engine.core.legality import design_problems
from battles.engine.registry import GAMES, PRIMERS
from fleet.collection.designs.forms import DesignForm, WeaponForm
from fleet.collection.designs.models import Design
from fleet.collection.designs.roles import roles
from fleet.collection.designs.services import copy_design, create_design, update_design
from fleet.collection.factions.emblems import emblem_bytes
from fleet.collection.pictures.uploads import reencode
from tests.forms import as_shown, picture_file

EAGLES = GAMES["eagles"]
NEW = reverse("designs:new", args=["eagles"])


def filled(rules=EAGLES, design=None, more_weapons=0):
    form = DesignForm(rules, design=design)
    weapons = [*form.weapons, *(WeaponForm(rules) for _ in range(more_weapons))]
    data = as_shown(form, *weapons) | {"weapon": [weapon.prefix for weapon in weapons]}
    return data | {"name": data["name"] or "Moorhen"}


@pytest.fixture
def design(owner):
    return create_design(user=owner, game="eagles", content=EAGLES.stock.designs[0])


def test_opening_and_saving_any_stock_design_changes_nothing(visit, owner, rules):
    client = visit(owner)
    for content in rules.stock.designs:
        design = create_design(user=owner, game=rules.key, content=content)
        reply = client.post(reverse("designs:edit", args=[design.pk]), filled(rules, design))
        assert reply.status_code == 302
        assert Design.objects.get(pk=design.pk).snapshot() == content


def test_the_preview_shows_the_bill_that_saving_gives(visit, owner, rules):
    client, data = visit(owner), filled(rules, more_weapons=1)
    preview = client.post(reverse("designs:preview", args=[rules.key]), data)
    client.post(reverse("designs:new", args=[rules.key]), data)
    assert preview.context["bill"] == Design.objects.get(owner=owner).bill


def test_the_preview_survives_a_half_typed_form_and_says_what_it_left_out(visit, owner):
    data = filled() | {"name": "", "speed": "", "durability": "77"}
    problems = (
        visit(owner).post(reverse("designs:preview", args=["eagles"]), data).context["problems"]
    )
    assert [problem.split(":")[0] for problem in problems] == ["Speed", "Durability"]


def test_a_bad_weapon_is_marked_and_all_that_was_typed_is_kept(visit, owner):
    data = filled(more_weapons=1)
    second = data["weapon"][1]
    page = visit(owner).post(NEW, data | {f"{second}-name": "Long Tom", f"{second}-range": 99})
    assert [list(weapon.errors) for weapon in page.context["form"].weapons] == [[], ["range"]]
    assert 'value="Long Tom"' in page.text
    assert not Design.objects.filter(owner=owner).exists()


def test_an_overarmed_design_is_kept_as_a_draft(visit, owner):
    visit(owner).post(NEW, filled(more_weapons=4))
    assert "It has 5 weapons; the limit is 4." in Design.objects.get(owner=owner).problems


def test_one_click_saves_the_design_and_checks_its_balance(visit, owner):
    page = visit(owner).post(NEW, filled() | {"check": ""}, follow=True)
    assert page.context["study"].title == Design.objects.get(owner=owner).name


def test_a_stale_edit_is_refused_once_with_its_input_kept(visit, owner, design):
    client, url = visit(owner), reverse("designs:edit", args=[design.pk])
    data = filled(design=design) | {"name": "Second tab"}
    update_design(user=owner, design=design, content=replace(design.snapshot(), name="First tab"))
    page = client.post(url, data)
    assert "changed elsewhere" in page.text
    assert 'value="Second tab"' in page.text
    assert Design.objects.get(pk=design.pk).name == "First tab"
    client.post(url, data | {"revision": page.context["form"]["revision"].value()})
    assert Design.objects.get(pk=design.pk).name == "Second tab"


def test_an_adjusted_price_outlasts_a_new_name_but_not_new_traits(visit, owner):
    content = replace(EAGLES.stock.designs[0], traits=(), adjust=20)
    design = create_design(user=owner, game="eagles", content=content)
    url = reverse("designs:edit", args=[design.pk])
    visit(owner).post(url, filled(design=design) | {"name": "Renamed"})
    design.refresh_from_db()
    assert (design.name, design.adjust) == ("Renamed", 20)
    changed = filled(design=design) | {"traits": [EAGLES.ship_traits[0].key]}
    assert "the formula alone prices it" in visit(owner).post(url, changed | {"name": ""}).text
    visit(owner).post(url, changed)
    assert Design.objects.get(pk=design.pk).adjust == 0


def test_an_upload_keeps_only_its_pixels(visit, owner):
    exif = Image.Exif()
    exif[0x010E], exif[0x0112] = "my home address", 6
    visit(owner).post(NEW, filled() | {"picture": picture_file((2000, 1000), "JPEG", exif=exif)})
    kept = Design.objects.get(owner=owner).picture_bytes()
    assert b"my home address" not in kept
    assert Image.open(BytesIO(kept)).size == (450, 900)


@pytest.mark.parametrize(
    ("upload", "cause"),
    [
        (lambda: SimpleUploadedFile("a.png", b"<svg onload='x'/>"), "not a PNG"),
        (lambda: SimpleUploadedFile("a.png", picture_file().read()[:50]), "damaged"),
        (lambda: SimpleUploadedFile("a.png", bytes(25 * 2**20 + 1)), "25 MB"),
        (lambda: picture_file((9000, 9000), mode="1"), "too many pixels"),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause(upload, cause):
    with pytest.raises(BadInput, match=cause):
        reencode(upload())


def test_a_copy_keeps_its_picture_when_the_original_goes(
    visit, owner, fellow, django_capture_on_commit_callbacks
):
    content = EAGLES.stock.designs[0]
    design = create_design(
        user=owner, game="eagles", content=content, picture=reencode(picture_file())
    )
    copy, pixels = copy_design(user=fellow, design=design), design.picture_bytes()
    with django_capture_on_commit_callbacks(execute=True):
        visit(owner).post(reverse("designs:delete", args=[design.pk]))
    assert not default_storage.exists(design.picture.name)
    assert copy.picture_bytes() == pixels


def test_every_role_starts_a_legal_design_and_saves_as_it_is_shown(visit, owner, rules):
    for role in roles(rules):
        assert not list(design_problems(rules, role.design))
    url = reverse("designs:new", args=[rules.key])
    form = visit(owner).get(url, {"role": role.key}).context["form"]
    data = as_shown(form, *form.weapons) | {"weapon": [weapon.prefix for weapon in form.weapons]}
    visit(owner).post(url, data | {"name": role.name})
    assert Design.objects.get(owner=owner).snapshot() == role.design


def test_a_game_groups_every_trait_that_is_no_hindrance(rules):
    helpful = {t.key for t in (*rules.ship_traits, *rules.weapon_traits) if not t.hindrance}
    assert helpful <= {key for keys in PRIMERS[rules.key].purposes.values() for key in keys}


def test_a_trait_shows_what_it_adds_to_this_ship_before_and_after_it_is_ticked(visit, owner):
    def preview(data):
        reply = visit(owner).post(url, data, headers={"HX-Request": "true"})
        return BeautifulSoup(reply.text, "html.parser"), reply.context["bill"].points

    url, data = reverse("designs:preview", args=["eagles"]), filled() | {"try-skill": "ace"}
    before, bare = preview(data)
    for name, key in (("traits", "armoured"), (f"{data['weapon'][0]}-traits", "accurate")):
        after, points = preview(data | {name: [key]})
        shown = {page.find(id=f"cost-{name}-{key}").text for page in (before, after)}
        assert shown == {f"+{points - bare} pts"}


def test_an_unreadable_picture_is_named_and_the_rest_is_saved(visit, owner):
    files = {"picture": SimpleUploadedFile("notes.png", b"words"), "counter": picture_file()}
    page = visit(owner).post(NEW, filled() | files, follow=True)
    assert "“notes.png” was left out. This is not a PNG" in page.text
    design = Design.objects.get(owner=owner, name="Moorhen", picture="")
    assert emblem_bytes(design.silhouette)


def test_an_uploaded_counter_stays_through_edits_and_copies(visit, owner, fellow):
    visit(owner).post(NEW, filled() | {"counter": picture_file()})
    design = Design.objects.get(owner=owner)
    visit(owner).post(reverse("designs:edit", args=[design.pk]), filled(design=design))
    copy = copy_design(user=fellow, design=Design.objects.get(pk=design.pk, revision=1))
    address = reverse("factions:emblem", args=[design.silhouette])
    assert address in visit(fellow).get(reverse("designs:list")).text
    assert emblem_bytes(copy.silhouette)
