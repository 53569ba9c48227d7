"""A player's campaigns as plain JSON, for the archive of their account."""

from typing import Any

from django.db.models import Q

from battles.engine.core.fleet import Side
from battles.engine.core.fleetfile import write_pilot
from fleet.accounts.models import User
from fleet.campaigns.models import Entry, Result, Standing
from fleet.campaigns.recompute import FIGURES, squadron_of

Json = dict[str, Any]


def history_of(user: User) -> list[Json]:
    """One object for each of their entries, oldest first."""
    return [_entry(entry) for entry in Entry.objects.filter(user=user).select_related("campaign")]


def _entry(entry: Entry) -> Json:
    campaign = entry.campaign
    games = campaign.results.filter(Q(a=entry) | Q(b=entry)).order_by("created")
    pins = entry.pins.exclude(place=None).order_by("place")
    return {
        "campaign": campaign.name,
        "game": campaign.game,
        "format": campaign.format,
        "entered": entry.created.isoformat(),
        "status": entry.status,
        "standing": Standing.objects.filter(entry=entry).values(*FIGURES).first(),
        "fleets": [pin.fleet for pin in pins],
        "surcharge": entry.surcharge,
        "results": [_result(entry, game) for game in games.select_related("a__user", "b__user")],
        "careers": _careers(entry),
        "purchases": [
            {"date": made.created.isoformat(), "what": str(made), "cost": made.details["cost"]}
            for made in entry.purchases.filter(taken_back=False).exclude(offer="")
        ],
    }


def _result(entry: Entry, result: Result) -> Json:
    side: Side = "a" if result.a_id == entry.pk else "b"
    opponent = result.b if side == "a" else result.a
    no_winner = "lost" if result.kind == Result.Kind.FORFEIT else "drew"
    return {
        "date": result.created.isoformat(),
        "kind": result.kind,
        "status": result.status,
        "opponent": str(opponent) if opponent else None,
        "verdict": {None: no_winner, entry.pk: "won"}.get(result.winner_id, "lost"),
        "score": result.scores.get(side),
        "notes": result.notes,
        "ships": [
            {"design": s.design, "crew": s.names, "fate": s.fate, "kills": s.kills}
            for s in result.flown[side]
        ],
    }


def _careers(entry: Entry) -> list[Json]:
    if (squadron := squadron_of(entry)) is None:
        return []
    return [
        {
            "pilot": write_pilot(squadron.pilot(key)),
            "status": career.status,
            "experience": career.experience,
            "kills": career.kills,
            "sorties": career.sorties,
        }
        for key, career in squadron.record.careers.items()
    ]
