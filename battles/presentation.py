"""What a report's page shows, worked out from the report alone."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

import msgspec
from django.urls import reverse
from msgspec.structs import replace

from battles import art
from battles.banners import Flag, flag_in
from battles.engine.core.fleet import SIDES, Design, Side
from battles.engine.core.missions.board import board_of
from battles.engine.core.missions.mission import BOTH, Mission
from battles.engine.core.missions.results import ObjectiveResult, objective_results, scores_in
from battles.engine.core.own_traits.holding import left_out
from battles.engine.core.play import COMMANDERS
from battles.engine.core.report import Report, ShipRecord
from battles.engine.core.ruleset import RuleSet
from battles.engine.core.story import Beat, Profile, Story, fleet_name
from battles.engine.registry import GAMES, VERSIONS
from battles.models import mission_name
from battles.summary import Strength, highlights, summarise
from battles.templatetags.art import upload_url

CHART_WIDTH, CHART_HEIGHT, CHART_LABELS = 280, 80, 12


@dataclass(frozen=True)
class Row:
    ship: ShipRecord
    profile: Profile
    stars: int
    figures: dict[str, int | str]


@dataclass(frozen=True)
class Force:
    """One side's part in a battle."""

    side: Side
    name: str
    faction: str
    emblem: str
    colours: tuple[str, ...]
    rows: list[Row]
    points: int
    lost: int
    points_lost: int
    escaped: int
    kills: int
    score: int
    """These are its victory points in a mission."""


@dataclass(frozen=True)
class Round:
    number: int
    moments: list[tuple[int, Beat]]
    """Each beat, with its place in the replay."""


@dataclass(frozen=True)
class Chart:
    """Strength by round, in a box of CHART_WIDTH by CHART_HEIGHT."""

    lines: dict[Side, str]
    labels: list[tuple[int, str]]
    """The rounds that are marked on the axis, each with its x coordinate."""
    rows: list[list[str]]
    """The chart's figures as text for screen readers, with a row for each round."""


def report_context(report: Report) -> dict[str, Any]:
    rules = GAMES[report.game]
    report = _with_silhouettes(report)
    story = rules.tell(report)
    forces = {side: _force(report, story, side) for side in SIDES}
    winner = report.outcome.winner
    summary = summarise(report, story)
    return {
        "report": report,
        "rules": rules,
        "scenario": mission_name(report) or rules.scenario_name(report.scenario),
        "forces": list(forces.values()),
        "flags": [Flag(force.name, force.emblem, force.colours) for force in forces.values()],
        "winner": forces[winner] if winner else None,
        "headings": list(next(iter(story.figures.values()), {})),
        "rounds": [
            Round(number, list(moments))
            for number, moments in groupby(enumerate(story.beats), lambda moment: moment[1].round)
        ],
        "objectives": [
            (objective, [_scored(objective, side) for side in SIDES])
            for objective in (objective_results(report.events) if report.mission else ())
        ],
        "rulebook": _rulebook(report),
        "left_out": left_out(report.left_out or ()),
        "by_computer": set(report.commanders) <= set(COMMANDERS),
        "summary": summary,
        "best_colours": forces[summary.best.side].colours if summary.best else None,
        "chart": _chart(summary.strength),
        "replay": {
            **_table(report, story),
            "beats": story.beats,
            "highlights": highlights(story, summary),
        },
    }


def _scored(objective: ObjectiveResult, side: Side) -> str:
    """Say how an objective went for one side, or nothing if it was not theirs."""
    points, times = objective.points[side], objective.times[side]
    if objective.side not in (side, BOTH):
        return ""
    if not times:
        return "Not scored"
    return (f"{points} VP" if points else "Done") + (f" (×{times})" if times > 1 else "")


def _with_silhouettes(report: Report) -> Report:
    """A design that was imported with no silhouette is drawn as others of its kind are."""
    filed = (ship["design"] for ship in report.filed_ships())
    ships = []
    for ship, design in zip(report.ships, filed, strict=True):
        drawn = Design(name=ship.design, stats=design["stats"], silhouette=ship.silhouette)
        ships.append(replace(ship, silhouette=art.silhouette_of(drawn, GAMES[report.game])))
    return replace(report, ships=tuple(ships))


def _rulebook(report: Report) -> str:
    """The address of the rules that it was fought under, or of the newest if those are gone."""
    version = report.rules_version
    older = (report.game, version) in VERSIONS and version != GAMES[report.game].version
    return reverse("battles:rulebook", args=[report.game]) + (f"?rules={version}" if older else "")


def _force(report: Report, story: Story, side: Side) -> Force:
    flag = flag_in(report.fleets[side])
    stars = {rank.key: rank.stars for rank in GAMES[report.game].ranks}
    ships = [ship for ship in report.ships if ship.side == side]
    lost = [ship for ship in ships if ship.fate == "destroyed"]
    return Force(
        side=side,
        name=fleet_name(report, side),
        faction=report.fleets[side].get("faction", {}).get("name", ""),
        emblem=flag.emblem,
        colours=flag.colours,
        score=scores_in(report.events)[side] if report.mission else 0,
        rows=[
            Row(s, story.profiles[s.id], stars.get(s.skill, 0), story.figures[s.id]) for s in ships
        ],
        points=sum(ship.points for ship in ships),
        lost=len(lost),
        points_lost=sum(ship.points for ship in lost),
        escaped=sum(ship.fate == "escaped" for ship in ships),
        kills=sum(ship.kills for ship in ships),
    )


def _chart(strength: list[Strength]) -> Chart:
    step = CHART_WIDTH / max(1, len(strength) - 1)
    every = len(strength) // CHART_LABELS + 1

    def points(side: Side) -> str:
        heights = (CHART_HEIGHT * (1 - each[side]) for each in strength)
        return " ".join(f"{number * step:.1f},{y:.1f}" for number, y in enumerate(heights))

    return Chart(
        lines={side: points(side) for side in SIDES},
        labels=[(number, f"{number * step:.1f}") for number in range(every, len(strength), every)],
        rows=[[f"{each[side]:.0%}" for side in SIDES] for each in strength],
    )


def table_input(report: Report) -> dict[str, Any]:
    """The input of static/battles/board/board.js. The report's events may stop anywhere."""
    report = _with_silhouettes(report)
    return _table(report, GAMES[report.game].tell(report))


def mission_table(rules: RuleSet, mission: Mission) -> dict[str, Any]:
    """Give the board's input for a mission alone. One ship stands for each group that it brings."""
    kit = rules.mission_kit
    assert kit, "these rules have missions"
    ships, places = [], {}
    for number, group in enumerate(mission.ships):
        design, at = group.ship.design, kit.on_board(group.centre)
        name = f"{group.label} × {group.count}" if group.count > 1 else group.label
        places[f"group-{number}"] = at.real, at.imag, group.heading
        shape = art.silhouette_of(design, rules)
        ships.append(
            {
                "id": f"group-{number}",
                "side": group.side,
                "design": design.name,
                "shape": shape,
                "picture": upload_url(shape),
                "colours": art.livery(()),
                **msgspec.to_builtins(Profile(name=name)),
            }
        )
    shapes = {ship["shape"]: art.silhouette(ship["shape"]) for ship in ships}
    table = {"board": board_of(kit, mission), "shapes": shapes, "ships": ships, "places": places}
    return dict(msgspec.to_builtins(table))


def _table(report: Report, story: Story) -> dict[str, Any]:
    flags = {side: flag_in(report.fleets[side]) for side in SIDES}
    colours = {side: art.livery(flag.colours) for side, flag in flags.items()}
    emblems = {side: upload_url(flag.emblem) for side, flag in flags.items()}
    return {
        "board": story.board,
        "shapes": {ship.silhouette: art.silhouette(ship.silhouette) for ship in report.ships},
        "ships": [
            {
                "id": ship.id,
                "side": ship.side,
                "design": ship.design,
                "shape": ship.silhouette,
                "colours": colours[ship.side],
                "picture": upload_url(ship.silhouette),
                "emblem": "" if ship.group else emblems[ship.side],
                **msgspec.to_builtins(story.profiles[ship.id]),
            }
            for ship in report.ships
        ],
    }
