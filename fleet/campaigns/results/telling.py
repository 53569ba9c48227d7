"""What someone says of a game, and how it is checked and written into the game's result."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.core.files.base import File
from msgspec.structs import replace

from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fleet import OPPONENT, Side
from fleet.campaigns.models import Result
from fleet.campaigns.season.log import Sortie
from fleet.collection.pictures.uploads import discard

Sorties = Mapping[Side, Sequence[Sortie]]

FATES = {
    "survived": "Survived",
    "destroyed": "Destroyed",
    "escaped": "Escaped",
    "absent": "Did not fly",
}


@dataclass(frozen=True)
class Telling:
    """What someone says happened at the table. What is not named is left as it was."""

    winner: str | None
    ships: Mapping[tuple[str, str], tuple[str, int]] = field(default_factory=dict)
    """By entry and ship: its fate and its kills."""
    notes: str | None = None
    photo: "File[Any] | None" = None
    remove_photo: bool = False
    scores: Mapping[str, int | None] = field(default_factory=dict)
    """By entry."""
    revision: int | None = None
    """The revision of the report that the teller had before them, if they had one."""
    sheet: int | None = None
    """The version of table mode's ticks that their form showed, if they used one."""

    @property
    def digest(self) -> str:
        said = self.winner, sorted(self.ships.items()), sorted(self.scores.items()), self.notes
        return hashlib.sha256(repr((said, self.photo and self.photo.size)).encode()).hexdigest()


def kills_of(sorties: Sequence[Sortie]) -> int:
    return sum(sortie.kills for sortie in sorties)


def losses_of(sorties: Sequence[Sortie]) -> int:
    return sum(sortie.fate == "destroyed" for sortie in sorties)


def owes_losses(result: Result, side: Side) -> bool:
    """Whether the other side claims kills, and no one has yet said which ships they were."""
    flown = result.flown
    return bool(flown[side]) and kills_of(flown[OPPONENT[side]]) > losses_of(flown[side])


def _sorties(result: Result, telling: Telling) -> dict[Side, tuple[Sortie, ...]]:
    unplaced, flown = dict(telling.ships), result.flown

    def told(entry: str, sortie: Sortie) -> Sortie:
        fate, kills = unplaced.pop((entry, sortie.ship), (sortie.fate, sortie.kills))
        return replace(sortie, fate=fate, kills=0 if fate == "absent" else kills)

    for side, entry in result.fixture.sides.items():
        flown[side] = tuple(told(entry.pk, sortie) for sortie in flown[side])
    if unplaced:
        strays = (f"{quoted(ship)} is not a ship in this battle." for _, ship in unplaced)
        raise BadInput(*strays, field="ships")
    return flown


def _scores(result: Result, telling: Telling) -> dict[str, int]:
    sides = {entry.pk: side for side, entry in result.fixture.sides.items()}
    if not sides.keys() >= telling.scores.keys():
        raise BadInput("each must be for one of the two entries.", field="scores")
    scores = result.scores | {sides[entry]: score for entry, score in telling.scores.items()}
    return {side: score for side, score in scores.items() if score is not None}


def differences(result: Result, telling: Telling) -> set[str]:
    """Which of `winner`, `scores`, `a` and `b` it would change. The last two are the ships."""
    flown, was = _sorties(result, telling), result.flown
    changed: set[str] = {side for side in flown if flown[side] != was[side]}
    if telling.winner != result.winner_id:
        changed.add("winner")
    if _scores(result, telling) != result.scores:
        changed.add("scores")
    return changed


def _misfits(result: Result) -> Iterator[str]:
    """Kills must fit the other side's losses or, until someone gives those, its numbers."""
    sides, flown = result.fixture.sides, result.flown
    for side, entry in sides.items():
        enemy, kills = OPPONENT[side], kills_of(flown[side])
        claim = f"{entry} has {kills} kill{'s' * (kills != 1)}, but"
        faced, lost = sum(sortie.flew for sortie in flown[enemy]), losses_of(flown[enemy])
        if flown[side] and not any(sortie.flew for sortie in flown[side]):
            yield f"{entry} must have flown at least one."
        elif flown[enemy] and kills > faced:
            yield f"{claim} faced only {faced}."
        elif enemy in result.told and kills > lost:
            yield (
                f"{claim} {sides[enemy]} lost {f'only {lost}' if lost else 'no ship'}. "
                "Mark the ships that were destroyed, or lower the kills."
            )


def set_facts(result: Result, telling: Telling) -> None:
    """The winner, scores, kills and losses. The caller saves."""
    sides = result.fixture.sides
    if telling.winner not in (None, *(entry.pk for entry in sides.values())):
        raise BadInput("this must be one of the two entries, or null for a draw.", field="winner")
    if telling.winner is None and result.fixture.knockout:
        raise BadInput("a knockout battle cannot be drawn.", field="winner")
    named = {entry for entry, _ in telling.ships}
    result.winner_id, result.scores = telling.winner, _scores(result, telling)
    result.sorties = msgspec.to_builtins(_sorties(result, telling))
    result.told = [s for s, entry in sides.items() if s in result.told or entry.pk in named]
    if telling.ships and (problems := list(_misfits(result))):
        raise BadInput(*problems, field="ships")


def write_story(result: Result, telling: Telling, *, replacing: bool) -> bool:
    """The notes and the photo, and whether they changed. The caller saves.

    Unless it is `replacing` the notes, it adds to them.
    """
    before = result.notes
    if replacing and telling.notes is not None:
        result.notes = telling.notes
    elif telling.notes and telling.notes not in result.notes:
        result.notes = f"{result.notes}\n\n{telling.notes}".strip()
    if new_photo := bool(telling.photo or (telling.remove_photo and result.photo)):
        discard(result.photo)
        result.photo = telling.photo or ""
    return new_photo or result.notes != before
