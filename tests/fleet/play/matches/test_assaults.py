"""A scenario whose sides differ is set up as an attack when it is fought for a system."""

import pytest

from battles.engine.registry import GAMES
from fleet.campaigns.fixtures.fighting import commit
from fleet.play.matches.fixtures import fly_fixture
from tests.fleet.campaigns.club import Club
from tests.fleet.campaigns.formats.sector.front import Front


@pytest.mark.parametrize(
    ("game", "scenario", "option", "usual", "in_attack"),
    [("eagles", "escort", "jump_round", 4, 3), ("galactica", "shuttle", "defender", "a", "b")],
)
def test_the_engine_and_a_match_play_an_attack_alike(
    organiser, game, scenario, option, usual, in_attack
):
    front = Front(organiser, rules=GAMES[game], scenarios=[scenario])
    a, b = front.entries
    assert commit(user=a.user, fixture=front.attack(a)).battle.report.options[option] == in_attack
    assert fly_fixture(user=b.user, fixture=front.attack(b)).options[option] == in_attack

    club = Club(organiser, rules=GAMES[game], scenarios=[scenario])
    assert club.fight(club.challenge(*club.entries)).battle.report.options[option] == usual
