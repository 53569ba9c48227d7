"""Real sites in real processes, each with its own data folder, database and loopback port."""

import json
import os
import secrets
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import psycopg

from battles.engine.core.fleetfile import write_fleet
from battles.engine.registry import GAMES

ROOT = Path(__file__).parents[3]
TASKS = "django_tasks_database_dbtaskresult"
POSTGRES = os.environ.get("DATABASE_URL")


def stock_fleet(number=0, game="eagles", **changes):
    return {**write_fleet(GAMES[game].stock.fleets[number]), **changes}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {condition}"
        time.sleep(0.05)
    return result


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def on_postgres(statement):
    url = urlsplit(POSTGRES)._replace(path="/postgres").geturl()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


class Site:
    def __init__(self, folder, database, environment):
        self.folder, self.database = folder, database
        self.data, self.log_path = folder / "data", folder / "log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.readyroom = [sys.executable, "-m", "fleet.site.cli"]
        self.started, self.clients = [], ExitStack()
        ours = ("READYROOM_", "DJANGO_", "DATABASE_URL")
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        self.environment |= {"READYROOM_DATA": str(self.data), "PYTHONPATH": str(ROOT)}
        self.environment |= environment
        if database:
            url = urlsplit(POSTGRES)._replace(path=f"/{database}").geturl()
            self.environment["DATABASE_URL"] = url

    @property
    def log(self):
        return self.log_path.read_text()

    def _finish(self, command, status=0, **options):
        options |= {"env": self.environment, "cwd": self.folder, "capture_output": True}
        done = subprocess.run(list(map(str, command)), text=True, timeout=900, **options)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def run(self, *arguments, **options):
        """Run a `readyroom` command to its end, which must be with exit status `status`."""
        return self._finish([*self.readyroom, *arguments], **options)

    def python(self, *arguments):
        return self._finish([sys.executable, *arguments]).stdout

    def fill(self, players, fleets=1, reports=0):
        """Add made-up players, and return their tokens, sessions and ids."""
        return json.loads(self.python("-m", "tests.benchmarks.crowd", players, fleets, reports))

    def query(self, sql):
        """Look into the database from outside."""
        if url := self.environment.get("DATABASE_URL"):
            connection = psycopg.connect(url)
        else:
            connection = sqlite3.connect(self.data / "readyroom.sqlite3", timeout=20)
        with closing(connection):
            return connection.execute(sql).fetchall()

    def count(self, rows):
        return self.query(f"SELECT count(*) FROM {rows}")[0][0]

    def start(self, *arguments):
        command = [*self.readyroom, *map(str, arguments)]
        with self.log_path.open("a") as log:
            options = {"env": self.environment, "cwd": self.folder, "stdout": log, "stderr": log}
            self.started.append(process := psutil.Popen(command, **options))
        return process

    def serve(self, *options):
        self.server = self.start("serve", "--port", self.port, *options)
        wait_for(lambda: self.server.poll() is not None or self.health() == 200, 180)
        assert self.server.poll() is None, self.log
        return self.server

    def health(self):
        with suppress(httpx.TransportError), self._client() as client:
            return client.get("/healthz").status_code

    @contextmanager
    def hanging_uploads(self, count):
        """Pictures that stop part of the way, every other one sent in chunks."""
        head = b"POST /designs/new/eagles/ HTTP/1.1\r\nHost: localhost\r\n"
        head += b"Cookie: csrftoken=%s\r\n" % (b"c" * 32)
        head += b"Content-Type: multipart/form-data; boundary=b\r\n"
        lengths = [
            b"Content-Length: 999999\r\n\r\n",
            b"Transfer-Encoding: chunked\r\n\r\nfffff\r\n",
        ]
        with ExitStack() as stack:
            uploads = []
            for number in range(count):
                upload = stack.enter_context(socket.create_connection(("127.0.0.1", self.port)))
                upload.sendall(head + lengths[number % 2] + bytes(100_000))
                uploads.append(upload)
            yield uploads

    def children(self, kind):
        """The server's `web` or `worker` processes."""
        found = []
        for child in self.server.children():
            with suppress(psutil.Error):
                if (line := child.cmdline()) and "resource_tracker" not in line[-1]:
                    found += [child] if (line[-1] == "worker") == (kind == "worker") else []
        return found

    def _client(self, **options):
        # No TLS is spoken, and loading the certificates would take longer than most requests.
        options = {"base_url": self.url, "timeout": 60, **options}
        return httpx.Client(trust_env=False, verify=False, **options)

    def client(self, **options):
        return self.clients.enter_context(self._client(**options))

    def token(self, username):
        return self.run("token", username).stdout.strip()

    def api(self, token, **options):
        headers = {"Authorization": f"Token {token}"}
        return self.client(base_url=f"{self.url}/api/v1/", headers=headers, **options)

    def close(self):
        self.clients.close()
        for process in self.started:
            if process.poll() is None:
                for each in [process, *process.children(recursive=True)]:
                    with suppress(psutil.NoSuchProcess):
                        each.kill()
            process.wait()


@contextmanager
def new_site(*, postgres=bool(POSTGRES), **environment):
    """Unless told, on the kind of database that DATABASE_URL selects."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="readyroom-site-")))
        database = f"readyroom_{secrets.token_hex(6)}" if postgres else None
        if database:
            on_postgres(f"CREATE DATABASE {database}")
            stack.callback(on_postgres, f"DROP DATABASE {database} WITH (FORCE)")
        site = Site(folder, database, environment)
        stack.callback(site.close)
        yield site


def created(response):
    assert response.status_code == 201, response.text
    return response.json()
