"""Which database a data folder uses: its own SQLite file, or the PostgreSQL that it has moved to.

A shell easily loses DATABASE_URL. The folder remembers its move, so that no command then takes
a leftover SQLite file for the site.
"""

from pathlib import Path
from typing import Any

import dj_database_url

from battles.engine.core.errors import BadInput
from fleet.hosting.environment import text

POSTGRESQL = "django.db.backends.postgresql"
MOVED = "uses-postgresql"
RUNS_BEFORE_PREPARING = 3


def chosen(folder: Path) -> dict[str, Any]:
    """Build the default entry of the DATABASES setting."""
    if url := text("DATABASE_URL"):
        return _postgresql(url)
    if (moved := folder / MOVED).exists():
        raise BadInput(
            f"DATABASE_URL is not set, but this site is in {moved.read_text('utf-8').strip()}. "
            f"Set it, in single quotes. To go back to SQLite instead, delete {moved}."
        )
    return {
        "ENGINE": "fleet.hosting.sqlite",
        "NAME": folder / "readyroom.sqlite3",
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20},
        "TEST": {"NAME": folder / "test.sqlite3"},
    }


def _postgresql(url: str) -> dict[str, Any]:
    wrong = BadInput("DATABASE_URL: expected postgres://user:password@host/name, or nothing.")
    try:
        config = dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    except ValueError:
        raise wrong from None
    if config["ENGINE"] != POSTGRESQL:
        raise wrong
    options: Any = config.get("OPTIONS", {})
    # A cursor that outlasts its transaction is lost behind a pooler such as PgBouncer.
    config["DISABLE_SERVER_SIDE_CURSORS"] = True
    return {**config, "OPTIONS": {"connect_timeout": 5, "server_side_binding": True, **options}}


def prepare_statements(connection: Any, **signal: object) -> None:
    """Have PostgreSQL keep the plans of repeated queries, which nearly halves its work.

    This receives the `connection_created` signal. A pooler may lose prepared statements between
    transactions, so it gets none. It is known by greeting us with a process id of its own.
    """
    if connection.vendor == "postgresql":
        session = connection.connection
        if session.execute("SELECT pg_backend_pid()").fetchone() == (session.info.backend_pid,):
            session.prepare_threshold = RUNS_BEFORE_PREPARING


def describe(config: dict[str, Any]) -> str:
    """Name a database for its host to read, without its password."""
    if config["ENGINE"] != POSTGRESQL:
        return f"the SQLite database {config['NAME']}"
    port = f":{config['PORT']}" if config["PORT"] else ""
    return f"the PostgreSQL database {config['NAME']} at {config['HOST'] or 'localhost'}{port}"


def remember(folder: Path, config: dict[str, Any]) -> None:
    """Note in the data folder that its site is in PostgreSQL, if it is."""
    moved, line = folder / MOVED, f"{describe(config)}\n"
    is_noted = moved.exists() and moved.read_text("utf-8") == line
    if config["ENGINE"] == POSTGRESQL and not is_noted:
        moved.write_text(line, "utf-8")
