"""Events are the record. Fates, kills and the outcome are all read from them."""

from typing import Any, Literal

from msgspec import Struct

from battles.engine.core.fleet import Side

Event = dict[str, Any]
Fate = Literal["survived", "destroyed", "escaped"]


class Outcome(Struct, frozen=True):
    winner: Side | None
    rounds: int
    reason: str = ""


class Log:
    """A battle's events. With recording off, only those that decide fates or the result stay."""

    __slots__ = ("events", "recording", "round")

    def __init__(self, recording: bool = True) -> None:
        self.recording = recording
        self.round = 0
        self.events: list[Event] = []

    def add(self, kind: str, rule: str, /, **fields: object) -> None:
        """Record an event. Where its fields cost time to build, test `recording` first."""
        if self.recording:
            self._keep(kind, rule, fields)

    def destroyed(self, ship: str, rule: str, by: str | None = None, **fields: object) -> None:
        """Record the loss of a ship. `by` is the enemy ship that gets the kill, if any."""
        self._keep("destroyed", rule, {"ship": ship, "by": by, **fields})

    def escaped(self, ship: str, rule: str, **fields: object) -> None:
        self._keep("escaped", rule, {"ship": ship, **fields})

    def scored(self, rule: str, **fields: object) -> None:
        """Record that a side has scored one of a mission's objectives."""
        self._keep("objective", rule, fields)

    def end(self, winner: Side | None, rule: str, reason: str, **fields: object) -> None:
        """Record the last event. `reason` is a full sentence that needs no names."""
        self._keep("end", rule, {"winner": winner, "reason": reason, **fields})

    def _keep(self, kind: str, rule: str, fields: Event) -> None:
        self.events.append({"type": kind, "round": self.round, "rule": rule, **fields})

    @property
    def outcome(self) -> Outcome:
        end = self.events[-1]
        return Outcome(end["winner"], end["round"], end["reason"])

    def fates(self) -> dict[str, Fate]:
        """Give the fate of each ship that left play. Any other ship survived."""
        return {e["ship"]: e["type"] for e in self.events if e["type"] in ("destroyed", "escaped")}

    def killers(self) -> list[str]:
        """List the id of each ship once for each of its kills."""
        return [e["by"] for e in self.events if e["type"] == "destroyed" and e["by"]]
