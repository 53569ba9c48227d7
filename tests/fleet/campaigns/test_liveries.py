"""A campaign's pages wear its players' colours, lead with its leader, and say what is so."""

from importlib import import_module

from django.apps import apps
from django.urls import reverse
from django.utils.html import escape
from msgspec.structs import replace

from fleet.campaigns.display.tiles import led
from fleet.campaigns.display.waiting import Desk
from fleet.campaigns.entries import guests, joining
from fleet.campaigns.fixtures import fighting
from fleet.campaigns.formats.paired.cut import cut
from fleet.campaigns.models import Entry
from fleet.collection.fleets.services import import_fleet
from tests.fleet.campaigns.club import EAGLES, Club
from tests.fleet.campaigns.formats.sector.front import Front
from tests.fleet.campaigns.test_hall import event, tap, url

STOCK = EAGLES.stock.fleets[0]
PINK = ["#aa1166", "#ffddee"]


def in_pink(fleet):
    return replace(fleet, faction=replace(fleet.faction, colours=tuple(PINK), emblem="moon"))


def test_an_entry_wears_its_latest_fleets_livery_after_a_refit_and_an_upgrade(organiser):
    (entry,) = Club(organiser, players=1, free_refits=True).entries
    assert entry.livery.colours == list(STOCK.faction.colours)
    fleet = import_fleet(user=entry.user, content=in_pink(STOCK))
    joining.refit(user=entry.user, entry=entry, fleet=fleet)
    livery = ("moon", PINK, [ship.design.silhouette for ship in STOCK.ships[:4]])
    assert Entry.objects.get().livery == livery
    Entry.objects.update(look=[])
    import_module("fleet.campaigns.migrations.0015_liveries").dress_entries(apps, None)
    assert Entry.objects.get().livery == livery


def test_the_front_page_and_the_tiles_follow_the_leader(organiser, visit):
    club = Club(organiser, "league", players=1)
    rival, pink = club.entries[0], club.join(content=in_pink(STOCK))

    def front():
        return visit(organiser).get(club.campaign.get_absolute_url())

    assert (front().context["lead"], led([club.campaign])[0].leader) == (None, None)
    club.pair(1)
    won = club.play(pink, rival, pink)
    page, (tile,) = front(), led([club.campaign])
    assert f"3 points ahead of {rival}" in page.text
    assert page.context["first_livery"].colours == tile.livery.colours == PINK
    assert tile.leader == pink
    assert [Desk(entry.user).stakes[0].place for entry in (pink, rival)] == ["1st", "2nd"]
    club.correct(won, None)
    assert "Level with" in front().text


def test_a_player_with_nothing_waiting_costs_four_queries(club, django_assert_num_queries):
    user = club.entries[0].user
    with django_assert_num_queries(4):
        desk = Desk(user)
        assert (desk.agenda, [tile.campaign for tile in desk.stakes]) == ([], [club.campaign])


def test_a_fixture_leads_with_one_way_to_play_it(club, visit):
    fixture = club.challenge(*club.entries)

    def main_way():
        page = visit(fixture.b.user).get(fixture.get_absolute_url())
        assert page.text.count('primary"') == 1
        return page.context["main_way"]

    assert main_way() == "table"
    fighting.commit(user=fixture.a.user, fixture=fixture)
    assert main_way() == "simulation"


def test_an_underdog_is_said_to_hire_only_if_it_does(organiser, visit):
    club = Club(organiser, players=1)
    first, *rest = STOCK.ships
    green = replace(first, crew={"pilot": replace(first.pilot, skill="experienced")})
    for ships, says in (((green, *rest), "pays for no ship"), (rest[:2], "so it hires")):
        underdog = club.join(content=replace(STOCK, ships=tuple(ships)))
        page = visit(organiser).get(club.challenge(club.entries[0], underdog).get_absolute_url())
        assert says in page.text
        assert ("hires" in page.text) == ("Hired pilot" in page.text)


def test_a_final_is_called_the_final_everywhere(organiser, owner, visit):
    club = event(organiser, "A")
    entry, client = club.join(owner), visit(owner)
    tap(club, club.pair(1), "a")
    cut(user=organiser, campaign=club.campaign, size=2)
    (final,) = club.pair(2)
    assert [item.text for item in Desk(owner).agenda] == ["Play A in the final, at table 1"]
    pages = [client.get(final.get_absolute_url()), client.get(url("campaigns:detail", club))]
    tap(club, [final], "a")
    for address in (final, entry, club.campaign):
        pages.append(client.get(address.get_absolute_url(), follow=True))
    for page in pages:
        assert "Final" in page.text
        assert "round 2" not in page.text.lower()


def test_the_projector_marks_who_has_left(organiser, visit):
    club, client = event(organiser, "AB"), visit(organiser)
    assert ">Left<" not in client.get(url("campaigns:projector", club)).text
    joining.drop(user=organiser, entry=club.entries[0])
    assert client.get(url("campaigns:projector", club)).text.count(">Left<") == 1


def test_a_dead_guest_link_says_why_and_names_no_one(organiser, owner, visit):
    club = event(organiser, ["Adaline", "Bo"])
    used, replaced = club.entries
    guests.claim(user=owner, entry=used, secret=used.claim)
    guests.renew_link(user=organiser, entry=replaced)
    for address, says in (
        (used.claim_url, "This link has been used"),
        (replaced.claim_url, "This link no longer works"),
        (reverse("campaigns:claim", args=["0" * 12]), "This link no longer works"),
    ):
        page = visit().get(address)
        assert (page.status_code, says in page.text) == (404, True)
        assert not any(name in page.text for name in ("Adaline", "owner", club.campaign.name))


def test_a_report_from_a_row_of_the_ladder_asks_for_its_mission(club, visit):
    me, rival = club.entries
    client, mission = visit(me.user), EAGLES.scenarios[1].key
    address = f"{url('campaigns:report', club)}?a={me.pk}&b={rival.pk}"
    assert escape(address) in client.get(club.campaign.get_absolute_url()).text
    assert f'value="{mission}"' in client.get(address).text
    client.post(address, {"winner": me.pk, "scenario": mission})
    assert club.campaign.results.get().fixture.scenario == mission


def test_the_cached_fixtures_of_the_front_page_follow_the_clock(club, visit):
    club.challenge(*club.entries)
    client, page = visit(club.entries[0].user), club.campaign.get_absolute_url()
    assert "Overdue" not in client.get(page).text
    club.let_deadlines_pass()
    assert "Overdue" in client.get(page).text


def test_a_tile_does_not_part_two_players_whom_a_sector_has_level(organiser):
    front = Front(organiser)
    for entry in front.entries:
        front.take(entry)
    assert led([front.campaign])[0].leader is None
    assert [Desk(entry.user).stakes[0].place for entry in front.entries] == ["", ""]
