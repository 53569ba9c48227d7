"""Every report offers a rematch that a person can fly."""

import pytest
from django.urls import reverse

from battles.engine.core.report import read_report
from battles.engine.registry import GAMES
from battles.engine.verify import first_difference
from battles.models import Battle
from battles.ownership import Visibility
from fleet.play.matches import playing, starting
from fleet.play.matches.models import Match
from fleet.play.matches.people import Person
from tests.battles.test_summary import RELEASED
from tests.engine.own_traits.samples import MIRROR_HULL, PARLEY, bearing
from tests.fleet.campaigns.club import Club
from tests.fleet.play.matches.tables import WOEHAMMER, between


def offered(page, route, pk, query=""):
    address = reverse(f"matches:{route}", args=[pk]) + query
    assert f'action="{address}"' in page.text
    return address


@pytest.mark.parametrize("path", RELEASED[:7], ids=lambda path: path.stem)
def test_a_link_holder_flies_the_second_side_of_an_old_report(path, visit, owner):
    battle = Battle.of(read_report(path.read_bytes()), owner)
    battle.visibility, battle.share_key = Visibility.UNLISTED, "k" * 22
    battle.save()
    browser = visit()
    address = offered(browser.get(battle.share_url), "from_battle", battle.pk, battle.key_query)
    page = browser.post(address, {"side": "b"}, follow=True)
    match, view = page.context["match"], page.context["view"]
    assert (view["side"], view["yours"], view["hints"]) == ("b", True, True)
    assert (str(match), match.scenario) == (
        f"{battle.a_name} against {battle.b_name}",
        battle.report.scenario,
    )


def test_a_watched_matchup_is_flown(visit):
    browser, matchup = visit(), WOEHAMMER.stock.matchups[0]
    page = browser.get(reverse("battles:watch", args=[matchup.id]), {"seed": 1})
    flown = browser.post(offered(page, "quick", matchup.id), {"side": "b"}, follow=True)
    assert flown.context["view"]["side"] == "b"


def test_a_campaigns_battle_is_flown_again_as_a_friendly(organiser, stranger, visit):
    club = Club(organiser, players=2)
    result, browser = club.fight(club.challenge(*club.entries)), visit(organiser)
    address = offered(browser.get(result.get_absolute_url()), "from_result", result.pk)
    assert visit(stranger).post(address).status_code == 404
    browser.post(address)
    assert Match.objects.get().fixture is None


def test_a_rematch_asked_for_on_the_report_is_offered_on_the_other_screen(owner, fellow, visit):
    match = playing.resign(person=Person(owner), match=between(owner, fellow))
    host, friend, view = visit(owner), visit(fellow), reverse("matches:view", args=[match.pk])
    assert friend.get(view).json()["rematch"] == ""
    report = host.get(reverse("matches:report", args=[match.pk]), follow=True)
    host.post(offered(report, "rematch", match.pk))
    assert owner.username in friend.get(view, {"revision": match.revision}).json()["rematch"]
    assert host.get(view).json()["rematch"] == ""


def test_own_traits_fly_in_a_match_and_in_its_rematch(owner):
    rules, person = GAMES["eagles"], Person(owner)
    fleet = bearing(rules.stock.fleets[0], MIRROR_HULL, PARLEY)
    match = starting.start(person=person, rules=rules, a=fleet, b=fleet, opponent="computer")
    report = playing.finish_for_me(person=person, match=match).report()
    assert first_difference(report) is None
    again = starting.start_from_report(
        person=person, report=report, opponent="computer", commander="cadet"
    )
    assert again.setup.fleets["a"].ships == fleet.ships
    assert "Parley" in again.left_out
