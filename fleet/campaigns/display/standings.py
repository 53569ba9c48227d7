"""What a campaign's pages show of its standings: the table, the chart and head-to-head records."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import ceil, floor

from django.db.models import Q
from django.template.defaultfilters import pluralize
from django.urls import reverse

from fleet.campaigns.models import FORMER_PLAYER, Campaign, Entry, Fixture, Result, Standing
from fleet.campaigns.models.livery import Livery, worn
from fleet.campaigns.season.glicko import Rating

GRID = 12
"""The head-to-head grid shows this many from the top. Each entry's page has its own in full."""
CHARTED = 8
WIDTH, HEIGHT, LEFT, MARGIN = 560, 240, 52, 12
_LINES = Standing.objects.values_list(
    *("entry", "entry__user__username", "entry__guest", "entry__name", "entry__status"),
    *("entry__look", "rank", "rating", "deviation", "wins", "draws", "losses", "points"),
    *("tiebreak", "byes"),
    named=True,
)


@dataclass(frozen=True, slots=True)
class Row:
    """Figures are text already: formatting numbers in a template is most of a long table's cost."""

    entry: str
    url: str
    rank: str
    player: str
    fleet: str
    rating: str
    deviation: str
    record: str
    points: str
    tiebreak: str
    playing: bool
    has_played: bool
    livery: Livery
    remarks: str
    """The fleet, and any rounds that had no game."""


def _remarks(fleet: str, byes: int, walkovers: int, sat_out: int) -> str:
    remarks = [
        fleet,
        byes and f"{byes} bye{pluralize(byes)}",
        walkovers and f"{walkovers} walkover{pluralize(walkovers)}",
        sat_out and f"sat out {sat_out}",
    ]
    return " · ".join(str(remark) for remark in remarks if remark)


def table_rows(campaign: Campaign) -> list[Row]:
    byes, sat_out = Counter[str](), Counter[str]()
    if campaign.format_rules.has_rounds:
        alone = campaign.fixtures.filter(b=None, knockout=False, state=Fixture.State.SETTLED)
        left_out = byes if campaign.format_rules.byes_score else sat_out
        left_out.update(alone.values_list("a", flat=True))
    blank, shared = "0" * 12, campaign.format_rules.shared_ranks(campaign)
    url = reverse("campaigns:entry", args=[blank]) + campaign.key_query
    return [
        Row(
            entry=row.entry,
            url=url.replace(blank, row.entry, 1),
            rank=str(shared.get(row.entry, row.rank)),
            player=row.entry__user__username or row.entry__guest or FORMER_PLAYER,
            fleet=row.entry__name,
            rating=f"{row.rating:.0f}",
            deviation=f"{row.deviation:.0f}",
            record=f"{row.wins}–{row.draws}–{row.losses}",
            points=str(row.points),
            tiebreak=str(row.tiebreak),
            playing=row.entry__status == Entry.Status.ACTIVE,
            has_played=any((row.wins, row.draws, row.losses, row.points)),
            livery=worn(row.entry, row.entry__look),
            remarks=_remarks(
                row.entry__name, byes[row.entry], row.byes - byes[row.entry], sat_out[row.entry]
            ),
        )
        for row in _LINES.filter(campaign=campaign.pk)
    ]


@dataclass(frozen=True)
class Lead:
    row: Row
    title: str
    margin: str
    """How far ahead they are, as a phrase. The knockout rounds have no margin."""


def lead_of(campaign: Campaign, rows: Sequence[Row], has_champion: bool) -> Lead | None:
    """Say who leads, once anyone has played. `has_champion` is for a bracket that is over."""
    if not rows or not rows[0].has_played:
        return None
    title = "Champion" if has_champion else title_of_first(campaign)
    if campaign.seeds or len(rows) < 2:
        return Lead(rows[0], title, "")
    first, second = rows[:2]
    if campaign.format_rules.points_note:
        gap, unit = int(first.points) - int(second.points), "point"
    else:
        gap, unit = int(first.rating) - int(second.rating), "rating point"
    ahead = f"{gap} {unit}{pluralize(gap)} ahead of {second.player}"
    return Lead(first, title, ahead if gap else f"Level with {second.player} on {unit}s")


def title_of_first(campaign: Campaign) -> str:
    if not campaign.finished:
        return "Leader"
    return "Champion" if campaign.format_rules.has_champion(campaign) else "First"


@dataclass(frozen=True)
class Series:
    row: Row
    points: str
    x: int
    y: int
    """Where the line ends."""


@dataclass(frozen=True)
class Chart:
    series: list[Series]
    levels: list[tuple[int, int]]
    """Each rating that has a grid line, and its height."""
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT


def rating_chart(campaign: Campaign, rows: Sequence[Row]) -> Chart | None:
    trails = {}
    stored = campaign.standings.filter(entry__in=[row.entry for row in rows])
    for entry, trail, *record in stored.values_list("entry", "trail", "wins", "draws", "losses"):
        if trail:
            whole = len(trail) == sum(record)
            trails[entry] = [[0, round(Rating().value)], *trail] if whole else trail
    if not trails:
        return None
    games, ratings = zip(*(point for trail in trails.values() for point in trail), strict=True)
    step = 100 * max(1, ceil((max(ratings) - min(ratings)) / 500))
    low, high = floor((min(ratings) - 1) / step) * step, ceil((max(ratings) + 1) / step) * step
    first, last = min(games), max(games)

    def place(game: int, rating: int) -> tuple[int, int]:
        x = LEFT + (game - first) / (last - first) * (WIDTH - LEFT - MARGIN)
        return round(x), round(MARGIN + (high - rating) / (high - low) * (HEIGHT - 2 * MARGIN))

    series = []
    for row in rows:
        if trail := trails.get(row.entry):
            points = [place(*point) for point in (*trail, (last, trail[-1][1]))]
            series.append(Series(row, " ".join(f"{x},{y}" for x, y in points), *points[-1]))
    return Chart(series, [(level, place(first, level)[1]) for level in range(low, high + 1, step)])


@dataclass(frozen=True)
class Rivalry:
    wins: int
    draws: int
    losses: int

    def __str__(self) -> str:
        return f"{self.wins}–{self.draws}–{self.losses}"

    @property
    def mood(self) -> str:
        return "good" if self.wins > self.losses else "bad" if self.wins < self.losses else ""


def rivalries(campaign: Campaign, entries: Collection[str]) -> dict[tuple[str, str], Rivalry]:
    """By one of these entries, and any opponent."""
    winners: dict[tuple[str, str], Counter[str | None]] = defaultdict(Counter)
    games = campaign.results.filter(
        Q(a__in=entries) | Q(b__in=entries), status=Result.Status.CONFIRMED, b__isnull=False
    )
    for a, b, winner in games.order_by().values_list("a", "b", "winner"):
        for pair in ((a, b), (b, a)):
            if pair[0] in entries:
                winners[pair][winner] += 1
    return {(a, b): Rivalry(won[a], won[None], won[b]) for (a, b), won in winners.items()}


def head_to_head(campaign: Campaign, rows: Sequence[Row]) -> list[tuple[Row, list[Rivalry | None]]]:
    rows = rows[:GRID]
    met = rivalries(campaign, {row.entry for row in rows})
    grid = [(row, [met.get((row.entry, other.entry)) for other in rows]) for row in rows]
    return grid if any(any(cells) for _, cells in grid) else []
