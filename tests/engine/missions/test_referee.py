"""Each kind of objective, played by moving ships by hand."""

import pytest

from battles.engine.core.events import Log
from battles.engine.core.fleetfile import write_ship
from battles.engine.core.missions.referee import Referee
from battles.engine.core.missions.results import objective_results
from battles.engine.core.play import prepare
from battles.engine.registry import read_mission
from tests.engine.eagles.scene import fleet, ship
from tests.engine.missions.test_files import EAGLES, PLACE, RELAY

ZONE, HOME = 18 + 26j, 4 + 18j
CONVOY = {"key": "convoy", "side": "a", "count": 2, **PLACE, **write_ship(ship())}


class Play:
    """Each side has a plain ship, and then a dearer one, which is its flagship."""

    def __init__(self, *objectives, **changes):
        objectives = [{"side": "a", "points": 10, **objective} for objective in objectives]
        mission = read_mission(RELAY | {"rounds": 3, "objectives": objectives} | changes)
        pair = fleet(ship(), ship(skill="ace"))
        setup = prepare(EAGLES, pair, pair, pinned={"a": [25, 75], "b": [25, 75]}, mission=mission)
        self.log, self.places = Log(), {}
        self.referee = Referee(setup, self.log, self.places.__getitem__)
        self.referee.open()
        self.arrive()
        self.begin()

    def arrive(self):
        self.places.update({each.ship: each.place for each in self.referee.arrivals()})

    def begin(self):
        self.log.round += 1
        self.arrive()

    def next_round(self):
        self.referee.end_round()
        if not self.referee.over:
            self.begin()

    def move(self, ship, place):
        self.places[ship] = place
        return self.referee.moved(ship)

    def fly_off(self, ship, place):
        self.places[ship] = place
        return self.referee.flew_off(ship) or self.log.escaped(ship, "EH2")

    def destroy(self, *ships):
        for each in ships:
            self.log.destroyed(each, "E3")

    def goal(self, ship):
        return self.referee.goals.of(ship)

    @property
    def scores(self):
        return self.referee.over, *self.referee.scores.values()

    def verdict(self):
        while not self.referee.over:
            self.next_round()
        self.referee.finish()
        return self.log.outcome.winner, self.log.events[-1]["how"]


def test_a_zone_scores_only_for_a_side_that_is_alone_in_it_as_a_round_ends():
    play = Play({"side": "both", "kind": "hold", "zone": "relay"})
    play.move("a1", ZONE + 4)
    assert play.scores == (False, 0, 0)
    play.next_round()
    play.move("b1", ZONE)
    play.next_round()
    assert play.scores == (False, 10, 0)
    play.move("a1", ZONE + 4.1)
    assert play.verdict() == (None, "points")
    (result,) = objective_results(play.log.events)
    assert (result.progress, play.log.outcome.rounds) == ("10 to 10 VP", 3)


def test_a_marked_ship_scores_when_it_is_destroyed_or_driven_off():
    play = Play({"side": "both", "kind": "destroy", "ship": "flagship"})
    assert (play.goal("a1").kind, play.goal("a1").ship, play.goal("b2").kind) == (
        ("guard", "a2", "evade")
    )
    play.destroy("b2")
    play.fly_off("a2", -1)
    assert play.scores == (False, 10, 10)


def test_protected_ships_score_at_the_end():
    play = Play({"kind": "protect", "ship": "convoy"}, ships=[CONVOY])
    play.destroy("a3")
    assert play.scores == (False, 0, 0)
    assert (play.verdict(), play.scores) == (("a", "points"), (True, 10, 0))


def test_only_the_right_edge_scores_and_only_once_it_has_opened():
    play = Play({"kind": "exit", "edge": "east", "round": 2}, ships=[CONVOY])
    assert not play.fly_off("a1", 37 + 18j)
    play.next_round()
    assert not play.fly_off("a2", 35 + 38j)
    assert play.fly_off("a3", 37 + 18j)
    assert play.scores == (False, 10, 0)


def test_a_side_whose_ships_got_away_is_not_routed():
    play = Play({"kind": "exit", "edge": "east"})
    play.fly_off("a1", 37 + 18j)
    play.destroy("a2")
    assert play.verdict() == ("a", "points")


def test_a_side_that_loses_every_ship_loses_whatever_the_score():
    play = Play({"kind": "scan", "zone": "relay"})
    play.move("a1", ZONE)
    play.destroy("a1", "a2")
    assert play.verdict() == ("b", "rout")


def test_enough_marked_ships_in_a_zone_decide_the_battle():
    reach = {"kind": "reach", "zone": "relay", "ship": "convoy", "decisive": True, "count": 2}
    play = Play(reach, ships=[CONVOY])
    assert (play.goal("a3").place, play.goal("a1").kind) == (ZONE, "guard")
    assert (play.move("a1", ZONE), play.move("a3", ZONE)) == (False, True)
    assert play.scores == (False, 10, 0)
    play.move("a4", ZONE)
    assert (play.verdict(), play.log.fates()["a4"]) == (("a", "objective"), "escaped")


def test_each_side_scans_a_zone_once():
    play = Play({"side": "both", "kind": "scan", "zone": "relay"})
    assert [bool(play.goal(each)) for each in ("a1", "a2")] == [True, False]
    for each in ("a1", "a2", "b1"):
        play.move(each, ZONE)
    assert (play.scores, play.goal("a1")) == ((False, 10, 10), None)


def test_cargo_is_dropped_where_its_carrier_is_lost_and_scores_at_home():
    play = Play({"side": "both", "kind": "retrieve", "zone": "relay"})
    play.move("b1", ZONE)
    assert (play.goal("b1").place, play.goal("a1").ship) == (32 + 18j, "b1")
    play.move("b1", 28 + 30j)
    play.destroy("b1")
    for place in (ZONE, HOME):
        play.move("a1", place)
    assert play.scores == (False, 0, 0)
    for place in (28 + 30j, HOME, 28 + 30j, HOME):
        play.move("a1", place)
    assert play.scores == (False, 10, 0)


@pytest.mark.parametrize(("lost", "points"), [("a1", 10), ("a2", 0)])
def test_a_marked_ship_must_last_until_its_round_ends(lost, points):
    play = Play({"kind": "survive", "round": 2, "ship": "flagship"})
    play.next_round()
    play.destroy(lost)
    assert play.scores == (False, 0, 0)
    play.next_round()
    assert play.scores == (False, points, 0)


def test_a_wave_does_not_score_for_surviving_a_round_that_its_side_was_absent_from():
    wave = {"side": "a", "round": 2, "percent": 50, **PLACE}
    play = Play({"kind": "survive", "round": 1, "decisive": True}, waves=[wave])
    play.destroy("a1")
    assert (play.verdict(), play.scores) == (("b", "points"), (True, 0, 0))


def test_outlasting_the_enemy_scores_for_surviving():
    play = Play({"kind": "survive", "round": 3})
    play.destroy("b1", "b2")
    assert (play.verdict(), play.scores) == (("a", "rout"), (True, 10, 0))


def test_a_wave_arrives_in_its_round_even_if_the_rest_are_lost():
    wave = {"side": "b", "round": 2, "percent": 50, **PLACE}
    play = Play({"kind": "scan", "zone": "relay"}, waves=[wave])
    play.destroy("b1")
    assert ("b2" in play.places, play.referee.over) == (False, False)
    play.next_round()
    assert play.places["b2"] == 18 + 4j


def test_losses_score_their_share_of_the_fleet():
    play = Play(attrition=50)
    play.destroy("b1")
    assert play.scores == (False, 12, 0)
    play.destroy("b2")
    assert play.scores == (True, 50, 0)


def test_a_tie_goes_to_the_side_that_has_lost_less():
    play = Play({"kind": "scan", "zone": "relay"})
    play.destroy("a2", "b1")
    assert play.verdict() == ("b", "points")
