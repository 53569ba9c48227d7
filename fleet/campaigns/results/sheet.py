"""Table mode and the report form edit one sheet: ticks go into a report, and a report into them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from battles.engine.core.fleet import MAX_SHIPS, OPPONENT
from battles.ownership import Stale
from fleet.campaigns.fixtures import ticks
from fleet.campaigns.fixtures.ticks import Mark
from fleet.campaigns.models import Result
from fleet.campaigns.results.telling import Telling, set_facts
from fleet.campaigns.season.log import Sortie

THE_REPORT = "report"
"""What a mark has for its phone, when a report set it."""


class NewTicks(Stale):
    """Table mode has been ticked since a form or a page was opened."""


class Fact(NamedTuple):
    """One thing that a result says, as table mode would mark it."""

    value: int
    label: str


def ticked(sortie: Sortie, entry: str, marks: Mapping[str, Mark]) -> Sortie:
    """The ship with the kills and the fate that its marks give it."""
    tag = ticks.tag_of(entry, sortie)
    kills, lost, escaped = (marks.get(f"{tag}.{what}") for what in ("kills", "lost", "escaped"))
    if kills:
        sortie = replace(sortie, kills=kills.value)
    if lost and lost.value:
        return replace(sortie, fate="destroyed")
    if escaped and escaped.value:
        return replace(sortie, fate="escaped")
    is_unticked = (lost and sortie.fate == "destroyed") or (escaped and sortie.fate == "escaped")
    return replace(sortie, fate="survived") if is_unticked else sortie


def ticked_scores(entries: Sequence[str], marks: Mapping[str, Mark]) -> dict[str, int]:
    """By entry. Once either side has scored, a side with no mark has 0."""
    scores = {e: mark.value if (mark := marks.get(f"score.{e}")) else 0 for e in entries}
    return scores if any(scores.values()) else {}


def _within(sorties: Sequence[Sortie], enemies: int) -> Iterator[Sortie]:
    """No side has more kills than it faced ships. Any more stay on the sheet, as unreported."""
    left = enemies or MAX_SHIPS
    for sortie in sorties:
        yield (sortie := replace(sortie, kills=min(sortie.kills, left)))
        left -= sortie.kills


def fill_in(result: Result) -> None:
    """Start a report from the ticks, for a reporter who has not been shown them."""
    marks, sides = ticks.marks_of(result.fixture), result.fixture.sides
    flown = {s: [ticked(each, e.pk, marks) for each in result.flown[s]] for s, e in sides.items()}
    scores = ticked_scores([entry.pk for entry in sides.values()], marks)
    possible = {side: list(_within(flown[side], len(flown[OPPONENT[side]]))) for side in flown}
    result.sorties = msgspec.to_builtins(possible)
    result.scores = {side: scores[entry.pk] for side, entry in sides.items() if scores}


def _facts(result: Result) -> Iterator[tuple[str, Fact]]:
    for side, entry in result.fixture.sides.items():
        yield f"score.{entry.pk}", Fact(result.scores.get(side, 0), f"Score of {entry}")
        for sortie in result.flown[side]:
            tag, who = ticks.tag_of(entry.pk, sortie), f"{sortie.names} in the {sortie.design}"
            yield f"{tag}.kills", Fact(sortie.kills, f"{who}: kills")
            yield f"{tag}.lost", Fact(int(sortie.fate == "destroyed"), f"{who}: destroyed")
            if sortie.fate != "destroyed":
                yield f"{tag}.escaped", Fact(int(sortie.fate == "escaped"), f"{who}: escaped")


def unreported(result: Result, marks: Mapping[str, Mark], since: int = 0) -> list[str]:
    """In words, each mark after that version of the sheet which the result does not agree with."""
    return [
        _in_words(name, mark)
        for name, fact in _facts(result)
        if (mark := marks.get(name)) and mark.version > since and mark.value != fact.value
    ]


def _in_words(name: str, mark: Mark) -> str:
    if name.endswith((".lost", ".escaped")):
        return mark.label if mark.value else f"{mark.label} (unticked)"
    return f"{mark.label} {mark.value}"


def require_no_news(result: Result, seen: int | None) -> None:
    """Refuse what someone says of a game, if ticks that they have not seen say otherwise."""
    if seen is not None and (news := unreported(result, ticks.marks_of(result.fixture), seen)):
        raise NewTicks(f"Table mode has been ticked meanwhile: {'; '.join(news)}.")


def write_facts(result: Result, telling: Telling) -> None:
    """Put the winner, scores, kills and losses in the result and on the sheet. The caller saves.

    A form speaks of every mark, since it showed them. Any other report speaks of what it changes.
    """
    before = dict(_facts(result))
    set_facts(result, telling)
    require_no_news(result, telling.sheet)
    if not (marks := ticks.marks_of(result.fixture)):
        return
    version = ticks.version_of(marks) + 1
    for name, fact in _facts(result):
        is_spoken_of = telling.sheet is not None or fact != before.get(name)
        if is_spoken_of and fact.value != (marks[name].value if name in marks else 0):
            marks[name] = Mark(fact.value, fact.label, version, THE_REPORT, 0)
    ticks.store(result.fixture, marks)
