"""What a page promises is what happens, and whatever else happens is said."""

import re
from html import unescape
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.analysis import fill
from battles.engine.core.fields import defaults
from battles.engine.core.fleet import Pilot
from battles.engine.registry import ARMIES, GAMES
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.army_lists.editions import is_published, publish
from fleet.collection.army_lists.models import Edition, EditionPicture
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import update_design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.loadouts import Workshop
from fleet.collection.pictures.uploads import reencode
from fleet.collection.pilots.services import update_pilot
from fleet.collection.trait_editor.services import keep_trait, update_trait
from fleet.exchange.archive import manifest
from fleet.exchange.archive.parts import parts_of
from fleet.exchange.archive.writing import write_archive
from fleet.exchange.army_file import MOST_ZIPPED
from fleet.exchange.restoring import import_and_wait
from fleet.hosting.limits import body_limit
from fleet.play.lab.models import Study
from fleet.play.lab.services import apply_filling, start_fill
from tests.engine.own_traits.samples import MIRROR_HULL
from tests.fleet.collection.army_lists.lists import (
    LANCERS,
    at_every_limit,
    built,
    draft_of,
    fresh,
    published,
    stock_edition,
)
from tests.forms import picture_file

GALACTICA = next(army for army in ARMIES if army.game == "galactica")
COOL_HEAD = replace(MIRROR_HULL, key="cool_head", name="Cool Head", kind="talent")
HOTSHOT = {"crew_type": "gurps", "gurps_piloting": 18, "gurps_gunner": 18}


@pytest.fixture
def characters(owner):
    """An edition whose one ship is usually flown by a GURPS character."""
    ship = replace(GALACTICA.ships[0], least=0, most=None, per_points=None, crew=HOTSHOT)
    return published(owner, replace(GALACTICA, ships=(ship,), aces=()))


def test_a_filling_costs_what_it_promised(characters, owner):
    limit = 3 * characters.points_of(characters.army.ships[0])
    fleet = built(owner, characters, points_limit=limit)
    study = Study.objects.get(pk=start_fill(user=owner, fleet=fleet).pk)
    apply_filling(user=owner, study=study, number=0)
    assert fresh(fleet).appraisal.points == fill.cost(study.question.fillings[0]) == limit


def test_a_character_is_shown_their_true_rank_and_no_other(characters, owner):
    fleet = built(owner, characters, characters.army.ships[0].name)
    member = next(Workshop(fleet.ships.all()[0]).crew())
    assert [(rank.name, rank.chosen) for rank in member.ranks] == [("Hotshot", True)]


@pytest.mark.parametrize("rank", [0, -1])
def test_a_button_shows_what_it_will_add(rules, owner, visit, rank):
    edition = stock_edition(next(army for army in ARMIES if army.game == rules.key))
    fleet, browser, skill = built(owner, edition), visit(owner), rules.ranks[rank].key
    page = browser.get(reverse("fleets:offers", args=[fleet.pk]), {"skill": skill}).text
    buttons = re.findall(r'name="(\w+)"\s+value="([^"]+)".*?(\d+)\s*</button>', page, re.DOTALL)
    chosen = buttons[0], buttons[-1]
    for name, value, _ in chosen:
        browser.post(
            reverse("fleets:add_ship", args=[fleet.pk]), {name: unescape(value), "skill": skill}
        )
    paid = [bill.points for bill in fresh(fleet).appraisal.bills]
    assert paid == [int(points) for _, _, points in chosen]


def test_deleting_a_listed_design_names_its_list_and_its_ace(owner, visit):
    ace = replace(LANCERS.aces[0], ships=(LANCERS.ships[0].name,))
    design = draft_of(published(owner, replace(LANCERS, aces=(ace,)))).designs[0]
    browser = visit(owner)
    before = browser.get(design.get_absolute_url())
    after = browser.post(reverse("designs:delete", args=[design.pk]), follow=True)
    for page in (before, after):
        assert f"out of Paper Lancers. {ace.name} flew nothing else" in page.text


def test_editing_a_talent_names_the_pilots_that_it_skips(owner, visit):
    pilot = built(owner, stock_edition(), "Merlin").ships.get().crew["pilot"]
    stats = defaults(GAMES["eagles"].crew_fields)
    content = Pilot(name="Sedge", skill="ace", stats=stats, traits=(COOL_HEAD,))
    update_pilot(user=owner, pilot=pilot, content=content, status=pilot.status)
    url = keep_trait(user=owner, game="eagles", content=COOL_HEAD).get_absolute_url()
    form = {"name": "Cold Head", "when": COOL_HEAD.when, **dict(COOL_HEAD.effects)}
    for page in (visit(owner).get(url), visit(owner).post(url, form, follow=True)):
        assert "A change skips Sedge" in page.text


def test_saving_a_trait_takes_as_many_queries_however_many_bear_it(owner):
    trait, counts = keep_trait(user=owner, game="eagles", content=MIRROR_HULL), set()
    for bearers in (2, 20):
        content = replace(LANCERS.ships[0].design, traits=(trait.snapshot(),))
        Design.objects.bulk_create(
            Design(owner=owner, game="eagles", **Design.columns(content)) for _ in range(bearers)
        )
        renamed = replace(MIRROR_HULL, name=f"Hull {bearers}")
        with CaptureQueriesContext(connection) as queries:
            trait = update_trait(user=owner, trait=trait, content=renamed)
        counts.add(len(queries))
    assert len(counts) == 1
    assert {design.snapshot().traits for design in Design.objects.owned_by(owner)} == {(renamed,)}


def test_a_list_at_every_limit_can_be_read_exported_and_imported(owner, fellow, visit, api):
    edition, browser = published(owner, at_every_limit(LANCERS, "𐌰")), visit(fellow)
    page = browser.get(edition.get_absolute_url()).text
    for part in ("options", "aces"):
        prices = browser.get(re.search(rf'hx-get="([^"]*/{part}/[^"]*)"', page)[1])
        assert prices.text.count("<li>") >= 60
    file = browser.get(reverse("exchange:export_army", args=["edition", edition.pk])).getvalue()
    browser.post(reverse("exchange:import_army"), {"file": SimpleUploadedFile("list.json", file)})
    assert read_draft(Faction.objects.get(owner=fellow)).army == edition.army
    sent = api(fellow).post("/api/v1/factions/import/", file, content_type="application/json")
    assert sent.status_code == 201
    uncompressed_pictures = 60 * 900 * 900 * 4
    assert len(file) + uncompressed_pictures < MOST_ZIPPED < body_limit("exchange:import_army")


@pytest.mark.parametrize("most_pictures", [1000, 1])
def test_a_published_list_is_the_same_book_in_a_moved_account(
    owner, fellow, monkeypatch, most_pictures
):
    monkeypatch.setattr(manifest, "MAX_PICTURES", most_pictures)
    first = published(owner)
    design = draft_of(first).designs[1]
    update_design(
        user=owner, design=design, content=design.snapshot(), picture=reencode(picture_file())
    )
    for _ in range(2):
        publish(user=owner, faction=first.faction)
    for part in parts_of(owner) * 2:
        write_archive(owner, file := BytesIO(), part)
        import_and_wait(user=fellow, data=BytesIO(file.getvalue()))
    latest = Edition.objects.filter(faction__owner=fellow).first()
    assert latest.picture_of(latest.design_ids[1])
    assert is_published(draft_of(latest), latest)
    files = EditionPicture.objects.filter(edition__faction__owner=fellow).values_list("picture")
    assert (len(files), len(set(files))) == (2, 1)
