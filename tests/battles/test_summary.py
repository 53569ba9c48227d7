"""The summary, the highlights and the board's input, for new reports and every release's."""

import re
from pathlib import Path

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import strip_tags
from msgspec.structs import replace

from battles.engine.core.events import Outcome
from battles.engine.core.play import fight, prepare
from battles.engine.core.report import ShipRecord, read_report
from battles.engine.core.story import Beat, Gauge, Pose, Profile, Shot, Story
from battles.engine.registry import GAMES, MATCHUPS
from battles.models import Battle
from battles.ownership import Visibility
from battles.presentation import report_context, table_input
from battles.summary import highlights, summarise

RELEASED = sorted((Path(__file__).parents[1] / "releases").glob("*/*-report.json"))
KEY = "k" * 22
NAMES = {"a1": "Ash", "a2": "Elm", "b1": "Oak", "b2": "Yew"}


def stock_report(rules, seed=1):
    return fight(prepare(rules, *rules.stock.fleets[:2]), seed)


def kill(ship, by, round_):
    return Beat(text=f"{NAMES[ship]} dies.", ship=ship, leaves="destroyed", round=round_), by


def staged(winner, *told):
    """Red's Ash and Elm against Blue's Oak and Yew. Each of `told` is a beat, or a `kill`."""
    beats = [each if isinstance(each, Beat) else each[0] for each in told]
    beats = (Beat(text="Start."), *beats, Beat(text="End.", round=beats[-1].round))
    report = replace(
        stock_report(GAMES["eagles"]),
        fleets={"a": {"name": "Red"}, "b": {"name": "Blue"}},
        ships=tuple(
            ShipRecord(id=ship, side=ship[0], design="Kite", skill="", fate="survived", points=10)
            for ship in NAMES
        ),
        events=[
            {"type": "destroyed", "ship": each[0].ship, "by": each[1]}
            for each in told
            if not isinstance(each, Beat)
        ],
        outcome=Outcome(winner, beats[-1].round, "So it ended."),
    )
    story = Story(None, beats, {}, {ship: Profile(name=name) for ship, name in NAMES.items()})
    return summarise(report, story), story


def test_a_comeback_turns_on_the_kill_that_gave_a_lasting_lead():
    summary, _ = staged("a", kill("a2", "b1", 1), kill("b1", "a1", 3), kill("b2", "a1", 4))
    assert summary.account == (
        "It was behind in round 1, and came back to win in round 4. So it ended. "
        "The first loss was Elm of Red, in round 1."
    )
    assert [(moment.title, moment.place) for moment in summary.moments] == [
        ("First blood", 1),
        ("A kill", 2),
        ("The turning point", 3),
    ]
    assert summary.citation == "Ash (Kite) destroyed Oak and Yew."
    assert [(each["a"], each["b"]) for each in summary.strength] == [
        *((1, 1), (0.5, 1), (0.5, 1), (0.5, 0.5), (0.5, 0))
    ]


def test_a_win_on_the_mission_turns_on_the_mission():
    landing = Beat(text="Ash lands.", ship="a1", mission=True, round=2)
    summary, _ = staged("a", kill("a2", None, 1), landing)
    assert summary.account.startswith("It took the worse of the fighting, yet won in round 2.")
    assert (summary.moments[1].title, summary.moments[1].text) == (
        "The turning point",
        "Ash lands.",
    )
    assert summary.citation == "Ash (Kite) carried out the mission."


def test_a_bloodless_draw_has_no_best_pilot_and_damage_costs_up_to_half_a_ship():
    graze = Beat(text="Oak clips a rock.", gauges={"b1": (Gauge("Damage", 2, 4),)}, round=1)
    summary, _ = staged(None, graze)
    assert (summary.verdict, summary.best) == ("A draw", None)
    assert summary.strength[-1] == {"a": 1, "b": 0.875}


def test_highlights_show_a_kill_with_its_shot_and_the_move_before():
    def move(ship):
        return Beat(text="Flies.", ship=ship, path=(Pose(0, 0, 0),), round=1)

    shot = Beat(text="Hits.", ship="a1", shot=Shot(target="b1", hit=True), round=1)
    told = move("b2"), move("a1"), move("a2"), shot, kill("b1", "a1", 1), kill("b2", None, 2)
    summary, story = staged("a", *told)
    assert highlights(story, summary) == [2, 4, 5, 6, 7]


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_every_released_report_has_a_summary_and_armed_ships(path):
    report = read_report(path.read_bytes())
    context = report_context(report)
    assert len(context["summary"].moments) == 3
    assert len(context["summary"].strength) == report.outcome.rounds + 1
    assert any(ship["arcs"] for ship in context["replay"]["ships"])


def test_the_board_can_be_drawn_wherever_the_events_stop(rules):
    report = stock_report(rules)
    whole = rules.tell(report).beats
    for stop in range(1, 25):
        begun = replace(report, events=report.events[:stop], outcome=Outcome(None, 1))
        beats = rules.tell(begun).beats
        assert table_input(begun)["ships"]
        assert beats == whole[: len(beats)]


def test_a_fleet_against_its_twin_is_told_apart_without_ids(rules):
    fleet = rules.stock.fleets[0]
    fleet = replace(fleet, ships=fleet.ships[:1] * 2, points_limit=None)
    context = report_context(fight(prepare(rules, fleet, fleet), 1))
    name = fleet.ships[0].pilot.name
    assert [ship["name"] for ship in context["replay"]["ships"]] == [
        f"{name} {number} ({colour})" for colour in ("blue", "orange") for number in (1, 2)
    ]
    page = re.sub("(?s)<script.*?</script>", "", render_to_string("battles/report.html", context))
    assert not re.search(r"\b[ab][12]\b|\([ab]\)", strip_tags(page))


def test_gunners_are_in_the_table_of_ships():
    matchup = next(m for m in MATCHUPS.values() if any("gunner" in s.crew for s in m.b.ships))
    gunner = next(ship.crew["gunner"] for ship in matchup.b.ships if "gunner" in ship.crew)
    context = report_context(fight(prepare(GAMES[matchup.game], matchup.a, matchup.b), 1))
    assert f"gunner {gunner.name}" in render_to_string("battles/ships.html", context)


def test_a_link_holder_watches_a_rematch_of_an_old_report_and_nothing_is_stored(visit, owner):
    battle = Battle.of(read_report(RELEASED[0].read_bytes()), owner)
    battle.visibility, battle.share_key = Visibility.UNLISTED, KEY
    battle.save()
    address = visit().get(battle.share_url).context["rematch_url"]
    assert address == reverse("battles:rematch", args=[battle.pk]) + f"?key={KEY}"
    page = visit().get(address, follow=True)
    assert [ship.pilot for ship in page.context["report"].ships] == [
        ship.pilot for ship in battle.report.ships
    ]
    assert (page.context["rematch_url"], Battle.objects.count()) == (f"?key={KEY}", 1)


def test_a_report_links_to_the_rules_that_it_was_fought_under(visit):
    report = replace(stock_report(GAMES["eagles"]), rules_version="2")
    assert visit().get(report_context(report)["rulebook"]).context["rules"].version == "2"
    assert report_context(replace(report, rules_version="1"))["rulebook"] == "/rules/eagles/"


def test_a_capital_ship_with_no_silhouette_is_drawn_as_its_hull():
    report = stock_report(GAMES["woehammer"])
    bare = replace(report, ships=tuple(replace(ship, silhouette="") for ship in report.ships))
    shapes = {ship["shape"] for ship in table_input(bare)["ships"]}
    assert shapes <= {"escort", "frigate", "cruiser", "carrier", "dreadnought"}
