"""A campaign's standings and results, as CSV files."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from fleet.campaigns.models import Campaign, Result
from fleet.campaigns.recompute import standings_of
from fleet.exchange.exports import MEDIA_TYPES, download_name
from fleet.exchange.sheets.cell_values import Cell
from fleet.exchange.sheets.grids import write_csv


def _standings(campaign: Campaign) -> Iterator[list[Cell]]:
    yield [
        *("Rank", "Player", "Fleet", "Status", "Points", "Tie-break", "Wins", "Draws", "Losses"),
        *("Byes and walkovers", "Rating", "Deviation"),
    ]
    for line in standings_of(campaign):
        entry = line.entry
        yield [
            *(line.rank, str(entry), entry.name, entry.get_status_display()),
            *(line.points, line.tiebreak, line.wins, line.draws, line.losses, line.byes),
            *(round(line.rating), round(line.deviation)),
        ]


def _how(result: Result) -> str:
    """Clubs' formulas look for these words, so they stay as they are when the pages' change."""
    if result.kind != Result.Kind.ENGINE:
        return result.how
    return "Flown in a match" if result.in_browser else "Fought by the engine"


def _results(campaign: Campaign) -> Iterator[list[Cell]]:
    yield [
        "Round",
        "Table",
        "Player",
        "Opponent",
        "Winner",
        "Score",
        "Opponent’s score",
        "How",
        "When",
    ]
    counted = campaign.results.filter(status=Result.Status.CONFIRMED).defer("sorties", "notes")
    people = ("fixture__a__user", "fixture__b__user", "winner__user")
    for result in counted.select_related(*people).order_by(
        "fixture__round", "fixture__table", "place"
    ):
        fixture = result.fixture
        yield [
            *(fixture.round or "", fixture.table or "", str(fixture.a), str(fixture.b or "")),
            str(result.winner or ""),
            *(result.scores.get("a", ""), result.scores.get("b", "")),
            *(_how(result), result.created.isoformat(timespec="seconds")),
        ]


SHEETS = {"standings": _standings, "results": _results}


@require_safe
def export(request: HttpRequest, pk: str, sheet: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    name = download_name(f"{sheet} {campaign}", "csv")
    headers = {
        "Content-Disposition": content_disposition_header(True, name) or "",
        "Cache-Control": "private, no-cache",
    }
    return HttpResponse(write_csv(SHEETS[sheet](campaign)), MEDIA_TYPES["csv"], headers=headers)
