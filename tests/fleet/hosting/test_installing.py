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

SOURCES = ("battles", "fleet", "static", "templates", "pyproject.toml", "README.md", ".gitignore")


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
    packages = sysconfig.get_path("purelib", vars={"base": folder})
    (Path(packages) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin"


@pytest.mark.parametrize("package", [wheel, repository])
def test_an_install_serves_pages_static_files_and_cards(package, site, tmp_path):
    (source := tmp_path / "source").mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    scripts = fresh_environment(tmp_path / "venv")
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--no-compile", "-I")
    run(scripts / "python", "-m", "pip", "install", *offline, package(source), cwd=tmp_path)
    shutil.rmtree(source)

    del site.environment["PYTHONPATH"]
    site.readyroom = [str(scripts / "readyroom")]
    site.serve("--web", 1)
    pages = site.client()
    for address in ("/", "/accounts/signup/", "/rules/eagles/", "/api/v1/"):
        assets = re.findall(r'"(/static/[^"]+)"', pages.get(address).raise_for_status().text)
        assert {pages.get(asset).status_code for asset in assets} == {200}

    bot = site.api(site.token("bot"))
    fleet = created(bot.post("fleets/import/", json=stock_fleet()))["id"]
    cards = bot.get(f"fleets/{fleet}/cards/").content
    assert cards.startswith(b"%PDF")
    assert b"FontFile" in cards
    assert site.children("worker")
    assert "Traceback" not in site.log
