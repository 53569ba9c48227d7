"""The stock of version 2. It is kept as data, so that no change to the newest stock reaches it."""

import json
import pkgutil
from typing import Any

import msgspec

from battles.engine.core.declarations import Stock


def _frozen(fields: dict[str, Any]) -> dict[str, Any]:
    """The engine holds a weapon's arcs as a tuple, which JSON does not have."""
    return {key: tuple(value) if key == "arcs" else value for key, value in fields.items()}


STOCK = msgspec.convert(
    json.loads(pkgutil.get_data(__name__, "stock.json") or b"", object_hook=_frozen), Stock
)
