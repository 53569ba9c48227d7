"""The API against its own OpenAPI schema."""

import subprocess
import sys

import pytest
from django.core.management import call_command

from fleet.accounts.models import issue_token
from fleet.campaigns.models import Campaign

# A request that fits the schema may still break a rule of play, so acceptance is not checked.
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "ignored_auth",
)


def test_the_schema_is_valid_and_complete(tmp_path):
    path = tmp_path / "schema.yaml"
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", str(path))
    assert "/api/v1/fleets/import/" in path.read_text()


def configuration(world):
    """Real ids for each family of routes, so that generated requests get past the 404."""
    families = {
        "factions": "faction",
        "designs": "design",
        "pilots": "pilot",
        "fleets": "fleet",
        "battles": "battle",
        "forecasts": "forecast",
        "balance-checks": "check",
        "fills": "fill",
        "campaigns": "campaign",
        "entries": "entry",
        "fixtures": "fixture",
        "results": "fought",
    }
    return "".join(
        f'[[operations]]\ninclude-path-regex = "^/api/v1/{family}/"\n'
        f'parameters = {{ "path.id" = "{world[thing]}" }}\n'
        for family, thing in families.items()
    )


@pytest.mark.slow
def test_schemathesis_finds_no_server_error_and_no_departure_from_the_schema(
    live_server, transactional_db, world, owner, tmp_path
):
    Campaign.objects.get(pk=world["campaign"]).co_organisers.add(owner)
    (tmp_path / "schemathesis.toml").write_text(configuration(world))
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{live_server.url}/api/v1/schema/"),
            *("--header", f"Authorization: Token {issue_token(user=owner, label='fuzz')}"),
            *("--checks", ",".join(CHECKS), "--phases", "fuzzing"),
            *("--max-examples", "8", "--seed", "1", "--suppress-health-check", "all", "--no-color"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=1200,
    )
    assert run.returncode == 0, run.stdout + run.stderr


def test_the_schema_is_built_once_for_every_format(client, monkeypatch):
    as_json = client.get("/api/v1/schema/", headers={"Accept": "application/json"}).json()
    monkeypatch.delattr("drf_spectacular.generators.SchemaGenerator.get_schema")
    assert client.get("/api/v1/schema/").text.startswith(f"openapi: {as_json['openapi']}")
