"""The menu, and the two pages that lead everywhere else: home and print."""

import re

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse
from django.views.defaults import bad_request

from fleet.collection.army_lists.models import Edition
from fleet.site.menu import PLACES
from tests.fleet.site.doors import DOORS


def menu_of(page):
    """The labels of its links, with a star on those that say where the reader is."""
    navs = "".join(re.findall(r"<nav.*?</nav>", page.text.partition("<main")[0], re.S))
    links = re.findall(r"<a\s([^>]*)>(\w+)</a>", navs)
    return " ".join(label + "*" * ("aria-current" in tag) for tag, label in links)


@pytest.mark.parametrize(
    ("route", "menu"),
    [
        ("home", "Build Play Campaign Print"),
        ("pilots:list", "Build* Play Campaign Print Fleets Designs Roster* Factions Traits Hangar"),
        ("battles:list", "Build Play* Campaign Print Battles* Missions Lab Rules"),
        ("battles:rules", "Build Play* Campaign Print Battles Missions Lab Rules*"),
        ("campaigns:list", "Build Play Campaign* Print Campaigns* Operations Clubs"),
        ("clubs:list", "Build Play Campaign* Print Campaigns Operations Clubs*"),
        ("cards:home", "Build Play Campaign Print*"),
    ],
)
def test_the_menu_says_where_you_are(visit, owner, route, menu):
    assert menu_of(visit(owner).get(reverse(route), follow=True)) == menu


def test_a_visitor_is_offered_only_what_needs_no_account(visit):
    page = visit().get(reverse("sharing:hangar"))
    assert menu_of(page) == "Build* Play Campaign Print Fleets Hangar*"


def test_a_request_refused_before_it_has_a_user_still_has_a_menu(rf):
    assert menu_of(bad_request(rf.get("/"), ValueError())) == "Build Play Campaign Print"


def test_the_menu_names_only_routes_that_exist():
    routes = {door.name for door in DOORS}
    assert set(PLACES) <= routes | {route.partition(":")[0] for route in routes}


def test_the_print_page_offers_your_things_and_no_one_elses(visit, world, owner, stranger):
    own = [
        reverse("cards:fleet", args=[world["fleet"]]),
        reverse("cards:squadron_pdf", args=[world["entry"]]),
        reverse(
            "cards:book", args=["edition", Edition.objects.filter(faction=world["army"])[0].pk]
        ),
    ]
    for user in (owner, stranger, None):
        page = visit(user).get(reverse("cards:home")).text
        assert [address in page for address in own] == [user == owner] * 3
        assert reverse("cards:rulebook", args=["woehammer"]) in page


def test_the_typeface_is_served_from_here_even_to_table_mode(visit):
    style = visit().get(reverse("cards:table_style")).text
    fonts = re.findall(r'url\("/static/(fonts/[^"]+)"\)', style)
    assert len(fonts) == 3
    assert all(map(finders.find, fonts))
