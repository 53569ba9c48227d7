"""What the builder offers to add: a list's ships and aces, or else the owner's designs."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet

from battles.alphabet import plain
from battles.art import silhouette_of
from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.lists import Ace, Listing, recruit_for
from battles.engine.core.ruleset import RuleSet
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.models import Design
from fleet.collection.fleets.models import Fleet

OFFERED_DESIGNS = 60
"""So many of the owner's newest are offered. The rest are found by searching."""


@dataclass(frozen=True, kw_only=True)
class Offer:
    design_id: str
    name: str
    note: str
    silhouette: str
    points: int
    slot: str = ""
    """The key of this offer in what `how_many_left` returns."""
    left: str = ""
    ace: Ace | None = None


def _as_added(
    rules: RuleSet, design: engine.Design, skill: str, listing: Listing | None = None
) -> engine.Ship:
    """Crew the ship as adding it would. With no `skill`, its seats stay empty."""
    if not skill:
        return engine.Ship(design=design)
    recruit = recruit_for(rules, listing, "Recruit", skill)
    return engine.Ship(design=design, crew=dict.fromkeys(rules.seats_of(design), recruit))


def design_offers(
    fleet: Fleet, skill: str, found: QuerySet[Design] | None = None
) -> dict[str, object]:
    """The owner's designs and then stock, or else only those that a search has `found`."""
    designs = Design.objects.filter(game=fleet.game).order_by("-created")
    stock = list(designs.stock()) if found is None else []
    searched = designs.filter(owner=fleet.owner_id) if found is None else found
    own = list(searched[: OFFERED_DESIGNS + 1])
    offers = _designs_on_offer(fleet, sorted(own[:OFFERED_DESIGNS], key=plain), stock, skill)
    return {"offers": list(offers), "has_more": len(own) > OFFERED_DESIGNS}


def _designs_on_offer(
    fleet: Fleet, owned: list[Design], stocked: list[Design], skill: str
) -> Iterator[Offer]:
    """Price each design for the fleet's faction, leaving out stock that the owner has copied."""
    own = [(design, design.snapshot()) for design in owned]
    stock = ((design, design.snapshot()) for design in stocked)
    held, flag = [content for _, content in own], fleet.flag
    for design, content in own + [pair for pair in stock if pair[1] not in held]:
        yield Offer(
            design_id=design.pk,
            name=design.name,
            note=design.ship_class + ("" if design.owner_id else " · stock"),
            silhouette=silhouette_of(design, fleet.rules),
            points=fleet.rules.points(_as_added(fleet.rules, content, skill), flag),
        )


def ships_on_offer(edition: Edition, left: Mapping[str, str], skill: str) -> Iterator[Offer]:
    rules, flag = edition.rules, edition.army.faction
    for pk, listing in edition.listings.items():
        yield Offer(
            design_id=pk,
            name=listing.name,
            note=listing.design.ship_class,
            silhouette=silhouette_of(listing.design, edition.rules),
            points=rules.points(_as_added(rules, listing.design, skill, listing), flag),
            slot=pk,
            left=left.get(pk, ""),
        )


def aces_on_offer(edition: Edition, left: Mapping[str, str], skill: str) -> Iterator[Offer]:
    """Offer each ace in the first ship that they may fly. A seat's list puts them in others."""
    rules, army = edition.rules, edition.army
    for number, ace in enumerate(army.aces, 1):
        listing = edition.listings[pk := edition.first_ship_of(ace)]
        ship = _as_added(rules, listing.design, skill, listing)
        aboard = engine.Ship(design=ship.design, crew=ship.crew | {"pilot": ace.pilot})
        yield Offer(
            design_id=pk,
            name=ace.name,
            note=f"with {listing.name}",
            silhouette=silhouette_of(listing.design, rules),
            points=rules.points(aboard, army.faction),
            slot=f"ace-{number}",
            left=left[f"ace-{number}"],
            ace=ace,
        )


def how_many_left(fleet: Fleet, content: engine.Fleet) -> dict[str, str]:
    """Say how many more of each limited ship (by id) and each ace (`ace-1`, …) may be added."""
    if not (edition := fleet.edition):
        return {}
    size = fleet.totals.points if fleet.points_limit is None else fleet.points_limit
    held = Counter(ship.design.name for ship in content.ships)
    left = {
        pk: _left(held[listing.name], listing.least, listing.allowance(size))
        for pk, listing in edition.listings.items()
        if listing.limits
    }
    flying = {pilot.name for ship in content.ships for pilot in ship.crew.values()}
    for number, ace in enumerate(edition.army.aces, 1):
        left[f"ace-{number}"] = "fielded" if ace.name in flying else ""
    return left


def _left(held: int, least: int, allowed: int | None) -> str:
    words = [f"{least - held} needed"] if held < least else []
    if allowed is not None:
        spare = allowed - held
        words.append(f"{-spare} too many" if spare < 0 else f"{spare or 'none'} left")
    return ", ".join(words)
