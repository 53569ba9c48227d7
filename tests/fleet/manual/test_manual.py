"""The manual, as files and as pages of the site."""

import re
from urllib.parse import urldefrag

import pytest
from bs4 import BeautifulSoup
from django.contrib.staticfiles import finders
from django.urls import reverse

from fleet.manual.help import EXPLAINS, TOPICS
from fleet.manual.pages import CONTENTS, DOCS, MARKDOWN, anchor_for, pages
from tests.fleet.site.doors import DOORS

PLAYERS_PAGES = list(CONTENTS.parent.glob("*.md"))


def read(file):
    return BeautifulSoup(MARKDOWN.render(file.read_text("utf-8")), "html.parser")


def test_every_link_and_picture_in_the_files_leads_somewhere():
    files = {file: read(file) for file in (*DOCS.rglob("*.md"), *DOCS.parent.glob("*.md"))}
    anchors = {
        file: {"", *(anchor_for(heading.text) for heading in text.select("h1, h2, h3, h4"))}
        for file, text in files.items()
    }
    broken = []
    for file, text in files.items():
        for tag in text.select("a:not([href^=http]), img"):
            path, anchor = urldefrag(tag.get("href") or tag["src"])
            target = (file.parent / path).resolve() if path else file
            if not target.exists() or anchor not in anchors.get(target, {""}):
                broken.append(f"{file.name}: {path}#{anchor}")
    assert broken == []


def test_players_and_organisers_have_under_ten_thousand_words_to_read():
    assert sum(len(file.read_text("utf-8").split()) for file in PLAYERS_PAGES) < 10_000


def test_the_contents_list_every_page_and_no_two_share_a_name():
    files = [*PLAYERS_PAGES, *(DOCS / "reference").glob("*.md")]
    assert sorted(pages()) == sorted(file.stem for file in files if file != CONTENTS)


def test_each_page_for_players_has_a_picture_and_one_word_for_each_thing():
    other_words = r"(?i)\b(match|matches|squadrons?|scenarios?|army|matchups?)\b"
    for file in set(PLAYERS_PAGES) - {CONTENTS}:
        assert finders.find(pages()[file.stem].picture.removeprefix("/static/")), file.name
        assert re.findall(other_words, read(file).text) == [], file.name


def test_each_control_that_the_manual_names_is_in_the_product():
    """Bold words are the labels of controls, unless they lead into a step and end in a stop."""
    root = DOCS.parent
    files = [*root.glob("templates/**/*.html"), *root.glob("fleet/**/*.py")]
    product = " ".join(" ".join(file.read_text("utf-8").split()) for file in files)
    bold = {tag.text for file in PLAYERS_PAGES for tag in read(file).select("strong")}
    labels = {label for text in bold if text[-1] not in ".," for label in text.split(" → ")}
    assert {label for label in labels if label not in product} == set()


def test_links_between_served_pages_lead_to_their_sections(visit):
    client = visit()
    served = {
        page.url: BeautifulSoup(client.get(page.url).text, "html.parser").main
        for page in pages().values()
    }
    for url, page in served.items():
        for link in page.select("article a[href]:not([href^=http]), .sections a"):
            path, anchor = urldefrag(link["href"])
            assert (path or url) in served, (url, path)
            assert not anchor or served[path or url].find(id=anchor), (url, path, anchor)
    assert client.get(reverse("manual:page", args=["architecture"])).status_code == 404


def test_help_names_only_routes_and_sections_that_exist():
    routes = {door.name for door in DOORS}
    assert set(TOPICS) - routes - {route.partition(":")[0] for route in routes} == set()
    sections = {f"{slug}#{s.anchor}" for slug, page in pages().items() for s in page.sections}
    assert set(EXPLAINS) - sections - set(pages()) == set()


@pytest.mark.parametrize(
    ("route", "address"),
    [
        ("fleets:list", "/manual/fleets/"),
        ("designs:list", "/manual/fleets/#design-a-ship"),
        ("campaigns:operations", "/manual/operations/"),
        ("account_logout", "/manual/"),
    ],
)
def test_a_page_links_to_what_explains_it(visit, owner, route, address):
    assert f'href="{address}">Help</a>' in visit(owner).get(reverse(route)).text
