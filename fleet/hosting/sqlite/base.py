"""Django's SQLite backend, in WAL mode, and watchful of its file.

Left alone, SQLite goes on writing to a file that has been deleted, and answers a missing file by
starting an empty one and discarding the old one's log. Either would lose acknowledged writes.
"""

import os
import sqlite3
from pathlib import Path
from typing import Any, ClassVar

from django.db.backends.sqlite3 import base

from fleet.hosting.environment import SERVING

LOG_KEPT_BYTES = 16 * 1024 * 1024


class DatabaseWrapper(base.DatabaseWrapper):
    opened_before: ClassVar[set[Path]] = set()
    inode: int | None = None

    @property
    def path(self) -> Path:
        return Path(self.settings_dict["NAME"])

    def _current_inode(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except OSError:
            return None

    def _is_lost(self) -> bool:
        """Whether the file is missing although this is no new site."""
        if self.path.exists():
            return False
        has_log = Path(f"{self.path}-wal").exists()
        return has_log or self.path in self.opened_before or SERVING in os.environ

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        if self._is_lost():
            raise sqlite3.OperationalError(
                f"{self.path} is missing. Put it back or restore a backup; to start afresh, "
                "stop the server and delete its -wal file."
            )
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(f"PRAGMA journal_size_limit = {LOG_KEPT_BYTES}")
        self.opened_before.add(self.path)
        self.inode = self._current_inode()
        return connection

    def is_usable(self) -> bool:
        """Asked before each request's first query."""
        return self._current_inode() == self.inode
