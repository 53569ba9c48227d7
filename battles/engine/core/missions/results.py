"""How each objective went, read from a battle's events alone. The battle may be under way."""

from collections.abc import Sequence

from msgspec import Struct

from battles.engine.core.events import Event
from battles.engine.core.fleet import SIDES, Side
from battles.engine.core.matches.standing import Standing, ahead
from battles.engine.core.missions.mission import BOTH


class ObjectiveResult(Struct, frozen=True, kw_only=True):
    side: str
    kind: str
    title: str
    text: str
    points: dict[Side, int]
    times: dict[Side, int]

    @property
    def progress(self) -> str:
        """Say in a few words how far it has got."""
        if not any(self.times.values()):
            return "not scored"
        sides = [side for side in SIDES if self.side in (side, BOTH)]
        if any(self.points.values()):
            return " to ".join(str(self.points[side]) for side in sides) + " VP"
        return "done ×" + " to ×".join(str(self.times[side]) for side in sides)


def opening_of(events: Sequence[Event]) -> Event | None:
    return next((event for event in events if event["type"] == "mission"), None)


def objective_results(events: Sequence[Event]) -> tuple[ObjectiveResult, ...]:
    """List a mission's objectives in order, and then ships lost if they have scored."""
    if (opening := opening_of(events)) is None:
        return ()
    scorings = [event for event in events if event["type"] == "objective"]
    results = [
        _result(objective, [event for event in scorings if event["objective"] == number])
        for number, objective in enumerate(opening["objectives"])
    ]
    if losses := [event for event in events if event["type"] == "attrition"]:
        text = "Each enemy ship that is destroyed or driven off scores its share."
        attrition = {"side": BOTH, "kind": "attrition", "title": "Enemy losses", "text": text}
        results.append(_result(attrition, losses))
    return tuple(results)


def _result(objective: Event, scorings: Sequence[Event]) -> ObjectiveResult:
    by_side = {side: [e["points"] for e in scorings if e["side"] == side] for side in SIDES}
    return ObjectiveResult(
        side=objective["side"],
        kind=objective["kind"],
        title=objective["title"],
        text=objective["text"],
        points={side: sum(points) for side, points in by_side.items()},
        times={side: len(points) for side, points in by_side.items()},
    )


def scores_in(events: Sequence[Event]) -> dict[Side, int]:
    results = objective_results(events)
    return {side: sum(result.points[side] for result in results) for side in SIDES}


def mission_standing(events: Sequence[Event], rounds: int, effects: Standing) -> Standing:
    """Say how a mission stands. The game's own standing tells what is in force on each ship."""
    scores = scores_in(events)
    return Standing(
        ending=f"Ends after round {rounds}, or when a side has no ship left.",
        round_limit=rounds,
        scores={side: f"{score} VP" for side, score in scores.items()},
        leader=ahead(scores["a"], scores["b"]),
        objectives=tuple(f"{each.title}: {each.progress}." for each in objective_results(events)),
        effects=effects.effects,
    )
