import pytest
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.registry import GAMES
from fleet.campaigns.models import Campaign
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import create_design
from fleet.play.simulated.fighting import fight_fleets
from fleet.sharing import hangar
from fleet.sharing.services import copy, share

EAGLES = GAMES["eagles"]


@pytest.fixture(params=["faction", "design", "fleet", "battle", "campaign"])
def thing(request, api, owner, fleet):
    def campaign():
        body = {"name": "Spring", "game": "eagles", "format": "ladder"}
        return Campaign.objects.get(pk=api(owner).post("/api/v1/campaigns/", body).json()["id"])

    return {
        "faction": lambda: fleet.faction,
        "design": lambda: fleet.ships.first().design,
        "fleet": lambda: fleet,
        "battle": lambda: fight_fleets(user=owner, a=fleet, b=fleet),
        "campaign": campaign,
    }[request.param]()


@pytest.fixture
def set_sharing(visit, owner, thing):
    def post(visibility, **more):
        url = reverse("sharing:share", args=[thing.kind, thing.pk])
        visit(owner).post(url, {"visibility": visibility, **more})
        thing.refresh_from_db()
        return thing.share_url

    return post


def test_a_link_needs_no_account_and_stays_dead_once_revoked(visit, thing, set_sharing):
    def status(url):
        return visit().get(url).status_code

    plain = thing.get_absolute_url()
    assert status(plain) == 404
    first = set_sharing("unlisted")
    assert [status(url) for url in (first, plain, f"{plain}?key=")] == [200, 404, 404]
    second = set_sharing("unlisted", new_link="")
    assert (status(first), status(second)) == (404, 200)
    set_sharing("private")
    set_sharing("unlisted")
    assert status(second) == 404
    assert status(set_sharing("public")) == 200


def test_a_link_unfurls_with_a_picture_that_anyone_can_fetch(visit, thing, set_sharing):
    page = visit().get(set_sharing("unlisted")).text
    address = page.split('property="og:image" content="')[1].split('"')[0]
    assert visit().get(address)["Content-Type"] == "image/png"


def test_only_what_is_public_and_not_hidden_is_in_the_hangar(visit, owner, thing, set_sharing):
    def listed():
        bay = "reports" if thing.kind == "battle" else f"{thing.kind}s"
        page = visit().get(reverse("sharing:bay", args=[bay]))
        return f'href="{thing.get_absolute_url()}"' in page.text

    set_sharing("unlisted")
    assert not listed()
    url = set_sharing("public")
    assert listed()
    type(thing).objects.filter(pk=thing.pk).update(hidden=True)
    assert not listed()
    assert (visit().get(url).status_code, visit(owner).get(url).status_code) == (404, 200)


def test_credit_stays_with_the_first_author(visit, owner, fellow, stranger, fleet):
    design = share(user=owner, thing=fleet.ships.first().design, visibility="unlisted")
    url = reverse("sharing:copy", args=["design", design.pk])
    assert visit(fellow).post(url).status_code == 404
    visit(fellow).post(url + design.key_query)
    first = Design.objects.get(owner=fellow)
    assert (first.visibility, first.snapshot()) == ("private", design.snapshot())
    assert copy(user=stranger, thing=first).credit == first.credit == f"{design} by owner"


def browse(client, bay="designs", **query):
    """Everything that matches, following each More link."""
    found, start = [], 0
    while start is not None:
        context = client.get(reverse("sharing:bay", args=[bay]), {**query, "start": start}).context
        found, start = found + context["things"], context["more"]
    return found


def test_the_hangar_filters_by_words_game_and_class(visit, owner):
    content = replace(EAGLES.stock.designs[0], name="Moorhen", ship_class="Punt")
    design = create_design(user=owner, game="eagles", content=content)
    share(user=owner, thing=design, visibility="public")
    client = visit()
    assert browse(client, q="moor") == browse(client, q="owner") == [design]
    assert browse(client, ship_class="punt") == [design]
    assert browse(client, ship_class="punt", game="galactica") == []
    fleets = browse(client, "fleets", ship_class=EAGLES.stock.fleets[0].ships[0].design.ship_class)
    assert EAGLES.stock.fleets[0].name in [fleet.name for fleet in fleets]


def test_a_points_filter_finds_every_match_once_across_pages(visit, monkeypatch):
    monkeypatch.setattr(hangar, "PAGE", 3)
    monkeypatch.setattr(hangar, "MOST_PRICED", 5)
    stock = Design.objects.stock().order_by("-created")
    wanted = [design for design in stock if 40 <= design.bill.points <= 90]
    assert browse(visit(), least=40, most=90) == wanted != []
    assert browse(visit()) == list(stock)
