"""Careers and games, retold for their pages."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse

from battles.engine.core.declarations import Rank, Trait
from battles.engine.core.fleet import Fleet, Side
from fleet.campaigns.models import Entry, Result
from fleet.campaigns.models.livery import FLIGHT, Livery
from fleet.campaigns.recompute import squadrons
from fleet.campaigns.results.telling import owes_losses
from fleet.campaigns.season.careers import Account, Career, Step
from fleet.campaigns.season.log import BOUGHT, Sortie
from fleet.campaigns.season.squadron import Flyer, Squadron


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def consequences(step: Step) -> list[str]:
    """What a game did to a pilot, beyond experience."""
    missed = _some(step.games_missed, "battle")
    harm = {
        "rescued": f"shot down, and rescued unhurt (rolled {step.die})",
        "wounded": f"shot down, and out for {missed} with wounds (rolled {step.die})",
        "killed": f"killed in action (rolled {step.die})",
    }
    return [*filter(None, [harm.get(step.harm), "gained a level" * bool(step.levels)])]


def _deeds(step: Step) -> str:
    if step.sortie is None:
        return "Missed it, wounded."
    deeds = [f"Flew the {step.sortie.design}"]
    if step.sortie.kills:
        deeds.append(_some(step.sortie.kills, "kill"))
    return "; ".join(deeds + consequences(step)) + "."


@dataclass(frozen=True)
class Chapter:
    result: Result
    headline: str
    deeds: str
    experience: int


@dataclass(frozen=True)
class Member:
    """A pilot as the campaign has made them."""

    entry: Entry
    key: str
    career: Career
    rank: Rank
    talents: list[Trait]
    on_offer: list[Trait]
    stand_in: str
    """Who has their seat, if they cannot take it."""

    @property
    def url(self) -> str:
        return reverse("campaigns:career", args=[self.entry.pk, self.key])


def member(entry: Entry, squadron: Squadron, key: str) -> Member:
    rules, pilot = squadron.rules, squadron.pilot(key)
    talents = [rules.traits[talent] for talent in pilot.traits]
    career, offers = squadron.record.careers[key], squadron.talents_on_offer(key)
    stand_in = "" if career.status == "fit" else squadron.stand_in_names[key]
    return Member(entry, key, career, rules.rank_of(pilot), talents, offers, stand_in)


def biography(entry: Entry, squadron: Squadron, key: str) -> tuple[Member, list[Chapter]]:
    steps = squadron.record.careers[key].steps
    games = Result.objects.select_related("a__user", "b__user").defer("sorties", "notes")
    results = games.in_bulk([step.game.result for step in steps])
    chapters = []
    for step in reversed(steps):
        result = results[step.game.result]
        opponent = result.b if result.a_id == entry.pk else result.a
        headline = f"{step.game.verdict.capitalize()} against {opponent}"
        chapters.append(Chapter(result, headline, _deeds(step), step.experience))
    return member(entry, squadron, key), chapters


@dataclass(frozen=True)
class Bay:
    """A ship of a squadron, with those whose seats are in it."""

    flyer: Flyer
    crew: list[Member]
    pinned_points: int
    lost: bool


def bays(entry: Entry, squadron: Squadron) -> list[Bay]:
    return [
        Bay(
            flyer,
            [member(entry, squadron, berth.crew[seat]) for seat in flyer.ship.crew],
            squadron.record.yard_price(berth.points),
            flyer.key in squadron.record.wrecks,
        )
        for berth, flyer in zip(squadron.pinned.berths, squadron.ships, strict=True)
    ]


@dataclass(frozen=True)
class Debrief:
    """One side of a result, and what came of it."""

    entry: Entry
    fleet: Fleet | None
    """As it was pinned when the game was played. A guest may have had none."""
    won: bool
    score: int | None
    losses_given: bool
    sorties: list[Sortie]
    fortunes: list[tuple[Member, int, str]]
    """Each pilot, the experience that they earned, and whatever else befell them."""
    account: Account | None

    @property
    def livery(self) -> Livery:
        ships = [sortie.silhouette for sortie in self.sorties[:FLIGHT]]
        if self.fleet is None:
            return self.entry.livery._replace(ships=ships)
        return Livery(self.fleet.faction.emblem, self.fleet.faction.colours, ships)

    @property
    def kills(self) -> int:
        return sum(sortie.kills for sortie in self.sorties)

    @property
    def lost(self) -> int:
        return sum(sortie.fate == "destroyed" for sortie in self.sorties)


def _fortunes(entry: Entry, squadron: Squadron, result: str) -> Iterable[tuple[Member, int, str]]:
    for key, career in squadron.record.careers.items():
        for step in career.steps:
            if step.game.result == result and step.sortie:
                yield member(entry, squadron, key), step.experience, "; ".join(consequences(step))


def _fleet_flown(entry: Entry, result: Result, side: Side) -> Fleet | None:
    """The latest that was pinned before the game, and has the ships that flew in it."""
    ships = {sortie.ship for sortie in result.flown[side] if not sortie.hired}
    pinned = {ship for ship in ships if not ship.startswith(BOUGHT)}
    for pin in entry.pins.filter(place__lte=result.log_length).order_by("-place") if ships else ():
        if pinned <= {berth["ship"] for berth in pin.berths}:
            return pin.pinned.fleet
    return None


def debrief(result: Result) -> list[Debrief]:
    if result.b is None:
        return []
    both, flown = squadrons(result.campaign, [result.a, result.b]), result.flown
    return [
        Debrief(
            entry=entry,
            fleet=_fleet_flown(entry, result, side),
            won=result.winner_id == entry.pk,
            score=result.scores.get(side),
            losses_given=not owes_losses(result, side),
            sorties=[sortie for sortie in flown[side] if sortie.flew],
            fortunes=list(_fortunes(entry, both[entry.pk], result.pk)) if entry.pk in both else [],
            account=both[entry.pk].record.accounts.get(result.pk) if entry.pk in both else None,
        )
        for side, entry in result.fixture.sides.items()
    ]
