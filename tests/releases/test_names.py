"""A program written against a release keeps working. Never edit a release's list of names."""

import json
from pkgutil import resolve_name

import pytest

from tests.releases.names import FOLDER, arguments, other_names


@pytest.fixture(params=sorted(FOLDER.glob("*.json")), ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text())


def still_takes(then, now):
    """Whether every call that fitted the old arguments fits the new ones."""
    ordered = [[name.rstrip("=") for name in each if name[0] != "*"] for each in (then, now)]
    names = [{name.strip("*=") for name in each} for each in (then, now)]
    needed = [{name.strip("*") for name in each if name[-1] != "="} for each in (then, now)]
    in_place = ordered[0] == ordered[1][: len(ordered[0])]
    return in_place and names[0] <= names[1] and needed[1] <= needed[0]


@pytest.mark.parametrize(
    ("now", "fits"),
    [("a b= *c", True), ("a b= d= *c *e=", True), ("a= b= c=", True)]
    + [(now, False) for now in ("b= a *c", "a b *c", "a b=", "a b= *c *d", "a *b= *c")],
)
def test_arguments_may_only_be_added_with_a_default(now, fits):
    assert still_takes(["a", "b=", "*c"], now.split()) == fits


def test_released_functions_classes_and_models_take_the_same_arguments(released):
    broken = []
    for line in released["python"]:
        name, _, given = line.removesuffix(")").partition("(")
        try:
            thing = resolve_name(name)
        except (ImportError, AttributeError):
            broken.append(f"{name} is gone")
        else:
            if given and not still_takes(given.split(", "), arguments(thing)):
                broken.append(f"{line} now takes {arguments(thing)}")
    assert broken == []


def test_released_routes_commands_flags_and_settings_remain(released):
    assert set(released["other"]) - other_names() == set()
