"""One search, of a user's own things, the rules and the manual."""

from urllib.parse import urldefrag

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from battles.engine.registry import GAMES
from battles.models import Battle
from fleet.campaigns.models import Entry
from fleet.clubs import running
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import import_fleet
from fleet.collection.pilots.models import Pilot
from fleet.collection.shelves import kind_named, store_file
from fleet.play.matches.models import Player
from fleet.search import passages
from fleet.search.things import KINDS
from tests.fleet.campaigns.club import Club
from tests.queries import assert_flat


def results(client, words, **query):
    """Each heading of the page, with the names below it."""
    reply = client.get(reverse("search"), {"q": words, **query})
    assert reply.status_code == 200
    sections = BeautifulSoup(reply.text, "html.parser").select("#found section")
    return {section.h2.text: [link.text for link in section.select("h3 a")] for section in sections}


def recruit(owner, *names):
    rank = GAMES["eagles"].stock.fleets[0].ships[0].pilot.skill
    Pilot.objects.bulk_create(Pilot(owner=owner, game="eagles", name=n, skill=rank) for n in names)


def test_every_kind_of_thing_is_found_by_its_owner_alone(visit, world, owner, stranger):
    operation = kind_named("operation")
    store_file(user=owner, kind=operation, file=operation.stock_files()["eagles"])
    for key, kind in KINDS.items():
        if key not in ("battles", "reports"):
            kind.find(owner, []).model.objects.update(name="Zéphyr Quay")
    Player.objects.update(fleet_name="Zéphyr Quay")
    Battle.objects.update(b_name="Zéphyr Quay")
    Fleet.objects.update(visibility="public")

    client = visit(owner)
    assert list(results(client, "QUAY zeph")) == [kind.title for kind in KINDS.values()]
    page = BeautifulSoup(client.get(reverse("search"), {"q": "zephyr"}).text, "html.parser")
    for section in page.select("#found section"):
        assert section.select_one(".emblem, .silhouette")
        assert client.get(section.a["href"], follow=True).status_code == 200
    for outsider in (stranger, None):
        assert results(visit(outsider), "zephyr") == {}
        assert not any(results(visit(outsider), "zephyr", kind="fleets").values())


def test_a_campaign_and_a_club_are_lost_with_ones_place_in_them(visit, owner, organiser):
    season = Club(organiser, players=0)
    season.join(owner)
    club = running.create_club(user=organiser, name=season.campaign.name)
    running.join(user=owner, club=club, invite=club.invite)
    assert {"Campaigns", "Clubs"} <= set(results(visit(owner), club.name))
    Entry.objects.update(status=Entry.Status.REMOVED)
    club.members.filter(user=owner).delete()
    assert not {"Campaigns", "Clubs"} & set(results(visit(owner), club.name))


def test_the_closest_names_come_first_and_the_rest_are_a_link_away(visit, owner):
    recruit(owner, *(f"Aa Vixen {number:02}" for number in range(30)), "Vixen")
    client = visit(owner)
    assert results(client, "vixen")["Pilots"] == ["Vixen", *(f"Aa Vixen 0{n}" for n in range(5))]
    assert "?q=vixen&amp;kind=pilots" in client.get(reverse("search"), {"q": "vixen"}).text
    assert len(results(client, "vixen", kind="pilots", page=2)["Pilots"]) == 31 - 24


@pytest.mark.parametrize("name", ["100%", "a_b", "<b>", "Ёлка", "ミサゴ", "back\\slash"])
def test_signs_and_scripts_are_only_text(visit, owner, name):
    recruit(owner, name, "1000", "axb")
    assert results(visit(owner), name.upper())["Pilots"] == [name]


@pytest.mark.parametrize("words", ["", "  ", "\0", "x" * 500, "?!"])
def test_nothing_is_found_by_no_words(visit, owner, words):
    assert results(visit(owner), words, kind="nonsense") == {}


def test_a_visitor_finds_rules_traits_and_the_manual(visit, rules):
    client, rule, trait = visit(), rules.rulebook[0], rules.ship_traits[0]
    for words in (rule.id.lower(), f"{rules.name} {rule.title}"):
        assert results(client, words)["Rules"][0] == f"{rule.id} {rule.title}"
    assert f"{rule.id} {rule.title}" in results(client, " ".join(rule.text.split()[:9]))["Rules"]
    assert results(client, trait.name)["Rules"][0] == trait.name
    assert results(client, "tabletop simul")["The manual"][0] == "Tabletop Simulator"


def test_an_excerpt_from_a_table_is_its_whole_row():
    words = ["shipyard", "boon"]
    found = {passage.excerpt(words[:1]) for passage in passages.find(passages.manual(), words)}
    assert "Shipyard · Ships that cost a quarter less" in found


def test_each_rule_leads_to_its_place_in_the_rulebook(visit, rules):
    url = reverse("battles:rulebook", args=[rules.key])
    ids = {tag["id"] for tag in BeautifulSoup(visit().get(url).text, "html.parser").select("[id]")}
    links = [urldefrag(passage.url) for passage in passages.rules()]
    wanted = {anchor for path, anchor in links if path == url}
    assert len(wanted) > len(rules.rulebook)
    assert wanted - ids == set()


def test_the_queries_do_not_grow_with_the_collection(visit, owner):
    client = visit(owner)

    def prepare(size):
        for _ in range(size):
            import_fleet(user=owner, content=GAMES["eagles"].stock.fleets[0])
        return lambda: client.get(reverse("search"), {"q": "a"})

    assert_flat(prepare)
