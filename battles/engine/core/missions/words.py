"""The victory text. It is written from the objectives, so it cannot disagree with play."""

from battles.engine.core.missions.mission import (
    BOTH,
    DESTROY,
    EXIT,
    FLAGSHIP,
    HOLD,
    PROTECT,
    REACH,
    RETRIEVE,
    SCAN,
    SURVIVE,
    Mission,
    Objective,
)

_TITLES = {
    HOLD: "Hold {zone}",
    DESTROY: "Destroy {ship}",
    PROTECT: "Protect {ship}",
    EXIT: "Get {ship} off the {edge} edge",
    REACH: "Get {ship} to {zone}",
    SCAN: "Scan {zone}",
    RETRIEVE: "Retrieve the cargo at {zone}",
    SURVIVE: "Survive round {round}",
}
_TASKS = {
    HOLD: "for each round that ends with only its ships in {zone}",
    DESTROY: "when {any} is destroyed or driven off{apiece}",
    PROTECT: "if {any} has not been lost by the end{apiece}",
    EXIT: "when {any} flies off the {edge} edge{apiece}",
    REACH: "when {any} leaves the battle by ending a move in {zone}{apiece}",
    SCAN: "once, when {any} ends a move in {zone}",
    RETRIEVE: "when {any} picks up the cargo at {zone} and brings it to {home}",
    SURVIVE: "if {any} is still on the table as round {round} ends",
}


def objective_title(mission: Mission, objective: Objective) -> str:
    """Name an objective in a few words, for a scoreboard."""
    return objective.name or _TITLES[objective.kind].format_map(_blanks(mission, objective))


def objective_text(mission: Mission, objective: Objective) -> str:
    """Say who scores an objective, when, and what for. A faulty one is worded too."""
    who = "Either side" if objective.side == BOTH else mission.side_name(objective.sides[0])
    task = _TASKS[objective.kind].format_map(_blanks(mission, objective))
    if objective.round > 1 and objective.kind != SURVIVE:
        task += f", from round {objective.round}"
    text = f"{who}: {objective.points} VP {task}."
    if not objective.decisive:
        return text
    times = {1: "this", 2: "this twice"}.get(objective.count, f"this {objective.count} times")
    return f"{text} Scoring {times} wins the battle."


def victory_text(mission: Mission) -> tuple[str, ...]:
    """Say how the mission is won: each objective in order, and then how it ends."""
    lines = [objective_text(mission, objective) for objective in mission.objectives]
    if any(objective.kind == SURVIVE for objective in mission.objectives):
        lines.append("A side also scores for surviving if the enemy has no ship left before then.")
    if mission.attrition:
        lines.append(
            f"The enemy fleet is worth {mission.attrition} VP, shared among its ships by their "
            "points, for those destroyed or driven off."
        )
    lines.append(
        f"The side with more VP wins after round {mission.rounds}, or once either has no ship left "
        "to fly. A tie goes to the side that has lost less of its fleet. A side that has lost "
        "every ship loses, whatever the score."
    )
    return tuple(lines)


def _blanks(mission: Mission, objective: Objective) -> dict[str, object]:
    def zone(key: str, otherwise: str) -> str:
        found = mission.zone(key)
        return found.label if found else key or otherwise

    group = mission.group(objective.ship)
    several = group.count > 1 if group else not objective.ship
    if objective.ship == FLAGSHIP:
        whose = "the enemy" if objective.kind == DESTROY else "its"
        ship, one = "the flagship", f"{whose} flagship (the costliest ship)"
    elif objective.ship:
        ship = group.label if group else objective.ship
        one = f"a ship of {ship}" if several else ship
    else:
        ship, one = "ships", "one of its ships"
    return {
        "zone": zone(objective.zone, "a zone"),
        "home": zone(objective.home, "its own deployment zone"),
        "edge": objective.edge,
        "round": objective.round,
        "ship": ship,
        "apiece": ", for each ship" if several else "",
        "any": one,
    }
