"""The site uses only what Django documents, so that it can follow Django's releases."""

import ast
import re
from collections import namedtuple
from pathlib import Path

import django

ROOT = Path(__file__).parents[3]
# Django documents these, although they start with an underscore.
DOCUMENTED = {"_base_manager", "_default_manager", "_meta", "_save", "_state"}
PRIVATE = re.compile(r"\b_[a-z]\w*")


def djangos_private_names():
    package = Path(django.__file__).parent
    parts = ("db/models", "db/backends/base", "forms", "http", "template", "contrib/sessions")
    files = (file for part in parts for file in (package / part).rglob("*.py"))
    return {name for file in files for name in PRIVATE.findall(file.read_text("utf-8"))}


def borrowed_names(source):
    """The attributes, methods and imports of a module that could belong to Django."""
    used, own = set(), set(dir(namedtuple("Any", "")))
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ClassDef(bases=[]):  # It inherits nothing, so what it defines is ours.
                own.update(re.findall(r"(?:def |self\.)(_\w+)", ast.unparse(node)))
            case ast.ClassDef():
                used.update(each.name for each in node.body if isinstance(each, ast.FunctionDef))
            case ast.Attribute():
                used.add(node.attr)
            case ast.ImportFrom(module=str(module)) if module.startswith("django"):
                used.update(alias.name for alias in node.names)
    return used - own


def test_no_private_name_of_djangos_is_used_or_overridden():
    private = djangos_private_names() - DOCUMENTED
    assert {"_result_cache", "_prefetched_objects_cache"} <= private
    found = {
        (str(file.relative_to(ROOT)), name)
        for package in ("battles", "fleet")
        for file in (ROOT / package).rglob("*.py")
        if not {"engine", "migrations"} & set(file.relative_to(ROOT).parts)
        for name in private & borrowed_names(file.read_text("utf-8"))
    }
    assert found == set()
