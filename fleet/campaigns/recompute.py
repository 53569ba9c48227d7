"""Reads a campaign's log, folds it, and rewrites the cached standings and careers."""

from collections.abc import Collection, Iterable, Mapping

import msgspec
from django.db.models import Q, TextField
from django.db.models.functions import Cast

from fleet.campaigns.models import Campaign, Career, Entry, Result, Standing
from fleet.campaigns.models.livery import livery_of
from fleet.campaigns.season.bracket import Bracket
from fleet.campaigns.season.careers import Record
from fleet.campaigns.season.log import Event, Game, Sortie, Surcharge, Verdict
from fleet.campaigns.season.squadron import Squadron
from fleet.campaigns.season.standings import Line, Score, fold

TRAIL = 60
"""How many of an entry's latest ratings the chart draws."""
FIGURES = [field.name for field in Standing._meta.fields if not field.is_relation]

_read_sorties = msgspec.json.Decoder(dict[str, tuple[Sortie, ...]]).decode


def recompute(campaign: Campaign, entries: Collection[Entry] | None = None) -> None:
    """Call in the transaction that changed the log. Only these entries' careers can have moved."""
    campaign.format_rules.review(campaign)
    entries = campaign.format_rules.careers_moved(campaign, entries)
    _write_standings(campaign)
    write_careers(campaign, list(campaign.entries.all()) if entries is None else entries)


def fold_table(campaign: Campaign) -> list[Line]:
    admitted = campaign.entries.exclude(status=Entry.Status.WAITING).values_list("pk", flat=True)
    confirmed = campaign.results.filter(status=Result.Status.CONFIRMED).order_by("place")
    counted = confirmed.exclude(pk__in=campaign.format_rules.discounts(campaign).set_aside)
    scores = [Score(*row) for row in counted.values_list("a", "b", "winner", "fixture__knockout")]
    return campaign.format_rules.rank(campaign, fold(list(admitted), scores))


def fold_bracket(campaign: Campaign) -> Bracket | None:
    """None before the cut."""
    if not campaign.seeds:
        return None
    games = campaign.results.filter(status=Result.Status.CONFIRMED, fixture__knockout=True)
    winners = {
        (campaign.stage_of(number or 0), a): winner
        for number, a, winner in games.values_list("fixture__round", "fixture__a", "winner")
    }
    return Bracket(campaign.seeds, winners)


def _write_standings(campaign: Campaign) -> None:
    stored = {row["entry"]: row for row in campaign.standings.values("entry", *FIGURES)}
    changed = []
    for rank, line in enumerate(fold_table(campaign), 1):
        figures = {
            "rank": rank,
            "rating": line.rating.value,
            "deviation": line.rating.deviation,
            "wins": line.count(1),
            "draws": line.count(0.5),
            "losses": line.count(0),
            "byes": line.byes,
            "points": line.points,
            "tiebreak": line.tiebreak,
            "trail": [list(point) for point in line.trail[-TRAIL:]],
        }
        if stored.get(line.entry) != {"entry": line.entry, **figures}:
            changed.append(Standing(entry_id=line.entry, campaign=campaign, **figures))
    Standing.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["entry"], update_fields=FIGURES
    )


def squadrons(campaign: Campaign, entries: Iterable[Entry]) -> dict[str, Squadron]:
    """By entry, folded afresh in a few queries. An entry with no approved fleet has none."""
    by_id = {entry.pk: entry for entry in entries}
    logs: dict[str, dict[float, Event]] = {}
    for pin in campaign.pins.filter(entry__in=by_id):
        if pin.place is not None:
            logs.setdefault(pin.entry_id, {})[pin.place] = pin.event
    for purchase in campaign.purchases.filter(entry__in=logs, taken_back=False):
        logs[purchase.entry_id][purchase.place] = purchase.event
    games = campaign.results.filter(
        Q(a__in=logs) | Q(b__in=logs), status=Result.Status.CONFIRMED, b__isnull=False
    ).annotate(text=Cast("sorties", TextField()))
    discounts = campaign.format_rules.discounts(campaign)
    for pk, place, a, b, winner, seed, text in games.order_by().values_list(
        "pk", "place", "a", "b", "winner", "seed", "text"
    ):
        if pk in discounts.set_aside:
            continue
        sorties, is_repeat = _read_sorties(text), pk in discounts.repeats
        for side, entry in (("a", a), ("b", b)):
            if entry in logs and place is not None:
                logs[entry][place] = Game(
                    pk, _verdict(entry, winner), seed, sorties[side], is_repeat
                )
    for entry, place, supply in campaign.format_rules.supplies(campaign):
        if entry in logs:
            # A reward has the place of the game that earned it, and comes just after that.
            logs[entry][place + 0.5] = supply
    return {pk: _folded(campaign, by_id[pk], log) for pk, log in logs.items()}


def _folded(campaign: Campaign, entry: Entry, log: dict[float, Event]) -> Squadron:
    for place, surcharge in entry.surcharges:
        log[place] = Surcharge(**surcharge)
    record = Record(campaign.terms, map(log.__getitem__, sorted(log)))
    return Squadron(campaign.rules, record, entry.picks, entry.reserves)


def squadron_of(entry: Entry) -> Squadron | None:
    return squadrons(entry.campaign, [entry]).get(entry.pk)


def _verdict(entry: str, winner: str | None) -> Verdict:
    return "drew" if winner is None else "won" if winner == entry else "lost"


def write_careers(campaign: Campaign, entries: Collection[Entry]) -> None:
    """Rewrite what is cached of these entries' fleets: their pilots' careers, and their livery."""
    fleets = squadrons(campaign, entries)
    _write_liveries(entries, fleets)
    Career.objects.filter(entry__in=entries).delete()
    Career.objects.bulk_create(
        Career(
            campaign=campaign,
            entry_id=entry,
            pilot=key,
            name=career.pilot.name,
            stars=squadron.rules.rank_of(squadron.pilot(key)).stars,
            experience=career.experience,
            kills=career.kills,
            sorties=career.sorties,
            status=career.status,
            may_pick=squadron.may_pick(key),
            fell_in=career.fell_in or "",
            ace_in=career.ace_in or "",
        )
        for entry, squadron in fleets.items()
        for key, career in squadron.record.careers.items()
    )


def _write_liveries(entries: Collection[Entry], fleets: Mapping[str, Squadron]) -> None:
    changed = []
    for entry in entries:
        found = fleets.get(entry.pk)
        look = list(livery_of(found.pinned.fleet, found.rules)) if found else []
        if look != entry.look:
            entry.look = look
            changed.append(entry)
    Entry.objects.bulk_update(changed, ["look"])


def standings_of(campaign: Campaign) -> list[Standing]:
    """The stored standings, where players who share a place have the same rank."""
    lines = list(campaign.standings.select_related("entry__user").defer("trail"))
    shared = campaign.format_rules.shared_ranks(campaign)
    for line in lines:
        line.rank = shared.get(line.entry_id, line.rank)
    return lines


def standing_of(entry: Entry) -> Standing | None:
    """One entry's line of `standings_of`, if it has one."""
    if line := Standing.objects.filter(entry=entry).first():
        shared = entry.campaign.format_rules.shared_ranks(entry.campaign)
        line.rank = shared.get(entry.pk, line.rank)
    return line
