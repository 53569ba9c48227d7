"""A ship's card as an image, and a fleet's pack as a PDF. Nothing here needs Django."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, cycle

from msgspec import to_builtins

from battles.alphabet import plain
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import Fleet
from battles.engine.core.legality import appraise
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import find_game
from fleet.cards import lettering
from fleet.cards.content import card_of, trait_notes, traits_aboard
from fleet.cards.options import USUAL, PrintOptions
from fleet.cards.press import Format, Job, Json, Printed, Uploads, no_uploads


@dataclass(frozen=True)
class Subject:
    """A fleet to print, with what only the site knows of it."""

    fleet: Fleet
    picture: Callable[[int], bytes | None] = lambda place: None
    """Fetches the upload of the ship at a place in the fleet."""
    link: str = ""
    """Where its QR code leads. With no link there is no code."""
    problems: Sequence[str] | None = None
    """Why it is not legal, where that is more than the rules can tell."""
    numbered: bool = True
    rules_version: str | None = None
    """If no version is given, the newest rules are used."""
    uploads: Uploads = no_uploads

    @property
    def rules(self) -> RuleSet:
        return find_game(self.fleet.game, self.rules_version)

    @property
    def notice(self) -> str:
        """Name any characters that could not be printed, without printing anything."""
        fleet, missing = self.fleet, set[str]()
        cards = [card_of(self.rules, ship, fleet.faction) for ship in fleet.ships]
        lettering.printable(to_builtins([fleet.name, cards]), missing)
        return lettering.notice(missing)

    def job(self, options: PrintOptions = USUAL) -> Job:
        return Job(
            self.fleet.faction, save_ink=options.save_ink, link=self.link, uploads=self.uploads
        )

    def card(self, job: Job, place: int) -> Json:
        number = place + 1 if self.numbered else 0
        return job.card(self.rules, self.fleet.ships[place], self.picture(place), number)

    def cards(self, job: Job) -> list[Json]:
        if not self.fleet.ships:
            raise BadInput(f"{self.fleet.name} has no ships, so there are no cards to print.")
        return [self.card(job, place) for place in range(len(self.fleet.ships))]


def card_image(
    subject: Subject,
    place: int,
    kind: Format,
    options: PrintOptions = USUAL,
    *,
    apart: bool = False,
) -> Printed:
    """One ship's card. Any continuation lies beside it, or with `apart` in an image of its own."""
    job = subject.job(options)
    return job.run(
        "single", {"card": subject.card(job, place), "size": options.size, "apart": apart}, kind
    )


def fleet_pack(subject: Subject, options: PrintOptions = USUAL) -> Printed:
    fleet, job = subject.fleet, subject.job(options)
    cards = subject.cards(job)
    data = {
        "name": fleet.name,
        "game": subject.rules.name,
        "faction": fleet.faction.name,
        "size": options.size,
        "paper": options.paper,
        "backs": options.backs,
        "cards": cards,
        "extras": None if options.cards_only else _extras(subject, job, cards),
    }
    return job.run("pack", data, "pdf")


def _extras(subject: Subject, job: Job, cards: Sequence[Json]) -> Json:
    fleet, rules = subject.fleet, subject.rules
    appraisal, guide = appraise(rules, fleet), rules.guide()
    wanted = {rule for card in cards for rule in card["sheet"]["rules"]}
    at_hand = [rule for rule in rules.rulebook if rule.id in wanted]
    wording = " ".join(rule.text for rule in at_hand).lower()
    aboard = trait_notes(rules, chain.from_iterable(map(traits_aboard, fleet.ships)))
    return {
        "points": appraisal.points,
        "limit": fleet.points_limit,
        "problems": appraisal.problems if subject.problems is None else subject.problems,
        "round": guide.round,
        "victory": guide.victory,
        "faction-traits": trait_notes(rules, fleet.faction.traits),
        "traits": sorted(aboard, key=lambda note: plain(note.name)),
        "rules": [
            {"id": rule.id, "title": rule.title, "text": rule.text, "house": rule.house}
            for rule in at_hand
        ],
        "charts": [chart for chart in rules.charts if chart.title.lower() in wording],
        "sticks": rules.sticks,
        "deck": deck_of(rules, job),
    }


def deck_of(rules: RuleSet, job: Job) -> list[Json]:
    return [
        {**to_builtins(card), "art": job.art(design.silhouette)}
        for card, design in zip(rules.deck, cycle(rules.stock.designs))
    ]
