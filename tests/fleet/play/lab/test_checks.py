import json
from importlib import import_module

import pytest
from click.testing import CliRunner
from django.apps import apps
from django.urls import reverse
from django_tasks_db.models import DBTaskResult
from msgspec.structs import replace

from battles.engine.analysis import faction_check, measuring
from battles.engine.analysis.break_even import Result
from battles.engine.analysis.scores import Score
from battles.engine.core.fleetfile import fleet_json
from battles.engine.registry import GAMES, find_game
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.army_lists.editions import import_army
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.services import import_fleet
from fleet.play.lab import factions, measurements, services
from fleet.play.lab.models import Study
from fleet.site.cli import main
from tests.fleet.collection.army_lists.lists import LANCERS, published, stock_edition, toughen
from tests.tasks import run_tasks

RULES = GAMES["eagles"]
CHECKS = "/api/v1/balance-checks/"
TWO_SHIPS = replace(LANCERS, ships=LANCERS.ships[:2], aces=())
FIRST = TWO_SHIPS.ships[0].name


@pytest.fixture
def worth_half_as_much_again(monkeypatch):
    """No battle is fought, and every fleet plays at 150% of the formula's price."""

    def fight_heat(heat):
        wins = round(200 / (1 + (heat.points / heat.measuring.formula / 1.5) ** 5))
        return Result(heat.points, Score(wins, 200 - wins))

    for module in (measurements, faction_check):
        monkeypatch.setattr(module, "fight_heat", fight_heat)
    monkeypatch.setattr(faction_check, "RIVAL_HEATS", 1)


def test_the_api_and_the_command_agree(api, visit, owner, pair, tmp_path):
    assert "Plays like" not in visit(owner).get(pair.get_absolute_url()).text
    started = api(owner).post(CHECKS, {"fleet": pair.pk})
    assert (started.status_code, started.json()["result"]) == (201, None)
    run_tasks()
    result = api(owner).get(f"{CHECKS}{started.data['id']}/").json()["result"]
    (path := tmp_path / "pair.json").write_text(fleet_json(pair.snapshot()))
    printed = CliRunner().invoke(main, ["balance", "check", str(path), "--workers", "1", "--json"])
    keys = ("points", "measured_points", "interval", "battles")
    assert json.loads(printed.stdout) == {key: result[key] for key in keys}


def test_a_measured_fleets_page_shows_it_until_the_fleet_changes(
    visit, owner, pair, worth_half_as_much_again
):
    visit(owner).post(reverse("lab:measure", args=[pair.pk]))
    run_tasks()
    assert "would add" in visit(owner).get(Study.objects.get().get_absolute_url()).text
    page = visit(owner).get(pair.get_absolute_url()).text
    assert f"{Study.objects.get().findings.suggested} points" in page
    assert "computer commanders" in page
    pair.ships.first().delete()
    assert "Plays like" not in visit(owner).get(pair.get_absolute_url()).text


def test_another_players_copy_is_answered_at_once(owner, fellow, pair):
    services.start_fleet_check(user=owner, fleet=pair)
    run_tasks()
    copy = import_fleet(user=fellow, content=replace(pair.snapshot(), name="Mine"))
    study = services.start_fleet_check(user=fellow, fleet=copy)
    assert (study.done, study.percent, DBTaskResult.objects.ready().count()) == (True, 100, 0)
    assert study.findings == Study.objects.get(owner=owner).findings


def test_the_command_measures_under_older_rules(tmp_path):
    old = find_game("eagles", 2)
    (path := tmp_path / "old.json").write_text(fleet_json(fleet := old.stock.fleets[0]))
    arguments = ["balance", "check", str(path), "--rules", "2", "--workers", "1"]
    printed = CliRunner().invoke(main, arguments).stdout
    assert f"costs {measuring.price_of(old, fleet)} points" in printed
    assert "computer commanders" in printed


@pytest.mark.parametrize("keys", [(), ("design", "fleet"), ("against",), ("fleet", "against")])
def test_the_api_wants_one_subject(api, owner, pair, keys):
    assert api(owner).post(CHECKS, dict.fromkeys(keys, pair.pk)).status_code == 400


def test_a_private_fleet_faction_or_rival_is_not_found(api, owner, stranger, pair):
    secret, stock = import_army(user=owner, army=TWO_SHIPS).pk, stock_edition().faction_id
    for body in ({"fleet": pair.pk}, {"faction": secret}, {"faction": stock, "against": secret}):
        assert api(stranger).post(CHECKS, body).status_code == 404


def test_a_faction_is_checked_in_battle_against_a_chosen_rival(api, owner, monkeypatch):
    monkeypatch.setattr(faction_check, "MOST_OPTIONS", 1)
    monkeypatch.setattr(faction_check, "RUNNERS", 2)
    faction, rival = import_army(user=owner, army=TWO_SHIPS), stock_edition()
    started = api(owner).post(CHECKS, {"faction": faction.pk, "against": rival.faction_id})
    assert [ship["finding"] for ship in started.json()["result"]["ships"]] == [None, None]
    run_tasks()
    study = api(owner).get(f"{CHECKS}{started.data['id']}/").json()
    result = study["result"]
    assert (study["status"], [each["name"] for each in result["rivals"]]) == ("done", [rival.name])
    assert all(ship["settled"] for ship in result["ships"])
    assert 0 < result["strongest"]["points"] <= RULES.usual_points


def test_one_click_takes_the_advice_and_the_next_check_finds_it_fair(
    visit, owner, worth_half_as_much_again
):
    faction, client = import_army(user=owner, army=TWO_SHIPS), visit(owner)
    address = reverse("lab:faction", args=[faction.pk])
    client.post(address)
    run_tasks()
    page, study = client.get(address).text, Study.objects.get()
    assert all(words in page for words in ("Bargain", "price by +50%", "computer commanders"))
    advice = reverse("lab:take_advice", args=[study.pk, study.question.design_ids[0]])
    for _ in range(2):
        assert "Adjusted by +50%" in client.post(advice).text
    ships = read_draft(Faction.objects.get(pk=faction.pk)).army.ships
    assert [ship.adjust for ship in ships] == [50, 0]
    assert "has changed since" in client.get(address).text
    client.post(address)
    again = Study.objects.get(status="running")
    run_tasks()
    assert Study.objects.get(pk=again.pk).findings.bargains == [ships[1].name]


def test_advice_says_that_it_replaces_an_adjustment(visit, owner, worth_half_as_much_again):
    first = TWO_SHIPS.ships[0]
    cut = replace(first, design=replace(first.design, adjust=-20))
    faction = import_army(user=owner, army=replace(TWO_SHIPS, ships=(cut,)))
    visit(owner).post(address := reverse("lab:faction", args=[faction.pk]))
    run_tasks()
    assert "Change the adjustment to +50%" in visit(owner).get(address).text


def test_advice_is_refused_to_a_reader_and_for_a_ship_that_has_changed(
    visit, owner, fellow, worth_half_as_much_again
):
    edition = published(owner, TWO_SHIPS)
    toughen(edition, TWO_SHIPS.ships[1].name)
    studies = [
        factions.start_faction_check(user=user, faction=Faction.objects.get(pk=edition.faction_id))
        for user in (owner, fellow)
    ]
    assert studies[1].findings.army.ships == edition.army.ships != studies[0].findings.army.ships
    run_tasks()
    toughen(edition, FIRST)
    for study, status in zip(studies, (400, 404), strict=True):
        advice = reverse("lab:take_advice", args=[study.pk, edition.design_ids[0]])
        assert visit(study.owner).post(advice).status_code == status


def test_a_check_from_before_measurements_keeps_its_verdict(owner):
    migration = import_module("fleet.play.lab.migrations.0004_checks")
    study = services.start_check(user=owner, rules=RULES, design=RULES.stock.designs[0])
    wins = [round(120 / (1 + (ratio / 1.3) ** 5)) for ratio in migration.LADDER]
    scores = {str(n): {"wins": won, "losses": 120 - won, "draws": 0} for n, won in enumerate(wins)}
    Study.objects.update(status="done", answered={"by_number": scores})
    migration.keep_checks(apps, None)
    found = Study.objects.get().findings
    assert (found.verdict, found.score.decided) == ("cheap", 480)
    assert found.suggested == pytest.approx(1.3 * study.question.price, rel=0.02)
