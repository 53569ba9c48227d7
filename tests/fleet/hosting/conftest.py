import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from django.db import connection

from fleet.site.cli import main
from tests.fleet.hosting.rig import POSTGRES, new_site


@pytest.fixture
def site():
    with new_site() as site:
        yield site


@pytest.fixture
def copy_tables(db):
    """`copy_tables(site)`: on SQLite, spares a new site the seconds that migrating would take."""

    def copy(site):
        if connection.vendor == "sqlite":
            site.data.mkdir(mode=0o700)
            files = (connection.settings_dict["NAME"], site.data / "readyroom.sqlite3")
            ours, theirs = map(sqlite3.connect, files)
            with closing(ours), closing(theirs):
                ours.backup(theirs)

    return copy


@pytest.fixture
def needs_postgres():
    if not POSTGRES:
        pytest.skip("This needs PostgreSQL: set DATABASE_URL to run it.")


@pytest.fixture
def readyroom(transactional_db):
    """Runs a command in this process, on the test database."""

    def run(*arguments, status=0, **options):
        words = list(map(str, arguments))
        result = CliRunner().invoke(main, words, catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return result

    return run
