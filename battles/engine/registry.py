"""The games on offer. A new game is one package, and one line here."""

from collections.abc import Mapping
from types import MappingProxyType

from battles.engine import eagles, galactica, woehammer
from battles.engine.core.declarations import Matchup
from battles.engine.core.errors import naming
from battles.engine.core.fields import Option, find_option
from battles.engine.core.fleet import Fleet
from battles.engine.core.fleetfile import Reader, game_of
from battles.engine.core.ruleset import RuleSet

_RULES = (eagles.RULES, galactica.RULES, woehammer.RULES)

GAMES: Mapping[str, RuleSet] = MappingProxyType({rules.key: rules for rules in _RULES})
MATCHUPS: Mapping[str, Matchup] = MappingProxyType(
    {matchup.id: matchup for rules in GAMES.values() for matchup in rules.stock.matchups}
)


def _find(field: str, word: object, options: list[Option]) -> str:
    with naming(field):
        return find_option(word, options, field)


def find_game(name: object) -> RuleSet:
    return GAMES[_find("game", name, [Option(rules.key, rules.name) for rules in GAMES.values()])]


def find_matchup(name: object) -> Matchup:
    return MATCHUPS[_find("matchup", name, [Option(key, key) for key in MATCHUPS])]


def read_fleet(data: object) -> Fleet:
    """The fleet in a decoded fleet file, of whichever game."""
    return Reader(find_game(game_of(data))).fleet(data)
