"""The campaign formats. Each is a package here, whose `format` module has its `FORMAT`.

Models reach a format through this module, and formats build on the models, so they load late.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fleet.campaigns.formats.base import Format as Format

KEYS = ("ladder", "swiss", "league", "sector", "operation")
"""Every format, in the order in which they are offered."""


@cache
def find_format(key: str) -> "Format":
    found: Format = import_module(f"{__name__}.{key}.format").FORMAT
    return found


def all_formats() -> list["Format"]:
    return [find_format(key) for key in KEYS]


def format_choices() -> list[tuple[str, str]]:
    return [(each.key, each.name) for each in all_formats()]


def settings_of_formats() -> list[str]:
    """The settings that some formats have and others lack."""
    return list(dict.fromkeys(name for each in all_formats() for name in each.settings))
