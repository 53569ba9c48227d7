"""The roles that a new design can start from."""

from dataclasses import dataclass

from django.utils.text import slugify
from msgspec.structs import replace

from battles.engine.core.fleet import Design
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import PRIMERS


@dataclass(frozen=True)
class Role:
    key: str
    name: str
    text: str
    design: Design
    """This is a stock design under the role's name, so it is legal and fairly priced."""


def roles(rules: RuleSet) -> list[Role]:
    stock = {design.name: design for design in rules.stock.designs}
    return [
        Role(slugify(name), name, text, replace(stock[model], name=name, ship_class=name))
        for name, model, text in PRIMERS[rules.key].roles
    ]
