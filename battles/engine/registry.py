"""The games on offer. A new game is one package, and one line here."""

from collections.abc import Mapping
from types import MappingProxyType

from battles.engine import eagles, galactica, woehammer
from battles.engine.core.army_lists.file import ArmyReader, game_of_army
from battles.engine.core.army_lists.lists import ArmyList
from battles.engine.core.declarations import Matchup
from battles.engine.core.errors import BadInput, naming, quoted
from battles.engine.core.fields import Option, find_option
from battles.engine.core.fleet import Fleet
from battles.engine.core.fleetfile import Reader, game_of
from battles.engine.core.missions.file import MissionReader, game_of_mission
from battles.engine.core.missions.mission import Mission
from battles.engine.core.primer import Primer
from battles.engine.core.ruleset import RuleSet

_PACKAGES = (eagles, galactica, woehammer)

VERSIONS: Mapping[tuple[str, str], RuleSet] = MappingProxyType(
    {(rules.key, rules.version): rules for game in _PACKAGES for rules in game.VERSIONS}
)
"""Every playable rule set, by game and version, with each game's oldest first."""
GAMES: Mapping[str, RuleSet] = MappingProxyType({rules.key: rules for rules in VERSIONS.values()})
"""The newest version of each game."""
MATCHUPS: Mapping[str, Matchup] = MappingProxyType(
    {matchup.id: matchup for rules in GAMES.values() for matchup in rules.stock.matchups}
)
ARMIES: tuple[ArmyList, ...] = tuple(army for game in _PACKAGES for army in game.ARMIES)
"""The list of each stock faction. Lists are not part of a rules version."""
PRIMERS: Mapping[str, Primer] = MappingProxyType(
    {game.VERSIONS[0].key: game.PRIMER for game in _PACKAGES}
)
"""Each game's roles and groups of traits, for the designer."""


def _find(field: str, word: object, options: list[Option]) -> str:
    with naming(field):
        return find_option(word, options, field)


def versions_of(game: str) -> dict[str, RuleSet]:
    """A game's rule sets by version, from oldest to newest."""
    return {version: rules for (key, version), rules in VERSIONS.items() if key == game}


def find_game(name: object, version: object = None) -> RuleSet:
    """The newest rules of a game, or those of a version, given as text or as a number."""
    newest = GAMES[_find("game", name, [Option(rules.key, rules.name) for rules in GAMES.values()])]
    if version is None:
        return newest
    playable = versions_of(newest.key)
    if str(version) not in playable:
        raise BadInput(
            f"this release has no version {quoted(version)} of {newest.name}. "
            f"It plays version {' or '.join(playable)}.",
            field="rules_version",
        )
    return playable[str(version)]


def find_matchup(name: object, version: object) -> Matchup:
    """A ready-made battle, as the stock of that rules version has it."""
    newest = MATCHUPS[_find("matchup", name, [Option(key, key) for key in MATCHUPS])]
    rules = find_game(newest.game, version)
    for matchup in rules.stock.matchups:
        if matchup.id == newest.id:
            return matchup
    raise BadInput(
        f"{quoted(newest.id)} is not in version {rules.version} of {rules.name}.", field="matchup"
    )


def read_fleet(data: object, version: object = None) -> Fleet:
    """The fleet in a decoded fleet file, of whichever game."""
    return Reader(find_game(game_of(data), version)).fleet(data)


def read_mission(data: object, version: object = None) -> Mission:
    """The mission in a decoded mission file, of whichever game. It may still be illegal."""
    return MissionReader(find_game(game_of_mission(data), version)).mission(data)


def read_army(data: object) -> ArmyList:
    """The list in a decoded army list file, of whichever game."""
    return ArmyReader(find_game(game_of_army(data))).army(data)
