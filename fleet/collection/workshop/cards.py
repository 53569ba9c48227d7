"""The live card beside an editor. The page asks for it after each edit, so no edit waits for it."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.lists import Listing
from fleet.accounts.models import SignedInRequest
from fleet.collection.army_lists.book import ace_aboard
from fleet.collection.workshop.bench import Bench, known_as


def _suited(bench: Bench, editor: str, item: str) -> list[Listing]:
    """List the ships whose cards can show what is being edited."""
    army = bench.army
    if editor == "design":
        return [army.ships[bench.shown.place_of(item)]]
    if editor == "pilot":
        return army.ships_for(known_as(army.aces, item))
    if editor == "weapon":
        weapon = known_as(army.armoury, item)
        return [ship for ship in army.ships if weapon in ship.design.weapons] or list(army.ships)
    return list(army.ships)


def _ship(bench: Bench, listing: Listing, editor: str, item: str) -> engine.Ship:
    if editor == "pilot":
        return ace_aboard(bench.rules, known_as(bench.army.aces, item), listing)
    ship, weapons = listing.ship(bench.rules), listing.design.weapons
    if editor == "weapon" and (weapon := known_as(bench.army.armoury, item)) not in weapons:
        return replace(ship, design=replace(ship.design, weapons=(*weapons[:-1], weapon)))
    return ship


@login_required
@require_safe
def card(request: SignedInRequest, pk: str) -> HttpResponse:
    """A faction with no ships yet is shown on a stock one."""
    bench = Bench.open(request.user, pk)
    editor, item = request.GET.get("editor", ""), request.GET.get("item", "")
    deck = _suited(bench, editor, item) or [Listing(design=bench.rules.stock.designs[0])]
    numbers = {str(place): place for place in range(len(deck))}
    listing = deck[place := numbers.get(request.GET.get("card", ""), 0)]
    is_listed = listing in bench.army.ships
    context = {
        "rules": bench.rules,
        "flag": bench.army.faction,
        "ship": _ship(bench, listing, editor, item),
        "picture": bench.shown.picture(bench.army.ships.index(listing)) if is_listed else None,
        "is_listed": is_listed,
        "place": place,
        "count": len(deck),
        "before": (place - 1) % len(deck),
        "after": (place + 1) % len(deck),
    }
    return render(request, "collection/workshop/card.html", context)
