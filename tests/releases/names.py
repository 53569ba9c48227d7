"""The names that outside programs rely on. `python -m tests.releases.names VERSION` keeps them."""

import inspect
import json
import pkgutil
import re
import sys
from importlib import import_module
from pathlib import Path

from django.apps import apps
from django.urls import get_resolver

from battles.engine.registry import GAMES
from fleet.site.cli import main, start_django

FOLDER = Path(__file__).parent / "names"
ENGINE = "core analysis registry verify"
SERVICES = """
    accounts.services factions.services designs.services roster.services lab.services
    lists.services lists.ships lists.fighting exchange.services exchange.restoring
    sharing.services collection campaigns.entries campaigns.fighting campaigns.fixtures
    campaigns.organising campaigns.results armies.editions armies.writing composer.services
    matches.playing matches.starting campaigns.event.forfeits campaigns.event.guests
    campaigns.event.rounds campaigns.sector.attacks campaigns.requisition.spending
"""


def modules():
    names = [f"battles.engine.{name}" for name in ENGINE.split()]
    for name in names + [f"fleet.{name}" for name in SERVICES.split()]:
        yield (module := import_module(name))
        for inner in pkgutil.iter_modules(getattr(module, "__path__", []), f"{name}."):
            yield import_module(inner.name)


def public(thing):
    return [name for name in vars(thing) if not name.startswith("_")]


def arguments(thing):
    """As in `["a", "b=", "*c"]`: a star if it must be named, and `=` if it may be left out."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        "*" * (p.kind in (p.KEYWORD_ONLY, p.VAR_KEYWORD))
        + p.name
        + "=" * (p.default is not p.empty or p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
        for p in parameters
    ]


def python_names():
    """Each dotted name, with the arguments of those that can be called."""
    for module in modules():
        for name in public(module):
            thing, path = getattr(module, name), f"{module.__name__}:{name}"
            if getattr(thing, "__module__", None) == module.__name__:
                yield path, arguments(thing)
                for member in public(thing) if inspect.isclass(thing) else ():
                    yield f"{path}.{member}", arguments(getattr(thing, member, None))
    yield from ((f"battles.engine.{game}:RULES", []) for game in GAMES)
    yield from ((f"battles.engine.registry:{name}", []) for name in ("GAMES", "MATCHUPS"))
    for model in apps.get_models():
        if model.__module__.startswith(("battles.", "fleet.")):
            path = f"{model._meta.app_config.name}.models:{model.__name__}"
            yield from ((f"{path}.{field.name}", []) for field in model._meta.fields)


def routes(patterns, before=""):
    for each in patterns:
        if not hasattr(each, "url_patterns"):
            yield f"route /{before}{each.pattern}"
        elif each.namespace != "admin":
            yield from routes(each.url_patterns, f"{before}{each.pattern}")


def commands(command, before="command"):
    yield (words := f"{before} {command.name}")
    yield from (f"{words} {f}" for each in command.params for f in each.opts if f[0] == "-")
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from commands(command.get_command(None, name), words)


def other_names():
    """Routes, commands with their flags, and settings."""
    source = Path(import_module("fleet").__file__).parent.rglob("*.py")
    found = re.findall(r'"(READYROOM_[A-Z_]+)"', "".join(p.read_text("utf-8") for p in source))
    return {*routes(get_resolver().url_patterns), *commands(main), *(f"setting {n}" for n in found)}


if __name__ == "__main__":
    start_django()
    lines = [f"{name}({', '.join(given)})" for name, given in python_names()]
    names = {"python": sorted(lines), "other": sorted(other_names())}
    (FOLDER / f"{sys.argv[1]}.json").write_text(json.dumps(names, indent=0) + "\n")
