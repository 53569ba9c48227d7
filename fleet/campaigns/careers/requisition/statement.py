"""Where an entry's requisition came from and went, in words."""

from dataclasses import dataclass

from fleet.campaigns.models import Entry, Result
from fleet.campaigns.season.careers import Transaction
from fleet.campaigns.season.log import Bought, Game, Pinned, Supply
from fleet.campaigns.season.squadron import Squadron


@dataclass(frozen=True)
class StatementLine:
    what: str
    earned: int
    spent: int
    balance: int
    result: str | None


def statement_of(entry: Entry, squadron: Squadron) -> list[StatementLine]:
    """Newest first."""
    transactions = squadron.record.statement[::-1]
    games = Result.objects.select_related("a__user", "b__user").defer("sorties", "notes")
    results = games.in_bulk([t.event.result for t in transactions if isinstance(t.event, Game)])
    opponents = {pk: r.b if r.a_id == entry.pk else r.a for pk, r in results.items()}
    return [_line(transaction, opponents) for transaction in transactions]


def _line(transaction: Transaction, opponents: dict[str, Entry | None]) -> StatementLine:
    result, losses = None, "; replaced losses" * bool(transaction.spent)
    match event := transaction.event:
        case Game():
            result = event.result
            what = f"{event.verdict.capitalize()} against {opponents[result]}{losses}"
        case Bought():
            what = event.label
        case Supply():
            what = event.source + losses
        case Pinned():
            what = f"Refitted{'; handed back purchases' * bool(transaction.earned)}{losses}"
        case _:
            what = "Replaced losses"
    return StatementLine(what, transaction.earned, transaction.spent, transaction.balance, result)
