"""A faction as a printed book, or as a deck for Tabletop Simulator."""

from collections.abc import Callable, Iterable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.engine.core.declarations import Trait
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Ship
from battles.engine.core.sheet import Mount
from battles.lore import Block, Span, as_blocks, as_plain
from fleet.cards.content import arcs_in_words
from fleet.cards.decks import deck_zip
from fleet.cards.forms import PrintForm
from fleet.cards.options import USUAL, PrintOptions
from fleet.cards.press import Job, Json, Printed
from fleet.cards.stored import download
from fleet.collection.army_lists.book import AceEntry, Book, Entry, figures_of
from fleet.collection.army_lists.presentation import find_shown
from fleet.collection.factions.emblems import emblem_bytes

MOST_STORY_LINES = 14

Pictures = Callable[[int], bytes | None]
"""Fetches the picture of the ship at a place in the list."""


def _cards(book: Book, job: Job, picture: Pictures) -> list[Json]:
    if not book.entries:
        raise BadInput(f"{book.army.name} has no ships, so there is nothing to print.")
    # A listed ship's card names no crew.
    return [
        job.card(book.rules, Ship(design=entry.listing.design), picture(place))
        | {"points": entry.points}
        for place, entry in enumerate(book.entries)
    ]


def army_book(
    book: Book,
    label: str,
    options: PrintOptions = USUAL,
    picture: Pictures = lambda place: None,
    note: str = "",
) -> Printed:
    """Print its cover, contents, lore, rules, ships, named pilots, points and cards."""
    army, rules = book.army, book.rules
    job = Job(army.faction, save_ink=options.save_ink, uploads=emblem_bytes)
    cards = _cards(book, job, picture)
    data: Json = {
        "name": army.name,
        "game": rules.name,
        "size": options.size,
        "paper": options.paper,
        "backs": options.backs,
        "cards": cards,
    }
    if options.cards_only:
        return job.run("pack", data | {"faction": army.name, "extras": None}, "pdf")
    data |= {
        "label": label,
        "note": as_blocks(note),
        "lore": as_blocks(army.faction.lore),
        "style": " ".join(book.profile.sentences),
        "faction-traits": _rules(rules.traits[ref] for ref in army.faction.traits),
        "traits": _rules(book.glossary),
        "armoury": [_weapon(mount) for mount in book.armoury],
        "ranks": [rank.name for rank in rules.ranks],
        "ships": [_ship(entry, card) for entry, card in zip(book.entries, cards, strict=True)],
        "aces": [_ace(entry) for entry in book.aces],
    }
    return job.run("book", data, "pdf")


def _story(text: str) -> list[Block]:
    """An entry is never split between pages, so a story of very many lines is run together."""
    if text.count("\n") > MOST_STORY_LINES:
        return [Block(lines=[[Span(as_plain(text))]])]
    return as_blocks(text)


def _rules(traits: Iterable[Trait]) -> list[Json]:
    """A book has room for an own trait's flavour, which a card has not."""
    return [
        {"name": trait.name, "text": trait.text, "hindrance": trait.hindrance}
        | {"flavour": trait.own.flavour if trait.own else ""}
        for trait in traits
    ]


def _weapon(mount: Mount) -> Json:
    return {"name": mount.name, "text": f"{figures_of(mount)}; {arcs_in_words(mount)}"}


def _ship(entry: Entry, card: Json) -> Json:
    listing = entry.listing
    options = (
        f"{o.name}{f' for its {o.instead_of}' if o.instead_of else ''} ({o.points:+d})"
        for o in entry.options
    )
    about = (listing.design.ship_class, listing.limits, listing.adjustment)
    return {
        "name": listing.name,
        "about": " · ".join(filter(None, about)),
        "limits": listing.limits,
        "story": _story(listing.story),
        "options": ", ".join(options),
        "points": entry.points,
        "by-rank": ["–" if points is None else str(points) for points in entry.by_rank],
        "art": card["art"],
    }


def _ace(entry: AceEntry) -> Json:
    return {
        "name": entry.ace.name,
        "stars": entry.rank.stars,
        "about": " · ".join([entry.rank.name, *(talent.name for talent in entry.talents)]),
        "story": _story(entry.ace.story),
        "ships": ", ".join(f"{price.name} ({price.points})" for price in entry.prices),
    }


@require_safe
def pdf(request: HttpRequest, kind: str, pk: str) -> HttpResponse:
    shown, options = find_shown(request, kind, pk), PrintForm(request.GET).options()
    note = shown.edition.note if shown.edition and not shown.draft else ""
    printed = army_book(shown.book, shown.label, options, shown.picture, note)
    name = f"{shown.army.name}, {shown.label.lower()}"
    return download(printed, f"{name} cards" if options.cards_only else name, "pdf")


@require_safe
def deck(request: HttpRequest, kind: str, pk: str) -> HttpResponse:
    shown, options = find_shown(request, kind, pk), PrintForm(request.GET).options()
    army, rules = shown.army, shown.book.rules
    job = Job(army.faction, uploads=emblem_bytes)
    printed = deck_zip(job, _cards(shown.book, job, shown.picture), army.name, rules, options)
    return download(printed, f"{army.name} deck", "zip")
