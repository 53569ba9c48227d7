"""What the preview of a fleet or a roster shows."""

from typing import Any

from msgspec.structs import replace

from battles.engine.core.fleet import Fleet
from battles.engine.core.legality import appraise, pilot_problems
from battles.engine.registry import GAMES
from fleet.accounts.models import User
from fleet.collection.fleets.services import match_crews
from fleet.collection.pilots.models import Status
from fleet.exchange.exports import describe_abilities, describe_crew, describe_design
from fleet.exchange.rosters import Roster
from fleet.exchange.services import sort_recruits
from fleet.exchange.sheets.cell_values import show_names


def fleet_context(user: User, fleet: Fleet) -> dict[str, Any]:
    rules = GAMES[fleet.game]
    appraisal = appraise(rules, fleet)
    unfit = (
        f"Ship {number}: {pilot} is on your roster as {pilot.status}, and cannot fly."
        for number, crew in enumerate(match_crews(user, fleet), 1)
        for pilot in crew.values()
        if pilot.status != Status.ACTIVE
    )
    appraisal = replace(appraisal, problems=(*appraisal.problems, *unfit))
    ships = [
        {
            "design": ship.design,
            "lines": list(describe_design(rules, ship.design)),
            "crew": list(describe_crew(rules, ship)),
            "bill": bill,
        }
        for ship, bill in zip(fleet.ships, appraisal.bills, strict=True)
    ]
    traits = show_names(fleet.faction.traits, rules.faction_traits)
    return {"fleet": fleet, "appraisal": appraisal, "ships": ships, "faction_traits": traits}


def roster_context(user: User, roster: Roster) -> dict[str, Any]:
    rules = GAMES[roster.game]
    rows = [
        {
            "recruit": recruit,
            "is_new": is_new,
            "rank": rules.rank_of(recruit.pilot),
            "abilities": describe_abilities(rules, recruit.pilot),
        }
        for recruit, is_new in sort_recruits(user, roster)
    ]
    problems = [
        f"{recruit.pilot.name}: {problem}"
        for recruit in roster.recruits
        for problem in pilot_problems(rules, recruit.pilot)
    ]
    return {"rows": rows, "new": sum(row["is_new"] is True for row in rows), "problems": problems}
