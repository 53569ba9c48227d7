"""The ships that fly in a game: the same for its page, table mode, its report and the engine."""

from collections.abc import Mapping

from django.db.models import Q

from battles.engine.core.fleet import OPPONENT, SIDES, Side
from fleet.campaigns.models import Campaign, Entry, Fixture, Result
from fleet.campaigns.recompute import squadrons
from fleet.campaigns.season.log import Game, Sortie, Verdict
from fleet.campaigns.season.squadron import Flyer, Squadron
from fleet.campaigns.sector.garrisons import garrison_against


def squadrons_today(
    campaign: Campaign, sides: Mapping[Side, Entry], fixture: Fixture | None = None
) -> dict[Side, Squadron]:
    """With reports of earlier games that still wait counted as they stand.

    A side with no fleet is left out.
    """
    found = squadrons(campaign, sides.values())
    waiting = campaign.results.filter(Q(a__in=found) | Q(b__in=found), status__in=Result.WAITING)
    for result in waiting.order_by("created"):
        if fixture and result.fixture_id == fixture.pk:
            break
        for side, entry in zip(SIDES, (result.a_id, result.b_id), strict=True):
            if entry in found:
                verdicts: dict[str | None, Verdict] = {None: "drew", entry: "won"}
                verdict = verdicts.get(result.winner_id, "lost")
                found[entry].record.add(Game(result.pk, verdict, result.seed, result.flown[side]))
    for side, defender in sides.items():
        if defender.is_garrison:
            attacker = found.get(sides[OPPONENT[side]].pk)
            found[defender.pk] = garrison_against(campaign, defender, attacker)
    return {side: found[entry.pk] for side, entry in sides.items() if entry.pk in found}


def flyers_of(campaign: Campaign, side: Side, both: Mapping[Side, Squadron]) -> list[Flyer]:
    """Every ship that this side may fly, with its promotions, stand-ins and hires."""
    if side not in both:
        return []
    if OPPONENT[side] not in both:
        return both[side].ready
    return both[side].muster(both[OPPONENT[side]], campaign.underdog)


def muster(
    campaign: Campaign, a: Entry, b: Entry, fixture: Fixture | None = None
) -> dict[Side, list[Sortie]]:
    """The ships that each side would bring today, all unharmed."""
    both = squadrons_today(campaign, {"a": a, "b": b}, fixture)
    return {side: [f.sortie() for f in flyers_of(campaign, side, both)] for side in SIDES}
