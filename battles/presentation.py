"""What a report's page shows, worked out from the report alone."""

from dataclasses import asdict, dataclass
from itertools import groupby
from typing import Any

import msgspec

from battles import art
from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.report import Report, ShipRecord
from battles.engine.core.story import Beat, Story
from battles.engine.registry import GAMES


@dataclass(frozen=True)
class Row:
    ship: ShipRecord
    stars: int
    figures: list[int | str]


@dataclass(frozen=True)
class Force:
    """One side's part in a battle."""

    side: Side
    name: str
    faction: str
    emblem: str
    colours: tuple[str, str]
    won: bool
    rows: list[Row]
    points: int
    lost: int
    points_lost: int
    escaped: int
    kills: int


@dataclass(frozen=True)
class Round:
    number: int
    moments: list[tuple[int, Beat]]
    """Each beat, with its place in the replay."""


def report_context(report: Report) -> dict[str, Any]:
    rules = GAMES[report.game]
    story = rules.tell(report)
    forces = {side: _force(report, story, side) for side in SIDES}
    scenarios = {scenario.key: scenario.name for scenario in rules.scenarios}
    winner = report.outcome.winner
    return {
        "report": report,
        "rules": rules,
        "scenario": scenarios.get(report.scenario, report.scenario),
        "forces": list(forces.values()),
        "winner": forces[winner] if winner else None,
        "loser": forces[OPPONENT[winner]] if winner else None,
        "headings": list(next(iter(story.figures.values()), {})),
        "rounds": [
            Round(number, list(moments))
            for number, moments in groupby(enumerate(story.beats), lambda moment: moment[1].round)
        ],
        "replay": _replay(report, story, forces),
    }


def _force(report: Report, story: Story, side: Side) -> Force:
    fleet = report.fleets[side]
    faction = fleet.get("faction", {})
    stars = {rank.key: rank.stars for rank in GAMES[report.game].ranks}
    ships = [ship for ship in report.ships if ship.side == side]
    lost = [ship for ship in ships if ship.fate == "destroyed"]
    return Force(
        side=side,
        name=fleet["name"],
        faction=faction.get("name", ""),
        emblem=faction.get("emblem", ""),
        colours=art.livery(faction.get("colours", ())),
        won=report.outcome.winner == side,
        rows=[Row(s, stars.get(s.skill, 0), list(story.figures[s.id].values())) for s in ships],
        points=sum(ship.points for ship in ships),
        lost=len(lost),
        points_lost=sum(ship.points for ship in lost),
        escaped=sum(ship.fate == "escaped" for ship in ships),
        kills=sum(ship.kills for ship in ships),
    )


def _replay(report: Report, story: Story, forces: dict[Side, Force]) -> dict[str, Any]:
    """The input of static/battles/replay.js."""
    return {
        "board": msgspec.to_builtins(story.board),
        "beats": msgspec.to_builtins(story.beats),
        "shapes": {
            ship.silhouette: asdict(art.silhouette(ship.silhouette)) for ship in report.ships
        },
        "ships": [
            {
                "id": ship.id,
                "side": ship.side,
                "name": ship.pilot or ship.design,
                "shape": ship.silhouette,
                "colours": forces[ship.side].colours,
            }
            for ship in report.ships
        ],
    }
