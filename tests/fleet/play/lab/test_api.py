import json

import pytest
from click.testing import CliRunner

from battles.engine.core.fleetfile import fleet_json
from fleet.collection.designs.models import Design
from fleet.collection.fleets.models import Fleet
from fleet.play.lab.models import Study
from fleet.site.cli import main
from tests.tasks import run_tasks


def test_the_api_and_the_command_line_give_the_same_forecast(api, owner, pair, tmp_path):
    client = api(owner)
    started = client.post(
        "/api/v1/forecasts/", {"a": pair.pk, "b": pair.pk, "trials": 9, "seed": 5}
    )
    assert (started.status_code, started.data["result"]) == (201, None)
    run_tasks()
    finished = client.get(f"/api/v1/forecasts/{started.data['id']}/").json()
    assert (finished["status"], len(finished["result"]["ships"])) == ("done", 4)
    assert client.get("/api/v1/forecasts/").json()["results"] == [finished]

    (path := tmp_path / "pair.json").write_text(fleet_json(pair.snapshot()), encoding="utf-8")
    arguments = ["--trials", "9", "--seed", "5", "--workers", "1", "--json"]
    printed = json.loads(
        CliRunner().invoke(main, ["forecast", *[str(path)] * 2, *arguments]).stdout
    )
    assert printed.items() <= finished["result"].items()


def test_a_forecast_can_be_cancelled_by_its_owner_alone(api, owner, stranger, forecast):
    address = f"/api/v1/forecasts/{forecast.pk}/cancel/"
    assert api(stranger).post(address).status_code == 404
    assert api(owner).post(address).data["status"] == "cancelled"


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ({"trials": 10_001}, "trials"),
        ({"scenario": "picnic"}, "picnic"),
        ({"options": {"x": 1}}, "x"),
    ],
)
def test_a_bad_order_names_its_cause(api, owner, pair, extra, cause):
    reply = api(owner).post("/api/v1/forecasts/", {"a": pair.pk, "b": pair.pk, **extra})
    assert reply.status_code == 400
    assert cause in reply.data["detail"]


def test_ids_in_a_body_must_be_the_callers_to_see(api, stranger, pair):
    design = {"design": pair.ships.first().design_id}
    stock = {"design": Design.objects.stock().filter(game=pair.game).first().pk}
    pilot = pair.seats.first().pilot_id
    for route, body in (
        ("forecasts", {"a": pair.pk, "b": pair.pk}),
        ("balance-checks", design),
        ("fills", {"fleet": pair.pk}),
        ("odds", {"attacker": stock, "target": design}),
        ("odds", {"attacker": {**stock, "pilot": pilot}, "target": stock}),
        ("odds", {"attacker": stock, "target": {**stock, "faction": pair.faction_id}}),
    ):
        assert api(stranger).post(f"/api/v1/{route}/", body).status_code == 404
    assert not Study.objects.exists()


def test_a_balance_check_gives_its_verdict_when_done(api, owner, pair):
    design = pair.ships.first().design
    started = api(owner).post("/api/v1/balance-checks/", {"design": design.pk})
    run_tasks()
    finished = api(owner).get(f"/api/v1/balance-checks/{started.data['id']}/").json()
    assert finished["result"]["price"] == design.bill.points
    error, (low, high) = (finished["result"][key] for key in ("price_error", "price_error_range"))
    assert low <= error <= high
    assert "computer commanders" in finished["note"]


def test_a_fill_can_be_applied(api, owner, pair):
    started = api(owner).post("/api/v1/fills/", {"fleet": pair.pk}).json()
    address, choice = f"/api/v1/fills/{started['id']}/apply/", started["result"][-1]
    assert api(owner).post(address, {"suggestion": 99}).status_code == 404
    assert api(owner).post(address, {"suggestion": choice["number"]}).status_code == 204
    assert Fleet.objects.get(pk=pair.pk).appraisal.points == choice["points"]


def test_odds_add_up_and_a_missing_weapon_is_refused(api, owner, rules):
    design = {"design": Design.objects.stock().filter(game=rules.key).exclude(weapons=[])[0].pk}
    shot = {"attacker": {**design, "skill": rules.ranks[-1].key}, "target": design}
    odds = api(owner).post("/api/v1/odds/", shot).json()
    assert sum(odds["distributions"][0]["chances"].values()) == pytest.approx(1)
    assert "weapon" in api(owner).post("/api/v1/odds/", {**shot, "weapon": 11}).data["detail"]
