"""The commands, flags, settings and routes of the site.

`python -m tests.releases.names VERSION` records those that the manual promises, for a release.
"""

import json
import re
import sys
from pathlib import Path

from django.urls import get_resolver

from fleet.site.cli import main, start_django

FOLDER = Path(__file__).parent / "names"
ROOT = Path(__file__).parents[2]

INTERNAL_SETTINGS = {"READYROOM_PARENT", "READYROOM_SERVING", "READYROOM_SERVED_AT"}
"""The server passes these to its own processes, and no host sets them."""

PROMISED_ROUTES = r"""
    /  /healthz  /api/v1/.*
    /accounts/(login|signup|confirm-email/<>|password/reset/key/<>-<>)/
    /(factions|designs|pilots|fleets|armies/editions)/<>/  /(hangar|rules)/(<>/)?
    /battles/<>/(report.json)?  /battles/watch/<>/  /matches/<>/(join/|report/)?
    /campaigns/<>/((join|news|standings|projector|rules|map|roll-of-honour)/|news.atom)?
    /campaigns/<>/(rounds|briefings)/<>/  /campaigns/(fixtures|results|systems)/<>/
    /campaigns/entries/<>/(claim/)?
    /cards/.*\.(pdf|png|svg)  /cards/table/(fixtures/)?<>/
    /clubs/<>/(join/|nights.ics)?  /clubs/nights/<>/  /inbox/(unsubscribe/<>/)?
    /missions/<>/  /campaigns/operations/<>/  /manual/(<>/)?
    /exchange/account/  /exchange/(fleet|mission|operation).schema.json
"""
"""The API, the addresses that the manual gives, and the links that people share, mail or print."""


def without_placeholder_names(route):
    """Write each placeholder as `<>`, since a link does not show what the code calls it."""
    return re.sub(r"\(\?P<\w+>[^)]*\)|<[\w:]+>", "<>", route).replace("^", "").replace("$", "")


def is_promised(name):
    kind, _, rest = name.partition(" ")
    if kind == "route":
        route = without_placeholder_names(rest)
        return any(re.fullmatch(pattern, route) for pattern in PROMISED_ROUTES.split())
    return rest not in INTERNAL_SETTINGS


def routes(patterns, before=""):
    for each in patterns:
        if not hasattr(each, "url_patterns"):
            yield f"route /{before}{each.pattern}"
        elif each.namespace != "admin":
            yield from routes(each.url_patterns, f"{before}{each.pattern}")


def commands(command, words="command readyroom"):
    yield words
    yield from (f"{words} {f}" for each in command.params for f in each.opts if f[0] == "-")
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from commands(command.get_command(None, name), f"{words} {name}")


def settings():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "fleet").rglob("*.py"))
    return (f"setting {name}" for name in re.findall(r'"(READYROOM_[A-Z_]+)"', source))


def names_today():
    return {*routes(get_resolver().url_patterns), *commands(main), *settings()}


if __name__ == "__main__":
    start_django()
    names = {"other": sorted(filter(is_promised, names_today()))}
    (FOLDER / f"{sys.argv[1]}.json").write_text(json.dumps(names, indent=0) + "\n")
