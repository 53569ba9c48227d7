"""Write a fitted tariff into a game's source, changing nothing but the numbers."""

import ast
from collections.abc import Iterator
from pathlib import Path

from battles.engine.core.errors import BadInput
from battles.engine.core.pricing import Tariff


def _named(tree: ast.Module) -> Iterator[tuple[ast.expr | None, ast.expr]]:
    """The entries of `CONSTANTS = {...}`, and the `key=` and `price=` of each call."""
    for node in ast.walk(tree):
        match node:
            case (
                ast.Assign(targets=[ast.Name("CONSTANTS")], value=ast.Dict(keys, values))
                | ast.AnnAssign(target=ast.Name("CONSTANTS"), value=ast.Dict(keys, values))
            ):
                yield from zip(keys, values, strict=True)
            case ast.Call(keywords=keywords):
                given = {keyword.arg: keyword.value for keyword in keywords}
                if "price" in given:
                    yield given.get("key"), given["price"]


def _rewritten(source: bytes, tariff: Tariff) -> tuple[bytes, set[str]]:
    places = [
        (key.value, value)
        for key, value in _named(ast.parse(source))
        if isinstance(key, ast.Constant)
        and isinstance(key.value, str)
        and key.value in tariff
        and isinstance(value, ast.Constant | ast.UnaryOp)
    ]
    # Columns count bytes, and going backwards keeps those still to come in their place.
    lines = source.splitlines(keepends=True)
    for key, value in sorted(places, key=lambda place: -place[1].col_offset):
        line = lines[value.lineno - 1]
        number = repr(tariff[key]).encode()
        lines[value.lineno - 1] = line[: value.col_offset] + number + line[value.end_col_offset :]
    return b"".join(lines), {key for key, _ in places}


def write_tariff(package: Path, tariff: Tariff) -> list[Path]:
    """Returns the files that changed. Nothing is written unless every number has its place."""
    changed: dict[Path, bytes] = {}
    missing = set(tariff)
    for path in sorted(package.rglob("*.py")):
        source = path.read_bytes()
        rewritten, found = _rewritten(source, tariff)
        missing -= found
        if rewritten != source:
            changed[path] = rewritten
    if missing:
        raise BadInput(
            f"Nothing was written: no literal was found for {', '.join(sorted(missing))}. "
            'Constants go in `CONSTANTS = {"name": 1.0}`, and traits need `key="…", price=5`.'
        )
    for path, rewritten in changed.items():
        path.write_bytes(rewritten)
    return list(changed)
