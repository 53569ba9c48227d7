"""The menu: four things that people come to do, and the pages of whichever they are doing."""

from dataclasses import dataclass
from functools import cache

from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from fleet.manual.help import help_url


@dataclass(frozen=True)
class Place:
    label: str
    route: str
    covers: str
    """The namespaces, and single routes of other namespaces, that count as being here."""
    needs_account: bool = False


# A section leads to its first place.
SECTIONS = {
    "Build": (
        Place("Fleets", "fleets:list", "fleets exchange:import_fleet exchange:preview"),
        Place("Designs", "designs:list", "designs", needs_account=True),
        Place("Roster", "pilots:list", "pilots exchange:import_roster", needs_account=True),
        Place(
            "Factions",
            "factions:list",
            "factions workshop army_lists exchange:import_army lab:faction",
            needs_account=True,
        ),
        Place("Traits", "traits:list", "traits", needs_account=True),
        Place("Hangar", "sharing:hangar", "sharing"),
    ),
    "Play": (
        Place("Battles", "battles:list", "battles matches"),
        Place("Missions", "missions:list", "missions exchange:import_mission"),
        Place("Lab", "lab:home", "lab"),
        Place("Rules", "battles:rules", "battles:rules battles:rulebook"),
    ),
    "Campaign": (
        Place("Campaigns", "campaigns:list", "campaigns"),
        Place(
            "Operations",
            "campaigns:operations",
            "campaigns:operations campaigns:operation campaigns:new_operation "
            "campaigns:edit_operation campaigns:scene",
        ),
        Place("Clubs", "clubs:list", "clubs"),
    ),
    "Print": (Place("Print", "cards:home", "cards"),),
}
ON_EVERY_PAGE = {
    "home": "home",
    "search": "search",
    "inbox": "notices:inbox",
    "account": "accounts:home",
}
PLACES = {
    name: place for places in SECTIONS.values() for place in places for name in place.covers.split()
}


@dataclass(frozen=True)
class Menu:
    sections: SafeString
    places: SafeString
    """The links to the places of the current section, if it has several."""
    urls: dict[str, str]
    """The addresses that every page links to, which are slow to work out each time."""
    help: str
    """The address of the part of the manual that explains this page."""


def _links(links: list[tuple[str, str, bool]]) -> SafeString:
    """Draw links, each given as its label, its route and whether it is the current one."""
    current = SafeString(' aria-current="true"')
    parts = ((reverse(route), current if is_here else "", label) for label, route, is_here in links)
    return format_html_join("", '<a href="{}"{}>{}</a>', parts)


@cache
def _menu_at(here: Place | None, signed_in: bool, route: str) -> Menu:
    sections = [(label, places[0].route, here in places) for label, places in SECTIONS.items()]
    beside = [
        (place.label, place.route, place == here)
        for places in SECTIONS.values()
        if here in places and len(places) > 1
        for place in places
        if signed_in or not place.needs_account
    ]
    urls = {name: reverse(route) for name, route in ON_EVERY_PAGE.items()}
    urls["icon"] = static("site/icon.svg")
    return Menu(_links(sections), _links(beside), urls, help_url(route))


def menu_for(request: HttpRequest) -> Menu:
    match = request.resolver_match
    here = PLACES.get(match.view_name, PLACES.get(match.namespace)) if match else None
    # A request that is refused early has an error page, but no user yet.
    signed_in = hasattr(request, "user") and request.user.is_authenticated
    return _menu_at(here, signed_in, match.view_name if match else "")
