"""Fleets from files of any supported kind. Nothing here needs Django."""

import json
from pathlib import Path

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Fleet
from battles.engine.core.fleetfile import MAX_BYTES
from battles.engine.registry import read_fleet


def decode_json(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise BadInput("The file is too large; the limit is 1 MB.")
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"This is not valid JSON: {error}.") from None


def load_fleet(path: Path, game: str | None = None) -> Fleet:
    with path.open("rb") as file:
        return read_fleet(decode_json(file.read(MAX_BYTES + 1)))
