"""Each ship's card as the playing screen shows it. The screen adds damage and effects in force."""

from collections.abc import Iterable
from typing import Any

from battles.engine.core.own_traits.holding import aboard
from battles.engine.core.ruleset import Entrant, RuleSet, Setup
from battles.engine.core.sheet import Stat


def cards(setup: Setup) -> dict[str, dict[str, Any]]:
    return {entrant.id: _card(setup.rules, entrant) for entrant in setup.entrants}


def _card(rules: RuleSet, entrant: Entrant) -> dict[str, Any]:
    ship, faction = entrant.ship, entrant.faction
    sheet = rules.sheet(ship, faction)
    on_weapons = (ref for weapon in ship.design.weapons for ref in weapon.traits)
    traits = (rules.traits[ref] for ref in dict.fromkeys((*aboard(ship, faction), *on_weapons)))
    return {
        "about": f"{rules.rank_of(ship.crew['pilot']).name}, {entrant.points} points",
        "stats": [(stat.label, stat.value) for stat in sheet.stats],
        "weapons": [
            (mount.name, ", ".join((*_in_words(mount.stats), *mount.traits)))
            for mount in sheet.mounts
        ],
        "traits": [(trait.name, trait.text) for trait in traits],
    }


def _in_words(stats: Iterable[Stat]) -> list[str]:
    return [f"{stat.label} {stat.value}" for stat in stats]
