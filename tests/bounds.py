"""For `.ci/bounds`, where no test tools are installed.

`lowest` and `newest` print what to install. `try` uses the site as a newcomer would.
"""

import os
import re
import socket
import subprocess
import sys
import time
import tomllib
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

ROOT = Path(__file__).parent.parent
NEEDED = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]


def print_newest():
    print(*NEEDED, sep="\n")


def print_lowest():
    for needed in NEEDED:
        if not (bound := re.match(r"([\w.\[\],-]+)>=([\w.]+)", needed)):
            sys.exit(f"{needed} has no lower bound.")
        print(f"{bound[1]}=={bound[2]}")


def try_the_server():
    """`serve` makes the database, runs a worker, sends the htmx that pages expect, and stops."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]

    def fetch(path):
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            connection.request("GET", path)
            return connection.getresponse().read().decode()

    def is_healthy():
        with suppress(ConnectionError):
            return fetch("/healthz") == "ok\n"

    command = [sys.executable, "-m", "fleet.site.cli", "serve", "--web=1", f"--port={port}"]
    with subprocess.Popen(command) as server:
        try:
            deadline = time.monotonic() + 180
            while not is_healthy():
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.2)
            htmx = re.search(r'/static/[^"]+/htmx[^"]*js', fetch("/"))[0]
            assert 'version:"2.' in fetch(htmx)
        finally:
            server.terminate()
    assert server.returncode == 0


def try_the_site():
    try_the_server()
    os.environ["DJANGO_SETTINGS_MODULE"] = "fleet.site.settings"
    from django.core.files.base import ContentFile
    from django.test import Client
    from django.urls import reverse

    import fleet.site.wsgi  # noqa: F401  (sets Django up, as the server does)
    from fleet.collection.pictures.uploads import reencode

    client, password = Client(headers={"host": "localhost"}), "three-green-lights"

    def fetch(route, *args):
        response = client.get(reverse(route, args=args))
        assert response.status_code == 200, route
        return response.getvalue()

    account = {"username": "Zoë", "password1": password, "password2": password}
    assert client.post(reverse("account_signup"), account).status_code == 302
    assert "Zoë" in fetch("accounts:home").decode()
    for form in ("csv", "xlsx"):
        sheet = ContentFile(fetch("exchange:template", "fleet", "eagles", form), f"fleet.{form}")
        preview = client.post(reverse("exchange:import_fleet"), {"file": sheet}).url
        pk = client.post(preview, {"name": "Old Guard"}).url.split("/")[-2]
    assert fetch("cards:fleet_pdf", pk).startswith(b"%PDF")
    assert b"openapi" in fetch("api:schema")
    photo = ContentFile((ROOT / "tests/fleet/collection/red-over-blue.heic").read_bytes())
    assert reencode(photo).name.endswith(".jpg")
    print("Served the site, signed up, imported a fleet and printed its cards.")


if __name__ == "__main__":
    {"lowest": print_lowest, "newest": print_newest, "try": try_the_site}[sys.argv[1]]()
