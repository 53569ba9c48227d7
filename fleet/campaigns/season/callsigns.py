"""Names for stand-ins and recruits. They depend only on the log, so no recompute changes one."""

from collections.abc import Iterable

from battles.engine.core.fleet import Faction
from battles.engine.core.names import free_names
from battles.engine.core.ruleset import RuleSet


def callsign(rules: RuleSet, faction: Faction, seed: str, taken: Iterable[str]) -> str:
    """Choose a name that is not taken, from the faction's patterns or the game's callsigns."""
    return next(free_names(faction.pilot_names or rules.stock.callsigns, seed, taken))
