"""Who gets which card, page and picture from the site."""

from io import BytesIO
from urllib.parse import unquote

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image

from battles.engine.core.play import fight, prepare
from battles.models import Battle
from fleet.campaigns.models import Campaign
from fleet.cards import artwork
from fleet.collection.fleets.services import create_fleet, import_fleet
from tests.fleet.cards import proofs
from tests.fleet.cards.extremes import SPACED, fullest_fleet

KEY = "k" * 22


def share(thing, visibility="unlisted", **changes):
    type(thing).objects.filter(pk=thing.pk).update(visibility=visibility, share_key=KEY, **changes)


def addresses(thing):
    yield reverse("cards:unfurl", args=[thing.kind, thing.pk])
    if thing.kind in ("fleet", "design"):
        yield reverse(f"cards:{thing.kind}", args=[thing.pk])
        yield reverse(f"cards:{thing.kind}_pdf", args=[thing.pk])
        yield reverse(f"cards:{thing.kind}_png", args=[thing.pk, 1])
        yield reverse(f"cards:{thing.kind}_svg", args=[thing.pk, 1])
    if thing.kind == "fleet":
        yield reverse("cards:table", args=[thing.pk])


@pytest.fixture(params=["faction", "design", "fleet", "battle", "campaign"])
def thing(request, owner, fleet):
    if request.param == "battle":
        setup = prepare(fleet.rules, *fleet.rules.stock.fleets[:2])
        battle = Battle.of(fight(setup, 1), owner)
        battle.save()
        return battle
    if request.param == "campaign":
        return Campaign.objects.create(owner=owner, game="eagles", name="Winter", format="ladder")
    return {"faction": fleet.faction, "design": fleet.ships.first().design, "fleet": fleet}[
        request.param
    ]


def test_only_those_who_may_see_a_thing_are_served(thing, visit, owner, stranger):
    def answers(user, query=""):
        client = visit(user)
        return {client.get(url + query).status_code for url in addresses(thing)}

    assert (answers(owner), answers(stranger), answers(None)) == ({200}, {404}, {404})
    share(thing)
    assert (answers(None, f"?key={KEY}"), answers(None, f"?key={'x' * 22}")) == ({200}, {404})
    share(thing, "public", hidden=True)
    assert answers(stranger, f"?key={KEY}") == {404}


def test_a_link_unfurls_with_a_picture_of_the_usual_size(thing, visit):
    share(thing, "public")
    response = visit().get(reverse("cards:unfurl", args=[thing.kind, thing.pk]))
    image = Image.open(BytesIO(response.content))
    assert (response["Content-Type"], image.format, image.size) == ("image/png", "PNG", (1200, 630))


def test_the_card_in_a_links_picture_has_dark_text_on_its_light_panel(fleet, visit, owner):
    design = fleet.ships.first().design
    png = visit(owner).get(reverse("cards:unfurl", args=["design", design.pk])).content
    weapon_name = Image.open(BytesIO(png)).convert("L").crop((790, 440, 900, 470))
    darkest, lightest = weapon_name.getextrema()
    assert (darkest < 60, lightest > 240) == (True, True)


def test_only_a_shared_fleet_has_a_code_and_it_leads_to_its_link(fleet, visit, owner, monkeypatch):
    links, draw = [], artwork.qr_code
    monkeypatch.setattr(artwork, "qr_code", lambda url: links.append(url) or draw(url))
    url = reverse("cards:fleet_svg", args=[fleet.pk, 1])
    for visibility in ("private", "unlisted", "public"):
        share(fleet, visibility)
        visit(owner).get(url)
    page = f"http://testserver{fleet.get_absolute_url()}"
    assert links == [f"{page}?key={KEY}", page]


def test_the_print_page_passes_the_links_key_on(fleet, visit):
    share(fleet)
    page = visit().get(reverse("cards:fleet", args=[fleet.pk]), {"key": KEY, "size": "tarot"}).text
    assert f"1.svg?size=tarot&amp;key={KEY}" in page
    assert f'name="key" value="{KEY}"' in page


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("=SUM(A1) <b> #page[", 'filename="=SUM(A1) <b> #page[ cards.pdf"'),
        ('../a\\b"; x', 'filename="_._a_b\\"; x cards.pdf"'),
        ("Ёж\u202eexe", "filename*=utf-8''Ёж exe cards.pdf"),
    ],
)
def test_a_download_keeps_its_name_but_is_never_a_path(fleet, visit, owner, name, wanted):
    share(fleet, name=name)
    response = visit(owner).get(reverse("cards:fleet_pdf", args=[fleet.pk]), {"cards_only": "on"})
    assert unquote(response["Content-Disposition"]) == f"attachment; {wanted}"


def test_bad_requests_name_their_cause(fleet, visit, owner):
    client, empty = visit(owner), create_fleet(user=owner, game="eagles", name="Nobody")
    wrong_size = client.get(reverse("cards:fleet_pdf", args=[fleet.pk]), {"size": "bridge"})
    assert (wrong_size.status_code, "bridge" in wrong_size.text) == (400, True)
    no_ships = client.get(reverse("cards:fleet_pdf", args=[empty.pk]))
    assert (no_ships.status_code, "has no ships" in no_ships.text) == (400, True)
    for number in (0, 5):
        assert client.get(reverse("cards:fleet_png", args=[fleet.pk, number])).status_code == 404
    assert client.get(reverse("cards:unfurl", args=["pilot", fleet.pk])).status_code == 404
    assert client.get(reverse("cards:unfurl", args=["fleet", empty.pk])).status_code == 200
    assert "no ships yet" in client.get(reverse("cards:fleet", args=[empty.pk])).text


def test_a_design_prints_with_its_picture_or_without_a_lost_one(fleet, visit, owner):
    design, upload = fleet.ships.first().design, BytesIO()
    Image.new("RGB", (90, 60), "red").save(upload, "JPEG")
    design.picture.save("red.jpg", ContentFile(upload.getvalue()))

    def middle():
        png = visit(owner).get(reverse("cards:design_png", args=[design.pk, 1])).content
        return Image.open(BytesIO(png)).getpixel((375, 330))[:3]

    assert middle() == pytest.approx((255, 0, 0), abs=4)
    design.picture.storage.delete(design.picture.name)
    assert middle() != pytest.approx((255, 0, 0), abs=4)


@pytest.mark.parametrize("route", ["cards:fleet", "cards:fleet_svg", "cards:table"])
def test_a_large_fleet_takes_no_more_queries(fleet, visit, owner, route):
    content, client, counts = fleet.snapshot(), visit(owner), []
    for one in (fleet, import_fleet(user=owner, content=replace(content, ships=content.ships * 8))):
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse(route, args=[one.pk, 1] if route.endswith("svg") else [one.pk]))
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("accept", ["application/pdf", "application/json", "text/html", "nonsense"])
def test_the_api_answers_with_a_pdf_whatever_is_accepted(fleet, api, owner, stranger, accept):
    url = f"/api/v1/fleets/{fleet.pk}/cards/?paper=letter&cards_only=true&backs=0"
    response = api(owner).get(url, HTTP_ACCEPT=accept)
    assert response["Content-Type"] == "application/pdf"
    assert [page.get_size() for page in proofs.pages(response.content)] == [(612, 792)]
    refusal = api(stranger).get(url, HTTP_ACCEPT=accept)
    assert (refusal.status_code, refusal["Content-Type"]) == (404, "application/json")


def test_the_api_names_bad_options_and_lost_characters(fleet, api, owner):
    url = f"/api/v1/fleets/{fleet.pk}/cards/"
    assert api(owner).get(url, {"paper": "a3"}).json()["detail"].startswith("paper: ")
    assert api(owner).get(url, {"backs": "maybe"}).json()["detail"].startswith("backs: ")
    share(fleet, name="\U0010abcd")
    assert "U+10ABCD" in api(owner).get(url)["X-Print-Notice"]


def test_the_preview_shows_every_face_with_its_words(rules):
    fleet = fullest_fleet(rules, "<b>\U0010abcd" + SPACED[4:])
    context = Context({"rules": rules, "ship": fleet.ships[0], "faction": fleet.faction})
    html = Template("{% load cards %}{% ship_card rules ship faction None %}").render(context)
    assert html.count('src="data:image/svg+xml;base64,') >= 2
    assert f"{rules.bill(fleet.ships[0], fleet.faction).points} points" in html
    assert "U+10ABCD" in html
    assert "<b>" not in html
