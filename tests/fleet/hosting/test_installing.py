"""An installed `readyroom` serves the whole site, far from any checkout."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.fleet.hosting.rig import ROOT, created, stock_fleet

pytestmark = pytest.mark.slow

FOLDERS = ("battles", "docs", "fleet", "static", "templates")
SOURCES = (*FOLDERS, "pyproject.toml", "README.md", ".gitignore")
# In these, pip notes where a package came from and where its script went.
RECEIPTS = ("direct_url.json", "RECORD")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", source)
    return next((source / "dist").glob("*.whl"))


def repository(source):
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *command, cwd=source)
    return f"git+{source.as_uri()}"


def fresh_environment(folder):
    """It borrows our dependencies, pip included, but not this project's own editable install."""
    venv.create(folder)
    packages = Path(sysconfig.get_path("purelib", vars={"base": folder}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin", packages


def install(package, folder):
    """The new environment's scripts, and each file that was installed there, with its bytes."""
    (source := folder / "source").mkdir(parents=True)
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    scripts, packages = fresh_environment(folder / "venv")
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--no-compile", "-I")
    run(scripts / "python", "-m", "pip", "install", *offline, package(source), cwd=folder)
    shutil.rmtree(source)
    files = [path for path in packages.rglob("*") if path.is_file() and path.name not in RECEIPTS]
    return scripts, {path.relative_to(packages): path.read_bytes() for path in files}


def test_a_wheel_and_the_repository_install_the_same_site_which_serves(site, tmp_path):
    scripts, files = install(wheel, tmp_path / "wheel")
    assert install(repository, tmp_path / "repository")[1] == files

    del site.environment["PYTHONPATH"]
    site.readyroom = [str(scripts / "readyroom")]
    site.serve("--web", 1)
    pages = site.client()
    for address in ("/", "/accounts/signup/", "/rules/eagles/", "/manual/start/", "/api/v1/"):
        assets = re.findall(r'"(/static/[^"]+)"', pages.get(address).raise_for_status().text)
        assert {pages.get(asset).status_code for asset in assets} == {200}

    bot = site.api(site.token("bot"))
    fleet = created(bot.post("fleets/import/", json=stock_fleet()))["id"]
    cards = bot.get(f"fleets/{fleet}/cards/").content
    assert cards.startswith(b"%PDF")
    assert b"FontFile" in cards
    assert site.children("worker")
    assert "Traceback" not in site.log
