"""The benchmarks are too slow for the suite, so it checks only that a move has not cut them off."""

import ast
import re
from pathlib import Path
from pkgutil import resolve_name

import pytest

FOLDER = Path(__file__).parent / "benchmarks"
LISTED = re.search(r"BENCHMARKS \?= (.*)", (FOLDER.parents[1] / "Makefile").read_text())[1].split()


def test_make_bench_runs_every_benchmark():
    runnable = {file.stem for file in FOLDER.glob("*.py") if "__main__" in file.read_text("utf-8")}
    assert set(LISTED) == runnable - {"crowd"}


@pytest.mark.parametrize("name", LISTED)
def test_all_that_a_benchmark_imports_is_there(name):
    """Most of its imports are inside functions, because they wait for Django to start."""
    nodes = ast.walk(ast.parse((FOLDER / f"{name}.py").read_text("utf-8")))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    found = [
        resolve_name(f"{each.module}.{alias.name}") for each in imports for alias in each.names
    ]
    assert found
