"""What must hold for every registered game."""

import gc
import re
from collections import Counter
from pathlib import Path
from types import FunctionType, ModuleType

import pytest
from msgspec.structs import replace

from battles.engine.core.dice import Dice
from battles.engine.core.errors import BadInput, IllegalAnswer
from battles.engine.core.events import Log
from battles.engine.core.fields import defaults
from battles.engine.core.fleet import DOCTRINE_FIELDS, Doctrine, Ship
from battles.engine.core.fleetfile import Reader, write_design, write_fleet
from battles.engine.core.legality import appraise, design_problems
from battles.engine.core.missions.file import mission_from, write_mission
from battles.engine.core.missions.narrator import MissionNarrator
from battles.engine.core.missions.problems import mission_problems
from battles.engine.core.missions.results import scores_in
from battles.engine.core.missions.sampling import random_mission
from battles.engine.core.own_traits.sampling import given_to, random_own
from battles.engine.core.play import Battle, appoint, fight, prepare, run
from battles.engine.core.report import read_report
from battles.engine.core.sampling import random_faction, random_fleet, random_ship, random_values
from battles.engine.core.story import Narrator
from battles.engine.registry import MATCHUPS, read_fleet
from battles.engine.verify import first_difference

PAIRS = [("standard", "standard"), ("random", "random"), ("standard", "random")]


def composed(rules, fleet, dice):
    """With a random own trait for each ship, wherever that leaves the fleet legal."""
    for place in range(len(fleet.ships)):
        ship, faction = given_to(random_own(rules, dice), fleet.ships[place], fleet.faction)
        ships = (*fleet.ships[:place], ship, *fleet.ships[place + 1 :])
        if appraise(rules, gifted := replace(fleet, ships=ships, faction=faction)).legal:
            fleet = gifted
    return fleet


def random_setup(rules, seed):
    """Every other one has players' own traits, and two in five a random mission."""
    dice = Dice(seed)
    a, b = (
        replace(
            random_fleet(rules, dice, dice.between(1, 5)),
            doctrine=Doctrine(**random_values(DOCTRINE_FIELDS, dice)),
        )
        for _ in "ab"
    )
    if seed % 2:
        a, b = composed(rules, a, dice), composed(rules, b, dice)
    if rules.mission_kit and seed % 5 in (2, 4):
        return prepare(rules, a, b, mission=random_mission(rules, dice))
    return prepare(rules, a, b, rules.scenarios[seed % len(rules.scenarios)].key)


def random_reports(rules, count):
    for seed in range(count):
        yield fight(random_setup(rules, seed), seed, PAIRS[seed // 3 % 3])


def test_battles_end_with_every_ship_accounted_for(rules):
    rule_ids = {rule.id for rule in rules.rulebook}
    for report in random_reports(rules, 36):
        assert report.events[-1]["type"] == "end"
        for side, fleet in report.fleets.items():
            assert len(report.fleet_ships(side)) == len(fleet["ships"])
        gone = set()
        for event in report.events:
            assert event["rule"] in rule_ids
            assert event.get("ship") not in gone, f"{event} follows that ship's exit"
            if event["type"] in ("destroyed", "escaped"):
                gone.add(event["ship"])
            if event["type"] == "destroyed" and event["by"]:
                assert event["by"][0] != event["ship"][0]
        assert gone == {ship.id for ship in report.ships if ship.fate != "survived"}


def test_the_same_seed_gives_the_same_bytes_even_from_the_reports_own_fleets(rules):
    for report in random_reports(rules, 9):
        a, b = (read_fleet(report.fleets[side]) for side in "ab")
        mission = mission_from(rules, report.mission) if report.mission else None
        setup = prepare(rules, a, b, report.scenario, mission=mission)
        again = fight(setup, report.seed, report.commanders)
        assert again.to_json() == report.to_json()


def test_recording_does_not_change_the_play(rules):
    for seed in range(9):
        setup = random_setup(rules, seed)
        quiet, full = run(setup, seed), run(setup, seed, record=True)
        assert (quiet.outcome, quiet.fates()) == (full.outcome, full.fates())
        assert quiet.killers() == full.killers()


def test_illegal_answers_are_refused_and_change_nothing(rules):
    for seed in range(3):
        setup = random_setup(rules, seed)
        commanders, battle = appoint(setup, seed), Battle(setup, Dice(seed))
        while decision := battle.pending:
            for nonsense in (object(), "nonsense", -99, ("nonsense",), [None]):
                with pytest.raises(IllegalAnswer):
                    battle.answer(nonsense)
            battle.answer(commanders[decision.side].answer(decision))
        assert battle.log.events == run(setup, seed, record=True).events


def reachable(start):
    seen, queue = {}, [start]
    while queue:
        thing = queue.pop()
        if id(thing) not in seen and not isinstance(thing, type | ModuleType | FunctionType):
            seen[id(thing)] = thing
            queue += gc.get_referents(thing)
    return seen.values()


@pytest.mark.parametrize("seed", [1, 2])
def test_no_decision_leads_a_commander_to_the_dice_or_the_log(rules, seed):
    setup = random_setup(rules, seed)
    commanders, battle = appoint(setup, 1, PAIRS[2]), Battle(setup, Dice(1))
    asked = Counter()
    while decision := battle.pending:
        asked[type(decision)] += 1
        if asked[type(decision)] == 1:
            assert not any(isinstance(thing, Dice | Log) for thing in reachable(decision))
        battle.answer(commanders[decision.side].answer(decision))
    assert asked


def test_unarmed_fleets_still_finish(rules):
    fleet = rules.stock.fleets[0]
    ships = tuple(replace(s, design=replace(s.design, weapons=(), traits=())) for s in fleet.ships)
    unarmed = replace(fleet, ships=ships)
    for scenario in rules.scenarios:
        assert run(prepare(rules, unarmed, unarmed, scenario.key), 1).outcome.rounds >= 1


def test_the_largest_fleets_can_fight(rules):
    fleet = rules.stock.fleets[0]
    horde = replace(fleet, ships=fleet.ships[:1] * 50, points_limit=None)
    assert len(fight(prepare(rules, horde, horde), 1).ships) == 100


def test_an_empty_fleet_is_refused(rules):
    fleet = rules.stock.fleets[0]
    with pytest.raises(BadInput, match="no ships"):
        prepare(rules, fleet, replace(fleet, ships=()))


def test_the_narrator_knows_every_event(rules):
    kinds = (*Narrator.__subclasses__(), *MissionNarrator.__subclasses__())
    narrators = [each for each in kinds if f".{rules.key}." in each.__module__]
    written = {event["type"] for report in random_reports(rules, 60) for event in report.events}
    assert narrators
    assert {
        kind for kind in written for each in narrators if not hasattr(each, f"on_{kind}")
    } == set()


def test_a_stored_report_tells_its_story(rules):
    for report in random_reports(rules, 12):
        story = rules.tell(read_report(report.to_json()))
        ids = {ship.id for ship in report.ships}
        assert set(story.figures) == ids
        assert len({tuple(figures) for figures in story.figures.values()}) == 1
        placed = {ship for beat in story.beats for ship in beat.places}
        assert placed == ids or (placed < ids and report.mission), "only a wave may never come"
        assert placed <= {ship for beat in story.beats for ship in beat.gauges} <= ids
        assert all(beat.text for beat in story.beats)
        left = {beat.ship: beat.leaves for beat in story.beats if beat.leaves}
        assert left == {ship.id: ship.fate for ship in report.ships if ship.fate != "survived"}


def test_bills_add_up_whatever_the_order_of_traits_and_weapons(rules):
    dice = Dice(5)
    for _ in range(150):
        ship, faction = random_ship(rules, dice), random_faction(rules, dice)
        bill = rules.bill(ship, faction)
        assert sum(line.points for line in bill.lines) == bill.points > 0
        weapons = tuple(replace(w, traits=w.traits[::-1]) for w in ship.design.weapons[::-1])
        turned = replace(ship.design, traits=ship.design.traits[::-1], weapons=weapons)
        assert rules.bill(replace(ship, design=turned), faction).points == bill.points


def improvements(fields, stats):
    for field in fields:
        value = stats[field.key]
        if field.better == "neither":
            continue
        if field.kind == "number":
            value += 1 if field.better == "higher" else -1
            if field.low <= value <= field.high:
                yield {**stats, field.key: value}
        elif field.kind == "flag" and not value:
            yield {**stats, field.key: True}
        elif field.kind == "choices":
            for extra in field.options:
                keys = tuple(o.key for o in field.options if o is extra or o.key in value)
                yield {**stats, field.key: keys}


def improved_ships(rules, ship):
    design = ship.design
    for stats in improvements(rules.ship_fields, design.stats):
        yield replace(ship, design=replace(design, stats=stats))
    first, *rest = design.weapons
    for stats in improvements(rules.weapon_fields, first.stats):
        yield replace(ship, design=replace(design, weapons=(replace(first, stats=stats), *rest)))
    yield replace(ship, design=replace(design, weapons=(*design.weapons, first)))
    yield replace(ship, crew={seat: rules.promote(pilot) for seat, pilot in ship.crew.items()})


def test_improving_a_ship_never_lowers_its_price(rules):
    dice = Dice(6)
    for _ in range(80):
        ship, faction = random_ship(rules, dice), random_faction(rules, dice)
        points = rules.bill(ship, faction).points
        for better in improved_ships(rules, ship):
            assert rules.bill(better, faction).points >= points, better


def test_any_ship_has_a_sheet_and_a_price_even_without_a_crew(rules):
    dice, rule_ids = Dice(7), {rule.id for rule in rules.rulebook}
    for _ in range(40):
        crewed, faction = random_ship(rules, dice), random_faction(rules, dice)
        wild = replace(
            crewed.design,
            stats=random_values(rules.ship_fields, dice),
            traits=tuple(trait.key for trait in rules.ship_traits),
        )
        for ship in (crewed, Ship(design=crewed.design), Ship(design=wild)):
            sheet = rules.sheet(ship, faction)
            assert len(sheet.mounts) == len(ship.design.weapons)
            assert len({track.key for track in sheet.tracks}) == len(sheet.tracks) > 0
            assert set(sheet.rules) <= rule_ids
            assert rules.bill(ship, faction).points > 0


def test_the_quick_worth_is_where_the_bill_ends(rules):
    for entrant in random_setup(rules, 1).entrants:
        priced = entrant.ship, entrant.faction, rules.tariff
        assert rules.worth(*priced) == rules.tally(*priced).worth
        assert rules.points(*priced[:2]) == rules.bill(*priced[:2]).points


def test_odds_add_up_to_one(rules):
    for seed in range(10):
        setup = random_setup(rules, seed)
        for situation in (
            defaults(rules.situation_fields),
            random_values(rules.situation_fields, Dice(seed)),
        ):
            odds = rules.odds(setup.entrants[0], 0, setup.entrants[-1], situation)
            assert [sum(each.chances.values()) for each in odds.distributions][:2] == [1, 1]
            assert 0 <= odds.kill <= 1


def test_stock_is_legal_and_as_a_file_would_read(rules):
    stock = rules.stock
    assert len(stock.fleets[0].ships) == 4
    assert len(stock.factions) >= 2
    assert len(set(stock.callsigns)) >= 60
    for design in stock.designs:
        assert not list(design_problems(rules, design))
        assert Reader(rules).design(write_design(design)) == design
    for fleet in (*stock.fleets, *(f for m in stock.matchups for f in (m.a, m.b))):
        assert appraise(rules, fleet).problems == ()
        assert read_fleet(write_fleet(fleet)) == fleet
        assert fleet.faction in stock.factions
        assert all(ship.design in stock.designs for ship in fleet.ships)


def test_every_scenario_has_a_matchup_that_plays(rules):
    for matchup in rules.stock.matchups:
        assert MATCHUPS[matchup.id] is matchup
        setup = prepare(rules, matchup.a, matchup.b, matchup.scenario, matchup.options)
        assert run(setup, 1).outcome.rounds >= 1
    built_in = {scenario.key for scenario in rules.scenarios if not scenario.mission}
    assert {matchup.scenario for matchup in rules.stock.matchups} >= built_in


def test_a_mission_ends_in_time_with_its_score_and_verifies_by_itself(rules):
    for report in (each for each in random_reports(rules, 25) if each.mission):
        assert report.version == 3
        assert report.outcome.rounds <= report.mission["rounds"]
        assert report.events[-1]["scores"] == scores_in(report.events)
        assert first_difference(read_report(report.to_json())) is None


def test_stock_missions_are_legal_and_as_a_file_would_read(rules):
    stock = {scenario.key: scenario.mission for scenario in rules.scenarios if scenario.mission}
    for mission in stock.values():
        assert mission_problems(rules, mission) == ()
        assert mission_from(rules, write_mission(mission)) == mission
        assert mission.a.briefing
        assert mission.b.briefing


def test_declared_keys_are_unique(rules):
    kinds = (rules.ship_traits, rules.weapon_traits, rules.talents, rules.faction_traits)
    assert len(rules.traits) == sum(map(len, kinds))
    assert not set(rules.traits) & set(rules.constants)
    keys = [f.key for f in (*rules.ship_fields, *rules.weapon_fields, *rules.crew_fields)]
    assert len(keys) == len(set(keys))
    assert not set(keys) & {"name", "skill", "traits", "class", "points", "design", "weapon"}
    assert all(trait.price != 0 for trait in rules.traits.values())
    assert all(trait.style and trait.budget for trait in rules.faction_traits)
    assert "{" not in "".join(line.format(**rules.constants) for line in rules.formula)


def game_tests(rules):
    return "\n".join(p.read_text() for p in (Path(__file__).parent / rules.key).glob("*.py"))


def test_every_source_rule_has_a_test_named_after_it(rules):
    tested = {name.upper() for name in re.findall(r"def test_([a-z]\d+)_", game_tests(rules))}
    assert {rule.id for rule in rules.rulebook if not rule.house} - tested == set()


def test_every_trait_is_named_in_a_test(rules):
    source = game_tests(rules)
    assert [key for key in rules.traits if f'"{key}"' not in source] == []
