"""Cards, stories and the stock battles."""

from itertools import pairwise
from math import dist

import pytest
from msgspec.structs import replace

from battles.engine.core.fleet import NO_FACTION, Ship
from battles.engine.core.legality import appraise
from battles.engine.core.play import fight, prepare
from battles.engine.galactica.stock import VIPER_B
from tests.engine.galactica import RULES

from .bench import pilot, ship

MATCHUPS = {matchup.id: matchup for matchup in RULES.stock.matchups}


@pytest.fixture(scope="module")
def stories():
    matchup = MATCHUPS["boa-run"]
    characters = replace(matchup.a, ships=matchup.a.ships[:1] * 3)
    reports = [fight(prepare(RULES, characters, matchup.b), seed) for seed in range(30)]
    return [(report, RULES.tell(report)) for report in reports]


def test_a_card_shows_difficulties_turn_numbers_and_tracks():
    sheet = RULES.sheet(Ship(design=VIPER_B), NO_FACTION)
    actions, turns = sheet.tables
    assert "D Snap 4/12" in [cell for row in actions.rows for cell in row]
    assert turns.rows == (("Normal", "2", "3", "5"), ("Turbo", "4", "5", "7"))
    tracks = {track.key: track.boxes for track in sheet.tracks}
    assert (tracks["turbo"], len(tracks["body"]), len(tracks["shots_2"])) == (("14", "11"), 3, 2)
    assert {"G4", "G8"} <= set(sheet.rules)


def test_a_card_adds_up_the_numbers_that_are_rolled():
    talented = pilot("hotshot", "sixth_sense", "charmed_life", "deadeye")
    craft = ship(flown_by=talented, traits=("slim_profile", "bulky", "attack_scanner"))
    sheet = RULES.sheet(craft, NO_FACTION)
    shown = {stat.label: stat.value for stat in (*sheet.stats, *sheet.mounts[0].stats)}
    assert shown.items() >= {"Evasion": "3/8", "Soak": "3", "Stealth": "−2", "To hit": "6"}.items()


def test_paths_join_up_and_step_from_hex_to_hex(stories):
    for _, story in stories[:5]:
        at = {}
        for beat in story.beats:
            at |= beat.places
            if beat.path:
                assert beat.path[0] == at[beat.ship]
                assert all(
                    round(dist((p.x, p.y), (q.x, q.y)), 2) in (0, 1) for p, q in pairwise(beat.path)
                )
                at[beat.ship] = beat.path[-1]


def test_turbo_leaves_a_trail_and_speed_is_tagged(stories):
    beats = stories[0][1].beats
    assert any(beat.boosted and beat.rule == "G5" for beat in beats)
    assert {tag.split()[0] for beat in beats for tag in beat.tags.values()} == {"Speed", "Turbo"}


def test_a_characters_repairs_and_wounds_are_in_the_story(stories):
    text = " ".join(beat.text for _, story in stories for beat in story.beats)
    assert "a Mechanic roll of 12 or less" in text
    assert "is wounded for" in text
    assert "drops a Boa on" in text


def test_figures_agree_with_the_events(stories):
    for report, story in stories:
        hits = sum(event["type"] == "attack" and event["hit"] for event in report.events)
        wounds = sum(event["damage"] for event in report.events if event["type"] == "wound")
        keys = ("Hits", "Hits taken", "Wounds")
        assert [sum(f[key] for f in story.figures.values()) for key in keys] == [hits, hits, wounds]


def listed(fleet):
    return ", ".join(
        f"{ship.design.name} {'+'.join(crew.skill for crew in ship.crew.values())}"
        for ship in fleet.ships
    ).replace(" average", "")


@pytest.mark.parametrize(
    ("key", "colonials", "cylons", "vp", "runner"),
    [
        ("dogfight-1", "Viper veteran, Viper, Viper", "Raider, Raider, Raider, Raider", 1, None),
        (
            "dogfight-2",
            "Viper veteran, Viper poor, Viper trainee, Viper trainee",
            "Heavy Raider+average, Heavy Raider+average",
            0,
            None,
        ),
        ("dogfight-3", "Viper hotshot", "Raider, Raider, Raider", 1, None),
        ("dogfight-4", "Viper X, Viper X", "Raider, Raider, Raider", 1, None),
        (
            "shuttle-1",
            "Shuttle veteran, Viper veteran, Viper veteran",
            "Raider, Raider, Raider, Raider",
            0,
            "a1",
        ),
        ("shuttle-2", "Viper II veteran, Viper II", "Raider veteran, Raider, Raider", 0, "b1"),
        (
            "shuttle-3",
            "HTS+average, Viper-S veteran+veteran",
            "Scout Raider+average, Raider, Raider",
            1,
            "a1",
        ),
    ],
)
def test_the_seven_mixes_are_as_the_source_gives_them(key, colonials, cylons, vp, runner):
    matchup = MATCHUPS[key]
    assert (listed(matchup.a), listed(matchup.b)) == (colonials, cylons)
    briefing = fight(prepare(RULES, matchup.a, matchup.b, matchup.scenario, matchup.options), 1)
    assert (briefing.events[0]["vp"], briefing.events[0]["runner"]) == ({"a": vp, "b": 0}, runner)


def test_stock_fleets_fit_the_usual_limit_closely():
    for fleet in RULES.stock.fleets:
        assert 0.95 * RULES.usual_points <= appraise(RULES, fleet).points <= RULES.usual_points
