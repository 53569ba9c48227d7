"""A client that openapi-python-client makes from the schema, used as a club's bot would use it."""

import json
import subprocess
import sys
from importlib import import_module

import httpx
import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from drf_spectacular.generators import SchemaGenerator

from battles.engine.core.fleetfile import write_fleet
from fleet.accounts.models import issue_token
from tests.tasks import run_tasks

pytestmark = pytest.mark.slow

PACKAGE = "ready_room_client"
# The generator knows a download only as a stream of octets.
CONFIG = {
    "post_hooks": [],
    "content_type_overrides": {"application/pdf": "application/octet-stream"},
}


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator().get_schema(public=True)


@pytest.fixture(scope="module")
def generated(schema, tmp_path_factory):
    """The folder that holds the package. Any route or model that is left out is a warning."""
    folder = tmp_path_factory.mktemp("client")
    (folder / "schema.json").write_text(json.dumps(schema, default=str))
    (folder / "config.json").write_text(json.dumps(CONFIG))
    options = f"--path schema.json --config config.json --meta none --output-path {PACKAGE}"
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    run = subprocess.run([*command, *options.split()], cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield folder


@pytest.fixture
def bot(generated, db):
    """`bot(user)(operation, **arguments)` calls the site through the generated client."""

    def signed_in(user):
        client = import_module(PACKAGE).AuthenticatedClient(
            "http://testserver",
            token=issue_token(user=user, label="bot"),
            prefix="Token",
            raise_on_unexpected_status=True,
            httpx_args={"transport": httpx.WSGITransport(WSGIHandler())},
        )

        def call(operation, *ids, **arguments):
            route = import_module(f"{PACKAGE}.api.{operation.partition('_')[0]}.{operation}")
            reply = route.sync_detailed(*ids, client=client, **arguments)
            assert reply.status_code < 300, reply.content
            return reply.parsed

        return call

    # As Django's own test client does, so that a request leaves the test's transaction open.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield signed_in
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_no_route_is_left_out(schema, generated):
    routes = {op["operationId"] for path in schema["paths"].values() for op in path.values()}
    modules = {module.stem for module in (generated / PACKAGE).glob("api/*/[a-z]*.py")}
    assert modules == routes
    assert "fleets_partial_update" in modules


def test_a_bot_imports_a_fleet_fights_it_and_runs_a_round(bot, rules, organiser, owner, fellow):
    models, game = import_module(f"{PACKAGE}.models"), rules.key.capitalize()
    boss, players = bot(organiser), [bot(owner), bot(fellow)]
    file = getattr(models, f"{game}Fleet").from_dict(write_fleet(rules.stock.fleets[0]))
    fleets = [player("fleets_import_create", body=file) for player in players]
    one, mine = players[0], fleets[0].id
    assert (fleets[0].legal, one("fleets_export_retrieve", mine)) == (True, file)
    patch = getattr(models, f"FleetPatchFor{game}")(name="Renamed")
    assert one("fleets_partial_update", mine, body=patch).ships == fleets[0].ships

    battle = one("battles_create", body=models.BattleOrderRequest(a=mine, b=mine, seed=1))
    report = one("battles_report_retrieve", battle.id)
    assert (battle.a_name, report.outcome.rounds) == ("Renamed", battle.outcome.rounds)

    terms = {"name": "Bots", "game": rules.key, "format": "swiss"}
    campaign = boss("campaigns_create", body=models.CampaignRequest.from_dict(terms))
    for player, fleet in zip(players, fleets, strict=True):
        entry = models.EntryOrderRequest(fleet=fleet.id, invite=campaign.invite)
        player("campaigns_entries_create", campaign.id, body=entry)
    drawn = boss("campaigns_rounds_create", campaign.id, body=models.RoundOrderRequest(number=1))
    boss("campaigns_resolve_create", campaign.id, body=models.ResolveOrderRequest(number=1))
    run_tasks()
    assert one("fixtures_retrieve", drawn.pairings[0].id).status == "settled"
    table = one("campaigns_standings_retrieve", campaign.id).results
    assert [row.wins + row.draws + row.losses for row in table] == [1, 1]
