"""Own traits in a cell or a line of text: each is its name, and then its definition in braces."""

import json
from collections.abc import Callable, Sequence

from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import MAX_OWN_TRAITS, OwnTrait, TraitRef
from battles.engine.core.nodes import Json
from battles.engine.core.own_traits.file import read_own
from battles.engine.core.ruleset import RuleSet

_START = '{"key"'


def show_definition(own: Json) -> str:
    return json.dumps(own, ensure_ascii=False)


def show_traits(written: Sequence[str | Json], rules: RuleSet) -> str:
    return ", ".join(
        rules.traits[ref].name if isinstance(ref, str) else f"{ref['name']} {show_definition(ref)}"
        for ref in written
    )


def take_definitions(rules: RuleSet, text: str) -> tuple[list[OwnTrait], str]:
    """The traits that the text defines, and the rest of it."""
    found: list[OwnTrait] = []
    rest = ""
    while (start := text.find(_START)) >= 0 and len(found) < MAX_OWN_TRAITS:
        try:
            definition, end = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError):
            raise BadInput("the definition of an own trait, in braces, is damaged.") from None
        found.append(read_own(rules, definition))
        rest += text[:start].rstrip().removesuffix(found[-1].name)
        text = text[end:]
    return found, rest + text


def read_traits(
    cell: str, rules: RuleSet, read_stock: Callable[[str], list[str] | None]
) -> list[TraitRef] | None:
    own, rest = take_definitions(rules, cell)
    stock = read_stock(rest)
    return [*(stock or ()), *own] if stock or own else None
