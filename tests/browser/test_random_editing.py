"""A fleet edited at random, under delay, lost requests, lost replies and double taps."""

from dataclasses import dataclass
from random import Random

import pytest

from fleet.collection.fleets.models import Fleet
from tests.browser.network import FaultsButFailedRequests, SlowNetwork

FATES = ["answered"] * 4 + ["request lost", "reply lost"]
READ_PAGE = """() => [...document.querySelectorAll(".ship")].map((ship) => [
    ship.querySelector("[value=copy]").id.slice(5),
    ship.querySelector("h3 a").pathname.split("/").at(-2),
    ship.querySelector("select").value,
])"""


@dataclass(frozen=True)
class Edit:
    action: str
    ship: str = ""
    value: str = ""


@pytest.fixture
def faults():
    return FaultsButFailedRequests()


def stored(fleet):
    ships = Fleet.objects.whole().get(pk=fleet.pk).ships.all()
    return [[s.pk, s.design_id, s.crew["pilot"].pk if s.crew else ""] for s in ships]


def make_an_edit(page, dice, waiting):
    """Use some control. Returns the edits that the player means by it."""
    ships = page.evaluate(READ_PAGE)
    place = dice.randrange(len(ships))
    (ship, design, pilot), row = ships[place], page.locator(".ship").nth(place)
    action = dice.choice(["add", "copy", "remove", "remove", "up", "seat", "seat", "seat"])
    if action == "add":
        page.locator(f".offer [value='{design}']").click()
        return [Edit("add", value=design)]
    if action == "seat":
        who = dice.choice([p for p in ["", *(s[2] for s in ships)] if p != pilot] or [None])
        options = row.locator("option").evaluate_all("all => all.map(option => option.value)")
        if who not in options:
            return []
        row.locator("select").select_option(who)
        return [Edit("seat", ship, who)]
    removals = [edit.ship for edit in waiting if edit.action == "remove"]
    if action == "remove" and (ship in removals or len(ships) - len(removals) < 3):
        return []
    if action == "up" and place == 0:
        return []
    taps = dice.choice([1, 2])
    row.locator(f"[value={action}]").click(click_count=taps)
    return [Edit(action, ship)] * (1 if action == "remove" else taps)


def as_edit(path, values):
    ship = path.split("/")[4]
    if "design" in values:
        return Edit("add", value=values["design"])
    return Edit("seat", ship, values["who"]) if "who" in values else Edit(values["action"], ship)


def expected_after(edit, before, after):
    """What an edit should make of a fleet. Only the ids of newcomers are taken from `after`."""
    ships, ids = [list(ship) for ship in before], [ship[0] for ship in before]
    place = ids.index(edit.ship) if edit.ship else len(ships) - 1
    if edit.action in ("add", "copy"):
        new_id, _, recruit = after[place + 1]
        ships.insert(place + 1, [new_id, edit.value or ships[place][1], recruit])
    elif edit.action == "remove":
        del ships[place]
    elif edit.action == "up":
        ships.insert(max(0, place - 1), ships.pop(place))
    else:
        for other in ships:
            if edit.value and other[2] == edit.value:
                other[2] = before[place][2]
        ships[place][2] = edit.value
    return ships


def test_every_edit_is_sent_once_and_the_page_ends_as_the_database(open_page, owner, fleet):
    page, dice = open_page(owner, viewport={"width": 1280, "height": 2400}), Random(1)
    Fleet.objects.filter(pk=fleet.pk).update(points_limit=None)
    page.goto(fleet.get_absolute_url())
    network, waiting, fates = SlowNetwork(page), [], []

    def release_one():
        before, meant = stored(fleet), waiting.pop(0)
        fates.append(fate := dice.choice(FATES))
        path, values, kept = network.release(fate)
        assert as_edit(path, values) == meant
        ship_is_there = meant.ship in ["", *(ship[0] for ship in before)]
        assert kept == (fate != "request lost" and ship_is_there)
        after = stored(fleet)
        assert after == (expected_after(meant, before, after) if kept else before)
        if fate != "answered":
            assert "may not be saved" in page.locator("#toast").text_content()

    for _ in range(10):
        for _ in range(dice.randint(1, 4)):
            waiting += make_an_edit(page, dice, waiting)
        for _ in range(dice.randint(0, len(waiting))):
            release_one()
    while waiting:
        release_one()
    assert not network.is_busy()
    assert set(fates) == set(FATES)
    assert page.evaluate(READ_PAGE) == stored(fleet)
    points = Fleet.objects.get(pk=fleet.pk).appraisal.points
    assert page.locator("#total .points").inner_text().split()[0] == str(points)
