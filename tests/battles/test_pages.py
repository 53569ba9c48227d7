import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.db import connection
from django.urls import reverse
from django.utils.html import escape
from msgspec.structs import replace

from battles.engine.core.play import fight, prepare
from battles.engine.registry import GAMES, MATCHUPS
from battles.models import Battle

EAGLES = GAMES["eagles"]


def stored(owner, rules=EAGLES, a=None, **columns):
    first, second = rules.stock.fleets[:2]
    battle = Battle.of(fight(prepare(rules, a or first, second), 1), owner)
    vars(battle).update(columns)
    battle.save()
    return battle


@pytest.mark.parametrize("matchup", MATCHUPS)
def test_a_visitor_can_watch_any_matchup_and_nothing_is_stored(visit, matchup):
    page = visit().get(reverse("battles:watch", args=[matchup]), follow=True)
    assert f"?seed={page.context['report'].seed}" in page.redirect_chain[0][0]
    assert not Battle.objects.exists()


@pytest.mark.parametrize("seed", ["x", "-1", "", "9" * 30])
def test_a_bad_seed_is_named(visit, seed):
    page = visit().get(reverse("battles:watch", args=["dogfight-1"]), {"seed": seed})
    assert page.status_code == 400
    assert "Seed:" in page.text


def test_a_report_shows_every_ship_without_running_the_rules(visit, owner, rules, monkeypatch):
    battle = stored(owner, rules)
    for method in ("play", "tally", "sheet"):
        monkeypatch.setattr(type(rules), method, None)
    page = visit(owner).get(battle.get_absolute_url())
    assert [row.ship for force in page.context["forces"] for row in force.rows] == list(
        battle.report.ships
    )
    assert f'href="/rules/{rules.key}/#{battle.report.events[-1]["rule"]}"' in page.text


def test_names_stay_text_in_the_story_and_the_replay(visit, owner):
    name = "</script><b>x</b>"
    fleet = EAGLES.stock.fleets[0]
    ship = replace(fleet.ships[0], crew={"pilot": replace(fleet.ships[0].pilot, name=name)})
    battle = stored(owner, a=replace(fleet, name=name, ships=(ship,)))
    page = visit(owner).get(battle.get_absolute_url())
    assert name not in page.text
    assert escape(name) in page.text


def test_a_tile_wears_both_liveries_and_a_link_that_hides_the_result_has_no_preview(visit, owner):
    battle = stored(owner, visibility="public")
    tile = BeautifulSoup(visit(owner).get(reverse("battles:list")).text, "html.parser").select_one(
        ".clash"
    )
    worn = [circle["fill"] for circle in tile.select(".emblem circle")]
    assert worn == [fleet.faction.colours[0] for fleet in EAGLES.stock.fleets[:2]]
    assert tile.select_one(".spoiler").extract().text == battle.verdict
    assert battle.verdict not in tile.text
    assert "og:description" in visit().get(battle.get_absolute_url()).text
    assert "og:" not in visit().get(battle.get_absolute_url(), {"unspoilt": "yes"}).text


def test_an_upgrade_gives_stored_reports_their_liveries(owner):
    battle = stored(owner)
    Battle.objects.update(liveries=[])
    migration = import_module("battles.migrations.0005_liveries")
    migration.copy_liveries(apps, SimpleNamespace(connection=connection))
    assert Battle.objects.get().sides == battle.sides


def test_the_download_is_the_stored_report(visit, owner):
    battle = stored(owner)
    reply = visit(owner).get(reverse("battles:download", args=[battle.pk]))
    assert reply.content == battle.report.to_json()
    assert json.loads(reply.content)["format"] == "readyroom.report"


def test_reports_are_filtered_by_name_game_scenario_and_result(visit, owner, stranger):
    won = stored(owner, a_name="Blue", winner="a", scenario="escort")
    drawn = stored(owner, GAMES["woehammer"], winner="")
    stored(stranger)

    def listed(**query):
        return list(visit(owner).get(reverse("battles:list"), query).context["page"])

    assert listed() == listed(game="chess") == [drawn, won]
    assert listed(q="blu") == listed(scenario="escort") == listed(result="a") == [won]
    assert listed(game="woehammer") == listed(result="draw") == [drawn]


def test_the_rulebook_prints_the_engines_declarations_and_marks_house_rules(visit, rules):
    page = visit().get(reverse("battles:rulebook", args=[rules.key])).text
    assert all(f'id="{rule.id}"' in page and escape(rule.text) in page for rule in rules.rulebook)
    assert all(escape(trait.text) in page for trait in rules.traits.values())
    marked = sum(part.count("House rule") for part in page.split("<dt>")[1:])
    assert marked == sum(rule.house for rule in rules.rulebook)
