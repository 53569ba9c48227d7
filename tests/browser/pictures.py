"""Takes the manual's pictures from the made-up demo: `pytest tests/browser/pictures.py`.

The suite does not collect this file, because its name does not begin with `test_`.
"""

from base64 import b64encode
from io import BytesIO

from django.conf import settings
from django.urls import reverse
from PIL import Image

from battles.engine.registry import GAMES
from fleet.campaigns.demo import season, sector
from fleet.campaigns.formats.operation.models import Operation
from fleet.campaigns.formats.operation.opening import start_alone
from fleet.clubs.demo import install_demo_club
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.stock import install_stock
from fleet.collection.missions.models import Mission
from fleet.play.lab.services import start_forecast
from fleet.play.simulated.fighting import fight_fleets
from fleet.sharing.services import copy
from tests.browser.flying import Flyer
from tests.fleet.campaigns.club import Club
from tests.fleet.play.matches.tables import Bot, against
from tests.tasks import run_tasks

FOLDER = settings.ASSETS / "static" / "manual"
SIZE = {"width": 1280, "height": 800}
"""The manual's style sheet expects every picture in this shape."""
EAGLES = GAMES["eagles"]
CARDS = """<body style="margin: 0; height: 100vh; display: flex; gap: 28px; align-items: center;
    justify-content: center; background: radial-gradient(#1d4573, #0c1828)">{}</body>"""
CARD = """<img src="data:image/svg+xml;base64,{}"
    style="width: 384px; height: 538px; object-fit: cover; object-position: left;
    border-radius: 16px; box-shadow: 0 12px 30px #000a">"""


def show(page, address, start_at="main"):
    assert page.goto(address).ok
    page.locator(start_at).first.evaluate("part => part.scrollIntoView()")


def take(page, name):
    """Let fonts, cards and the board's last move settle first."""
    page.wait_for_timeout(1500)
    Image.open(BytesIO(page.screenshot())).save(FOLDER / f"{name}.webp", quality=80, method=6)


def stock(kind, game="eagles"):
    return kind.objects.stock().filter(game=game).order_by("name")


def is_a_good_moment(state):
    """A ship is about to move once the fleets have met, and will have an action left to shoot."""
    decision, this_round = state["decision"], state["events"][-1]["round"]
    rolls = [event for event in state["events"] if event["type"] == "activation"]
    return decision["kind"] == "plot" and this_round > 1 and rolls[-1]["actions"] > 1


def a_move_being_laid(page, player, api):
    """Follow the hints until the fleets have met, and then have one laid on the board."""
    match = against(player, EAGLES, options={"deployment": "standard"})
    bot = Bot(api(player), match.pk)
    state = bot.get()
    while not is_a_good_moment(state):
        state = bot.answer(**bot.get("hint/"))
    page.goto(match.get_absolute_url())
    Flyer(page, "mouse").wait()
    page.get_by_role("button", name="Hint").click()


def a_card_from_each_game(page, player):
    """The fleets are private copies, so that their cards carry no QR code."""
    fleets = [copy(user=player, thing=stock(Fleet, game)[n]) for n, game in enumerate(GAMES)]
    cards = (page.request.get(reverse("cards:fleet_svg", args=[f.pk, 1])).body() for f in fleets)
    page.goto("about:blank")
    page.set_content(CARDS.format("".join(CARD.format(b64encode(c).decode()) for c in cards)))


def an_event(organiser):
    event = Club(organiser, "swiss", players=0, round_minutes=60)
    event.campaign.name = "The Spring Open (made-up demo)"
    event.campaign.save()
    event.guests(*season.PLAYERS)
    event.pair(1)
    return event.campaign


def test_take_the_pictures(open_page, api, monkeypatch):
    monkeypatch.setattr("fleet.play.matches.models.randbelow", lambda limit: 7)
    install_stock()
    club = install_demo_club()
    player, organiser = season.demo_user("Amber"), season.demo_user("Organiser")
    fleet, rival = (copy(user=player, thing=thing) for thing in stock(Fleet)[1:3])
    faction = copy(user=player, thing=stock(Faction, "woehammer")[0])
    mission = copy(user=player, thing=stock(Mission)[0])
    story = start_alone(user=player, operation=stock(Operation)[0], fleet=fleet)
    report = fight_fleets(user=player, a=fleet, b=rival, seed=7)
    forecast = start_forecast(user=player, a=fleet, b=rival, trials=200, seed=1)
    run_tasks()

    look = {"color_scheme": "dark", "reduced_motion": "reduce"}
    page = open_page(player, SIZE, **look)
    show(page, "/", start_at="body")
    take(page, "start")
    for name, address in {
        "fleets": fleet.get_absolute_url(),
        "factions": reverse("workshop:part", args=[faction.pk, "ships"]),
        "campaigns": reverse("campaigns:detail", args=[season.DEMO_ID]),
        "operations": story.get_absolute_url(),
        "missions": reverse("missions:edit", args=[mission.pk]),
        "lab": forecast.get_absolute_url(),
        "clubs": club.get_absolute_url(),
    }.items():
        show(page, address)
        take(page, name)
    show(page, reverse("campaigns:detail", args=[sector.DEMO_ID]), start_at="main .tabs")
    take(page, "sector")
    show(page, report.get_absolute_url())
    page.get_by_role("link", name="The turning point").click()
    take(page, "report")
    a_move_being_laid(page, player, api)
    take(page, "battles")
    a_card_from_each_game(page, player)
    take(page, "printing")

    page = open_page(organiser, SIZE, **look)
    show(page, reverse("campaigns:organise", args=[season.DEMO_ID]))
    take(page, "organising")
    show(page, reverse("campaigns:round", args=[an_event(organiser).pk, 1]))
    take(page, "events")
