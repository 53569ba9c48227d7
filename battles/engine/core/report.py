"""The report of a battle. It is self-contained, and opens without the rules that made it."""

from typing import Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from battles.engine.core.errors import BadInput
from battles.engine.core.events import Event, Fate, Outcome
from battles.engine.core.fleet import Side

REPORT_VERSION = 1
ANSWERS_VERSION = 2
"""That of a report with a match's answers, or own traits."""
NEWEST_VERSION = 3
"""That of a report with a mission or abilities. It is the newest that can be read."""


class ShipRecord(Struct, frozen=True, kw_only=True):
    id: str
    side: Side
    design: str
    skill: str
    fate: Fate
    pilot: str = ""
    points: int = 0
    kills: int = 0
    silhouette: str = ""
    group: str | UnsetType = UNSET
    """A ship that the mission brought, and that is in neither fleet, has its group's key."""


class Report(Struct, frozen=True, kw_only=True):
    format: Literal["readyroom.report"] = "readyroom.report"
    version: int = REPORT_VERSION
    game: str
    rules_version: str
    seed: int
    scenario: str
    options: dict[str, Any] = {}
    commanders: tuple[str, str] = ("standard", "standard")
    pinned: bool = False
    """Whether the ships' points were fixed by a campaign, rather than priced for this battle."""
    fleets: dict[Side, dict[str, Any]]
    ships: tuple[ShipRecord, ...]
    events: list[Event]
    outcome: Outcome
    answers: list[Any] | UnsetType = UNSET
    """A match's answers, from both sides, in the order in which the rules asked for them."""
    resigned: Side | UnsetType = UNSET
    left_out: tuple[str, ...] | UnsetType = UNSET
    """The names of the fleets' plain-text rules, which the engine cannot play."""
    mission: dict[str, Any] | UnsetType = UNSET
    """The mission that was played, as a mission file."""

    def fleet_ships(self, side: Side) -> list[ShipRecord]:
        """List the ships of a side's own fleet, in its order, without those of the mission."""
        return [ship for ship in self.ships if ship.side == side and not ship.group]

    def filed_ships(self) -> list[dict[str, Any]]:
        """Give the design and crew of each of `ships`, as a fleet file has them."""
        fleets = {side: iter(fleet["ships"]) for side, fleet in self.fleets.items()}
        groups = {group["key"]: group for group in (self.mission or {}).get("ships", ())}
        return [
            {key: value for key, value in groups[ship.group].items() if isinstance(value, dict)}
            if ship.group
            else next(fleets[ship.side])
            for ship in self.ships
        ]

    def to_json(self) -> bytes:
        return msgspec.json.encode(self)


class _Header(Struct):
    format: str
    version: int


def read_report(data: bytes) -> Report:
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.format != "readyroom.report":
            raise BadInput("format: expected “readyroom.report”; this is another kind of file.")
        if header.version > NEWEST_VERSION:
            raise BadInput(
                f"version: this report is version {header.version}, and this release reads up to "
                f"{NEWEST_VERSION}. Upgrade Ready Room to open it."
            )
        return msgspec.json.decode(data, type=Report)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(f"Not a battle report: {error}.") from None
