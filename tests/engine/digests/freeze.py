"""`python -m tests.engine.digests.freeze GAME VERSION` writes that version's stock as data."""

import inspect
import sys
from pathlib import Path

import msgspec

from battles.engine.core.frozen_stock import stock_file, write_stock
from battles.engine.registry import find_game

if __name__ == "__main__":
    rules = find_game(*sys.argv[1:])
    path = Path(inspect.getfile(type(rules))).parent / stock_file(rules)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(msgspec.json.encode(write_stock(rules.stock)) + b"\n")
    print(f"Wrote {path}")
