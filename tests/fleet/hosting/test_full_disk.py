"""A disk that really fills: a small tmpfs, which holds SQLite's file or a cluster's tablespace."""

import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg
import pytest

from tests.fleet.hosting.rig import POSTGRES, created, free_port, new_site, stock_fleet, wait_for
from tests.fleet.hosting.writers import Flyer, Mover

pytestmark = pytest.mark.slow


@pytest.fixture
def disk():
    with tempfile.TemporaryDirectory(prefix="readyroom-disk-") as scratch:
        os.chmod(scratch, 0o755)
        (disk := Path(scratch, "disk")).mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=96m", "tmpfs", disk]
        if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
            pytest.skip("This mounts a small tmpfs to fill, which needs root on Linux.")
        yield disk
        subprocess.run(["umount", "--lazy", disk], check=True)


@contextmanager
def own_postgres(disk):
    """The address of a database on the disk. The write-ahead log is not on it."""
    if not (found := sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))):
        pytest.skip("This starts a PostgreSQL of its own, and needs Debian's postgresql package.")

    def run(program, *arguments):
        # PostgreSQL refuses to run as root.
        command = [found[-1].with_name(program), "-D", cluster, *arguments]
        subprocess.run(command, check=True, user="postgres", cwd="/", stdout=subprocess.DEVNULL)

    cluster, tables, port = disk.with_name("cluster"), disk / "tables", free_port()
    for folder in (cluster, tables):
        folder.mkdir()
        shutil.chown(folder, "postgres")
    run(
        "initdb", "--no-sync", "-U", "readyroom", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8"
    )
    options = f"-h 127.0.0.1 -p {port} -k {cluster} -c fsync=off"
    run("pg_ctl", "--wait", "-l", cluster / "log", "-o", options, "start")
    try:
        address = f"postgres://readyroom@127.0.0.1:{port}/"
        with psycopg.connect(f"{address}postgres", autocommit=True) as connection:
            connection.execute(f"CREATE TABLESPACE small LOCATION '{tables}'")
            connection.execute("CREATE DATABASE site TABLESPACE small")
        yield f"{address}site"
    finally:
        run("pg_ctl", "-m", "immediate", "stop")


@pytest.fixture
def site(disk, copy_tables):
    with ExitStack() as stack:
        if POSTGRES:
            place = {"DATABASE_URL": stack.enter_context(own_postgres(disk))}
        else:
            place = {"READYROOM_DATA": str(disk / "data")}
        site = stack.enter_context(new_site(postgres=False, READYROOM_RATE_SCALE="0", **place))
        site.data = Path(site.environment["READYROOM_DATA"])
        copy_tables(site)
        yield site


@contextmanager
def full(disk):
    with (disk / "ballast").open("wb", buffering=0) as ballast, suppress(OSError):
        while True:
            ballast.write(bytes(1 << 20))
    assert shutil.disk_usage(disk).free == 0
    yield
    (disk / "ballast").unlink()


def answer_until_refused(flyer):
    for _ in range(500):
        try:
            flyer.answer()
        except AssertionError as refusal:
            return str(refusal)
    return "Every answer was taken."


def test_a_full_disk_is_a_503_that_loses_nothing_and_then_the_work_goes_on(site, disk):
    site.serve("--web", 1, "--workers", 0)
    [player] = site.fill(1)
    api = site.api(player["token"])
    flyer, mover, stored = Flyer(site, api), Mover(site, player["session"], 600), []
    flyer.answer()
    mover.start()
    assert mover.running()

    def import_fleet():
        return api.post("fleets/import/", json=stock_fleet(name="While full"))

    with full(disk):
        site.start("worker")
        wait_for(lambda: "The worker will keep trying" in site.log)
        # What room is left in the database's own pages goes first.
        while (reply := import_fleet()).status_code == 201:
            stored.append(reply.json()["id"])
        assert (reply.status_code, "disk" in reply.json()["detail"]) == (503, True)
        assert "disk" in answer_until_refused(flyer)
        assert not any(mover.arrived(mover.names[0]))

    flyer.answer()
    stored.append(created(import_fleet())["id"])
    kept = site.query("SELECT id FROM lists_fleet WHERE name = 'While full'")
    assert sorted(stored) == sorted(pk for (pk,) in kept)
    wait_for(lambda: not mover.running() and not mover.leftovers(), 180)
    assert (mover.not_whole(), flyer.lost(), flyer.broken()) == (0, 0, 0)
