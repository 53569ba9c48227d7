"""A round's games and the bracket, for the grid, the projector and paper."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from battles.alphabet import plain
from battles.engine.core.declarations import Scenario
from battles.engine.core.fleet import SIDES
from battles.engine.core.missions.mission import Objective
from battles.engine.core.missions.words import objective_title
from fleet.campaigns.fixtures.missions import scenario_of
from fleet.campaigns.models import CUT_SIZES, FORMER_PLAYER, Campaign, Clock, Entry, Fixture, Result
from fleet.campaigns.models.livery import Livery, worn
from fleet.campaigns.recompute import fold_bracket
from fleet.campaigns.rounds.clock import clock_of
from fleet.campaigns.season.bracket import UNDECIDED, Bracket, Slot, stage_name

REMARKS = {
    "a-absent": "Walkover",
    "b-absent": "Walkover",
    "both-absent": "Both forfeited",
    Result.Status.PENDING: "Unconfirmed",
    Result.Status.DISPUTED: "Disputed",
}
MARKS = {
    "a": ("won", "lost"),
    "b": ("lost", "won"),
    "a-absent": ("absent", "won"),
    "b-absent": ("won", "absent"),
    "both-absent": ("absent", "absent"),
}


def names_in(campaign: Campaign) -> dict[str, str]:
    """What every entry is called, in one query and with no models built."""
    rows = campaign.entries.values_list("pk", "user__username", "guest")
    return {pk: username or guest or FORMER_PLAYER for pk, username, guest in rows}


@dataclass(frozen=True, slots=True)
class Game:
    """A line of a round. With no `b`, `a` has a bye or sits out."""

    id: str
    url: str
    table: str
    a_id: str
    b_id: str | None
    a: str
    b: str
    a_livery: Livery
    b_livery: Livery | None
    outcome: str
    """As the grid names it, or blank."""
    a_mark: str
    b_mark: str
    remark: str
    settled: bool


def _outcome(fixture: Any, result: Any) -> str:
    if result is None or fixture.b is None:
        return ""
    winner = {fixture.a: "a", fixture.b: "b"}.get(result.winner, "")
    if result.b is not None:
        return winner or "draw"
    return {"a": "b-absent", "b": "a-absent", "": "both-absent"}[winner]


def _remark(fixture: Any, result: Any, outcome: str) -> str:
    if fixture.state == Fixture.State.CANCELLED:
        return "Called off" if fixture.b else "Bye voided"
    if fixture.b is None:
        return "Bye" if result or fixture.knockout else "Sits out"
    return REMARKS.get(outcome) or REMARKS.get(result.status, "") if result else ""


def games_of(campaign: Campaign, fixtures: QuerySet[Fixture]) -> list[Game]:
    names, blank = names_in(campaign), "0" * 12
    liveries = {pk: worn(pk, look) for pk, look in campaign.entries.values_list("pk", "look")}
    url = reverse("campaigns:fixture", args=[blank])
    told = Result.objects.filter(fixture__in=fixtures).exclude(status=Result.Status.VOID)
    results = {
        r.fixture: r for r in told.values_list("fixture", "b", "winner", "status", named=True)
    }
    games = []
    for row in fixtures.values_list("pk", "table", "a", "b", "state", "knockout", named=True):
        outcome = _outcome(row, result := results.get(row.pk))
        a_mark, b_mark = MARKS.get(outcome, ("", ""))
        games.append(
            Game(
                id=row.pk,
                url=url.replace(blank, row.pk),
                table=str(row.table or ""),
                a_id=row.a,
                b_id=row.b,
                a=names[row.a],
                b=names[row.b] if row.b else "",
                a_livery=liveries[row.a],
                b_livery=liveries.get(row.b),
                outcome=outcome,
                a_mark=a_mark,
                b_mark=b_mark,
                remark=_remark(row, result, outcome),
                settled=row.state not in Fixture.UNSETTLED,
            )
        )
    return games


@dataclass(frozen=True)
class Round:
    number: int
    name: str
    scenario: str
    example: Fixture
    """One of its games."""
    knockout: bool
    games: list[Game]
    byes: list[Game]
    clock: Clock | None

    @cached_property
    def played(self) -> Scenario | None:
        """The mission of all its games. In a sector, each has its own."""
        return None if self.example.system_id else scenario_of(self.example)

    @cached_property
    def objectives(self) -> list[tuple[str, Objective]]:
        """Each objective of that mission, with its title, for a slip to tally."""
        mission = self.played.mission if self.played else None
        return [(objective_title(mission, o), o) for o in mission.objectives] if mission else []

    @property
    def settled(self) -> int:
        return sum(game.settled for game in self.games)

    @property
    def seats(self) -> list[tuple[str, str, str, str]]:
        """Each player's name, table, opponent and side, in the order of their names."""
        mission = self.played.mission if self.played else None
        a, b = (mission.side_name(side) if mission else "" for side in SIDES)
        seats = [(game.a, game.table, game.b, a) for game in self.games]
        seats += [(game.a, game.table, game.remark, "") for game in self.byes]
        seats += [(game.b, game.table, game.a, b) for game in self.games]
        return sorted(seats, key=lambda seat: plain(seat[0]))


def round_of(campaign: Campaign, number: int) -> Round | None:
    fixtures = campaign.fixtures.filter(round=number)
    if (first := fixtures.first()) is None:
        return None
    games = games_of(campaign, fixtures)
    timed = campaign.is_event and not campaign.finished and number == campaign.last_round
    return Round(
        number,
        campaign.round_name(number),
        "each system’s own mission" if first.system_id else first.scenario_name,
        first,
        first.knockout,
        [game for game in games if game.b_id],
        [game for game in games if not game.b_id],
        clock_of(campaign, number) if timed else None,
    )


@dataclass(frozen=True)
class Progress:
    """How far a campaign of rounds has come, and so what its organiser is offered next."""

    last: int
    players: int
    unsettled: int
    suggested: int | None
    next_name: str
    """Blank when no round can be paired yet, or any more."""
    cut_due: int | None
    """The size of the cut, if it is time for one."""
    is_over: bool

    @property
    def next(self) -> int:
        return self.last + 1

    @property
    def cut_sizes(self) -> list[int]:
        """The cuts that could be made now."""
        return [] if self.unsettled else [size for size in CUT_SIZES if size <= self.players]


def progress_of(campaign: Campaign) -> Progress:
    last, bracket = campaign.last_round, fold_bracket(campaign)
    players = campaign.entries.filter(status=Entry.Status.ACTIVE).count()
    unsettled = campaign.fixtures.filter(state__in=Fixture.UNSETTLED).count()
    suggested = campaign.format_rules.suggested_rounds(players)
    if bracket:
        over = bracket.is_over
        can_pair = not over and bracket.is_ready(campaign.stage_of(last + 1))
        name = campaign.round_name(last + 1) if can_pair else ""
        return Progress(last, players, unsettled, None, name, None, over)
    name = campaign.round_name(last + 1) if players > 1 else ""
    enough = suggested is not None and last >= suggested and not unsettled
    sizes = [size for size in CUT_SIZES if size <= min(campaign.top_cut or 0, players)]
    cut = max(sizes, default=None) if enough else None
    return Progress(last, players, unsettled, suggested, name, cut, False)


def next_step(campaign: Campaign, progress: Progress) -> str:
    """Say what its organiser should do next."""
    if not campaign.format_rules.has_rounds:
        return "Keep the battles coming"
    if progress.unsettled:
        return f"Gather the results of {campaign.round_phrase(progress.last)}"
    if progress.is_over:
        return "Crown the champion"
    if progress.cut_due:
        return "Make the cut"
    return f"Start {campaign.round_phrase(progress.next)}"


@dataclass(frozen=True)
class Contender:
    seed: str
    name: str
    mark: str = ""


@dataclass(frozen=True)
class Drawing:
    """The bracket: each stage's name and its ties, top to bottom."""

    stages: list[tuple[str, list[tuple[Contender, Contender]]]]
    champion: str


def _contender(bracket: Bracket, names: dict[str, str], slot: Slot, winner: Slot) -> Contender:
    if slot is None or slot == UNDECIDED:
        return Contender("", "To be decided" if slot else "No one", "unknown")
    mark = "" if winner == UNDECIDED else "won" if winner == slot else "lost"
    return Contender(str(bracket.seeds.index(slot) + 1), names[slot], mark)


def drawing_of(campaign: Campaign) -> Drawing | None:
    if (bracket := fold_bracket(campaign)) is None:
        return None
    names = names_in(campaign)
    stages = [
        (
            stage_name(len(bracket.seeds), stage),
            [
                (_contender(bracket, names, upper, won), _contender(bracket, names, lower, won))
                for upper, lower, won in ties
            ],
        )
        for stage, ties in enumerate(bracket.stages)
    ]
    return Drawing(stages, names.get(bracket.champion or "", ""))
