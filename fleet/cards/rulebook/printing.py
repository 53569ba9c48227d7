"""A rulebook as a PDF, with its print-and-play kit. Nothing here needs Django."""

from collections.abc import Sequence
from dataclasses import fields

from battles.engine.core.declarations import Trait
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Fleet
from battles.engine.core.own_traits.vocabulary import signed
from battles.engine.core.ruleset import RuleSet
from battles.rulebook.book import book_of
from fleet.cards.options import USUAL, PrintOptions
from fleet.cards.press import Job, Json, Printed, Uploads, no_uploads
from fleet.cards.rulebook.kit import kit_of


def rulebook_pdf(
    rules: RuleSet,
    fleets: Sequence[Fleet] = (),
    options: PrintOptions = USUAL,
    uploads: Uploads = no_uploads,
) -> Printed:
    """The kit has counters and cards for these fleets, or else for every ready-made battle."""
    book = book_of(rules)
    for fleet in fleets:
        if not fleet.ships:
            raise BadInput(f"{fleet.name} has no ships, so there are no counters to print.")
    battles = [fleets] if fleets else [(each.a, each.b) for each in rules.stock.matchups]
    job = Job(battles[0][0].faction, save_ink=options.save_ink, uploads=uploads)
    data = {
        **{field.name: getattr(book, field.name) for field in fields(book)},
        "name": rules.name,
        "game": f"{rules.name}, rules version {rules.version}",
        "tagline": rules.tagline,
        "credit": rules.credit,
        "size": options.size,
        "paper": options.paper,
        "backs": False,
        "house-rules": [rule.id for rule in rules.rulebook if rule.house],
        "traits": [(title, list(map(_note, traits))) for title, traits in book.traits],
        "matchups": [] if fleets else book.matchups,
        "kit": kit_of(rules, battles, book.grid, job),
        "kit-is-for": " and ".join(fleet.name for fleet in fleets) or "the ready-made battles",
    }
    return job.run("rulebook", data, "pdf")


def _note(trait: Trait) -> Json:
    verb = "takes" if trait.budget > 0 else "frees"
    budget = f", {verb} {abs(trait.budget)}" if trait.budget else ""
    return {"name": trait.name, "price": f"{signed(trait.price)}%{budget}", "text": trait.text}
