"""For `.ci/lowest`, where no test tools are installed.

`pins` prints each direct dependency at its lower bound. `try` uses the site as a newcomer would.
"""

import os
import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def print_pins():
    for needed in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        if not (bound := re.match(r"([\w.\[\],-]+)>=([\w.]+)", needed)):
            sys.exit(f"{needed} has no lower bound.")
        print(f"{bound[1]}=={bound[2]}")


def try_the_site():
    os.environ["DJANGO_SETTINGS_MODULE"] = "fleet.site.settings"
    from django.core.files.base import ContentFile
    from django.core.management import call_command
    from django.test import Client
    from django.urls import reverse

    import fleet.hosting.server
    import fleet.site.wsgi  # noqa: F401  (sets Django up, as the server does)
    from fleet.collection.pictures.uploads import reencode

    call_command("migrate", verbosity=0)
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
    print("Signed up, imported a fleet and printed its cards on the lowest versions.")


if __name__ == "__main__":
    {"pins": print_pins, "try": try_the_site}[sys.argv[1]]()
