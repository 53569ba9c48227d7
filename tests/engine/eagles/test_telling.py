"""The story and the card."""

import pytest

from battles.engine.core.fleet import Faction
from battles.engine.core.play import fight, prepare
from battles.engine.eagles.narrator import EaglesNarrator
from tests.engine.eagles import RULES
from tests.engine.eagles.scene import gun, ship


@pytest.mark.parametrize("matchup", RULES.stock.matchups, ids=lambda matchup: matchup.id)
def test_the_story_tells_every_event_and_its_figures_agree_with_them(matchup):
    report = fight(prepare(RULES, matchup.a, matchup.b, matchup.scenario, matchup.options), 5)
    story = RULES.tell(report)
    assert len(story.beats) == len(report.events)
    for event, beat in zip(report.events, story.beats, strict=True):
        if event["type"] == "move":
            assert (beat.path[0].x, beat.path[-1].y) == (event["from"]["x"], event["to"]["y"])
        if event["type"] == "attack":
            assert beat.dice == (event["attack"]["die"], event["defence"]["die"])
            assert (beat.shot.target, beat.shot.hit) == (event["target"], event["hit"])
    totals = {e["ship"]: e["total"] for e in report.events if e["type"] == "damage"}
    assert {
        ship: f["Damage taken"] for ship, f in story.figures.items() if ship in totals
    } == totals
    assert len(story.board.features) == len(report.events[0]["markers"])


def test_a_shot_at_a_flank_is_told_as_the_targets_side():
    matchup = RULES.stock.matchups[0]
    report = fight(prepare(RULES, matchup.a, matchup.b), 1)
    shot = next(event for event in report.events if event["type"] == "attack")
    narrator = EaglesNarrator(report)
    for side in ("port", "starboard"):
        told = narrator.on_attack(shot | {"aspect": side}).text
        assert f"at {narrator.names[shot['target']]}, into its {side} side" in told


def test_a_guard_and_a_placing_are_shown_on_the_board():
    fleet = RULES.stock.fleets[0]
    report = fight(prepare(RULES, fleet, fleet, options={"deployment": "players"}), 1)
    tags = {}
    for event, beat in zip(report.events, RULES.tell(report).beats, strict=True):
        tags |= beat.tags
        if event["type"] == "deploy":
            assert beat.places[event["ship"]].y == event["y"]
        if event["type"] == "activation":
            assert ("guard" in tags.get(event["ship"], "")) == (len(event["dice"]) < 3)
    assert tags


def test_a_move_is_told_by_its_manoeuvres():
    matchup = RULES.stock.matchups[0]
    narrator = EaglesNarrator(fight(prepare(RULES, matchup.a, matchup.b), 1))
    at = {"x": 9, "y": 9, "heading": 0}
    sticks = [
        {"kind": "tight", "turn_start": -45, "turn_end": -45},
        {"kind": "reverse", "turn_start": 0, "turn_end": 90, "die": 2, "passed": False},
    ]
    beat = narrator.on_move({"ship": "a1", "thrust": 1, "sticks": sticks, "from": at, "to": at})
    assert (
        beat.text == "Sparrow opens the throttle, breaks hard to starboard "
        "and fumbles a reverse turn, covering 6″."
    )
    assert (beat.dice, beat.boosted, beat.path[1].heading) == ((2,), True, 270)


def test_a_sheet_shows_values_after_traits_with_boxes_for_damage_and_shots():
    craft = ship(guns=[gun(arcs=("fore", "port")), gun("torpedo")])
    sheet = RULES.sheet(craft, Faction(traits=("racing_engines", "long_guns")))
    assert (sheet.stats[0].value, sheet.mounts[0].stats[0].value) == ("4", "18″")
    assert sheet.mounts[0].arcs == ((-45, 45), (45, 135))
    assert [track.boxes for track in sheet.tracks] == [("", "", "!", "X"), ("", "", "")]
