import json

import pytest
from jsonschema import Draft202012Validator
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import write_fleet
from battles.engine.registry import GAMES, find_game
from fleet.campaigns.formats.operation.chart import Chart
from fleet.campaigns.formats.operation.plan.file import plan_json, read_plan, write_plan
from fleet.campaigns.formats.operation.plan.parts import MAX_CHAPTERS, Sequel
from fleet.campaigns.formats.operation.plan.problems import plan_problems
from fleet.campaigns.formats.operation.stock import STOCK
from fleet.exchange.formats.operation_schema import operation_schema
from tests.fleet.campaigns.club import EAGLES
from tests.fleet.campaigns.formats.operation.story import (
    AMBUSH,
    CHASE,
    PIRATES,
    PLAN,
    RELAY,
    RESCUE,
)

VALIDATOR = Draft202012Validator(operation_schema())


def changed(chapter, **changes):
    chapters = (replace(each, **changes) if each is chapter else each for each in PLAN.chapters)
    return replace(PLAN, chapters=tuple(chapters))


def sentences(plan, rules=EAGLES):
    return [problem.sentence for problem in plan_problems(rules, plan)]


def test_each_game_ships_a_sound_story_that_survives_its_file(rules):
    plan = STOCK[rules.key]
    assert sentences(plan, rules) == []
    assert read_plan(json.loads(plan_json(plan))) == plan
    VALIDATOR.validate(write_plan(replace(plan, chapters=plan.chapters[:2])))
    assert len({chapter.mission for chapter in plan.chapters}) >= 5
    assert {ending.victory for ending in plan.endings} == {True, False}
    assert any(chapter.won.next != chapter.lost.next for chapter in plan.chapters[:-2])


@pytest.mark.parametrize(
    ("plan", "named"),
    [
        (
            changed(RESCUE, won=Sequel(next="chaze")),
            "The Rescue: a victory leads to “chaze”, which is missing. Did you mean “chase”?",
        ),
        (changed(RESCUE, lost=Sequel()), "The Rescue: a defeat leads nowhere."),
        (
            changed(CHASE, won=Sequel(next="chase"), lost=Sequel(next="chase")),
            "The Chase: no ending can be reached from here",
        ),
        (changed(AMBUSH, lost=Sequel(next="ruin")), "The Rescue: nothing in the story leads here."),
        (changed(CHASE, mission="dogfite"), "has no mission “dogfite”. Did you mean “dogfight”?"),
        (changed(CHASE, mission=RELAY | {"zones": []}), "The Chase: its mission cannot be played."),
        (
            changed(
                CHASE, enemy=replace(PIRATES, fleet=write_fleet(GAMES["galactica"].stock.fleets[0]))
            ),
            "The Chase: its enemy is a fleet for galactica.",
        ),
        (changed(CHASE, enemy=replace(PIRATES, fleet=PIRATES.fleet | {"ships": []})), "cannot fly"),
        (changed(RESCUE, key="chase"), "The Rescue: the key “chase” is used twice."),
        (replace(PLAN, endings=PLAN.endings[1:]), "None of its endings is a victory"),
        (replace(PLAN, chapters=()), "It has no chapter yet."),
    ],
)
def test_a_fault_is_named_and_the_draft_can_still_be_read_and_drawn(plan, named):
    draft = read_plan(write_plan(plan))
    assert any(named in sentence for sentence in sentences(draft)), sentences(draft)
    assert {box.key for box in Chart(draft).boxes} == set(draft.scenes)


def test_a_loop_is_allowed_if_it_has_a_way_out():
    assert sentences(changed(CHASE, lost=Sequel(next="ambush"))) == []


def test_older_rules_name_the_chapters_that_they_cannot_play():
    old = find_game("eagles", 3)
    plan = changed(RESCUE, enemy=replace(PIRATES, fleet=write_fleet(old.stock.fleets[1])))
    assert any("The Rescue" in each and "has no missions" in each for each in sentences(plan, old))


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"version": 2}, "version"),
        ({"difficulty": 5}, "difficulty: “5” is outside 25 to 300."),
        ({"chapters": [{}] * (MAX_CHAPTERS + 1)}, "41 chapters are too many; the limit is 40."),
        ({"endings": [{"key": "The End", "title": "End"}]}, "endings[0].key"),
        ({"chapters": [{"key": "one", "title": "One", "mission": 7}]}, "chapters[0].mission"),
        ({"epilogue": ""}, "Unknown field “epilogue”"),
    ],
)
def test_a_misshapen_file_is_refused_with_the_place(changes, named):
    with pytest.raises(BadInput) as refusal:
        read_plan(write_plan(PLAN) | changes)
    assert named in str(refusal.value)
    assert not VALIDATOR.is_valid(write_plan(replace(PLAN, chapters=())) | changes)


def test_the_schema_describes_a_chapters_own_mission_and_fleet():
    VALIDATOR.validate(write_plan(replace(PLAN, chapters=(RESCUE,))))
    for fault in ({"mission": RELAY | {"rounds": 0}}, {"enemy": replace(PIRATES, fleet={})}):
        chapters = (replace(RESCUE, **fault),)
        assert not VALIDATOR.is_valid(write_plan(replace(PLAN, chapters=chapters)))
