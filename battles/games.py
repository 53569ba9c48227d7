"""Games in addresses and forms."""

from django.urls import register_converter
from django.urls.converters import SlugConverter

from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES

GAME_CHOICES = [(rules.key, rules.name) for rules in GAMES.values()]
ANY_GAME = [("", "Every game"), *GAME_CHOICES]


class RulesConverter(SlugConverter):
    """`<rules:rules>` hands a view the game that the address names."""

    def to_python(self, value: str) -> RuleSet:  # type: ignore[override]
        if value not in GAMES:
            raise ValueError(value)
        return GAMES[value]

    def to_url(self, value: RuleSet | str) -> str:
        return value if isinstance(value, str) else value.key


register_converter(RulesConverter, "rules")
