"""One shot, as the odds page and the API describe it."""

from collections.abc import Mapping

from msgspec.structs import replace

from battles.engine.analysis.check import crewed
from battles.engine.core import fleet as engine
from battles.engine.core.errors import BadInput
from battles.engine.core.fields import find_option
from battles.engine.core.fleetfile import read_values
from battles.engine.core.odds import Odds
from battles.engine.core.own_traits.holding import left_out, unplayed
from battles.engine.core.ruleset import Entrant, RuleSet
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.services import require_game
from fleet.collection.pilots.models import Pilot


def entrant(
    rules: RuleSet, side: engine.Side, design: Design, crew: Pilot | str, faction: Faction | None
) -> Entrant:
    """Crew the design with a roster pilot in every seat, or with plain recruits of a rank."""
    for thing in (design, crew, faction):
        if thing and not isinstance(thing, str):
            require_game(rules.key, thing)
    hull = design.snapshot()
    if isinstance(crew, str):
        ship = crewed(rules, hull, crew and find_option(crew, rules.ranks, "skill"))
    else:
        ship = engine.Ship(design=hull, crew=dict.fromkeys(rules.seats_of(hull), crew.snapshot()))
    flag = faction.snapshot() if faction else engine.NO_FACTION
    return Entrant(f"{side}1", side, ship, flag, rules.points(ship, flag))


def shot_odds(
    rules: RuleSet, attacker: Entrant, weapon: int, target: Entrant, situation: Mapping[str, object]
) -> Odds:
    design = attacker.ship.design
    if not design.weapons:
        raise BadInput(f"{design.name} has no weapons. Choose another attacker.")
    if not 0 <= weapon < len(design.weapons):
        raise BadInput(
            f"those of {design.name} run from 0 to {len(design.weapons) - 1}.", field="weapon"
        )
    values = read_values(situation, rules.situation_fields, "situation")
    odds = rules.odds(attacker, weapon, target, values)
    unsaid = left_out(unplayed(attacker.ship, attacker.faction, target.ship, target.faction))
    return replace(odds, note=f"{odds.note} {unsaid}".strip())
