"""Django's SQLite backend, in WAL mode, and watchful of its file.

Left alone, SQLite goes on writing to a file that has been deleted, and answers a missing file by
starting an empty one and discarding the old one's log. Either would lose acknowledged writes.
"""

import sqlite3
from pathlib import Path
from typing import Any, ClassVar

from django.db.backends.sqlite3 import base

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

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        if self.path in self.opened_before and not self.path.exists():
            raise sqlite3.OperationalError(f"{self.path} is missing")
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
