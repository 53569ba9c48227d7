"""What a result form opens with: the report as it stands, and whatever table mode adds to it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from battles.engine.core.fleet import Side
from fleet.campaigns.fixtures import ticks
from fleet.campaigns.fixtures.line_ups import muster
from fleet.campaigns.models import Campaign, Entry, Fixture, Result
from fleet.campaigns.results.telling import Sorties


@dataclass
class Draft:
    """Its `sides` are the form's, which may be the fixture's the other way round."""

    campaign: Campaign
    sides: Mapping[Side, Entry]
    fixture: Fixture | None = None
    result: Result | None = None

    def _stored_side(self, side: Side) -> Side:
        return "a" if self.result and self.sides[side].pk == self.result.a_id else "b"

    @cached_property
    def sorties(self) -> Sorties:
        if self.result is None:
            return muster(self.campaign, self.sides["a"], self.sides["b"])
        if self.result.kind != Result.Kind.TABLE:
            return {}
        return {side: self.result.flown[self._stored_side(side)] for side in self.sides}

    @property
    def standing(self) -> dict[str, object]:
        """The form's values from the result, but for the ships', which its fields hold."""
        if (result := self.result) is None:
            return {}
        scores = {f"{s}-score": result.scores.get(self._stored_side(s)) for s in self.sides}
        winner = result.winner_id or "draw"
        return {"winner": winner, "notes": result.notes, "revision": result.revision, **scores}

    @cached_property
    def _marks(self) -> dict[str, ticks.Mark]:
        return ticks.marks_of(self.fixture) if self.fixture else {}

    @property
    def _scored(self) -> bool:
        return any(mark.value for name, mark in self._marks.items() if name.startswith("score."))

    def _news(self, side: Side) -> dict[str, int]:
        """A report that gave this side's ships has the last word on ticks made before it."""
        result = self.result
        since = result.created if result and self._stored_side(side) in result.told else None
        return {n: m.value for n, m in self._marks.items() if since is None or m.made > since}

    def _ticked(self, side: Side) -> Iterator[tuple[str, object]]:
        news, entry = self._news(side), self.sides[side]
        score = f"{side}-score"
        if self._scored and (f"score.{entry.pk}" in news or self.standing.get(score) is None):
            mark = self._marks.get(f"score.{entry.pk}")
            yield score, mark.value if mark else 0
        for sortie in self.sorties.get(side, ()):
            tag, field = ticks.tag_of(entry.pk, sortie), f"{side}-{sortie.ship}"
            if f"{tag}.kills" in news:
                yield f"{field}-kills", news[f"{tag}.kills"]
            if news.get(f"{tag}.lost"):
                yield f"{field}-fate", "destroyed"
            elif news.get(f"{tag}.escaped"):
                yield f"{field}-fate", "escaped"
            elif f"{tag}.lost" in news or f"{tag}.escaped" in news:
                yield f"{field}-fate", "survived"

    @cached_property
    def ticked(self) -> dict[str, object]:
        """The form's values from table mode."""
        return {name: value for side in self.sides for name, value in self._ticked(side)}

    @property
    def strays(self) -> list[str]:
        """Ticks for ships that do not fly in this game."""
        if not self.sorties:
            return []
        tags = (
            ticks.tag_of(self.sides[side].pk, s) for side in self.sides for s in self.sorties[side]
        )
        return ticks.strays(self._marks, tags)

    def _reported(self) -> Iterator[tuple[str, int]]:
        """The result as table mode would mark it."""
        for side, flown in self.sorties.items():
            entry = self.sides[side].pk
            if self.result:
                yield f"score.{entry}", self.result.scores.get(self._stored_side(side), 0)
            for sortie in flown:
                tag = ticks.tag_of(entry, sortie)
                yield f"{tag}.kills", sortie.kills
                yield f"{tag}.lost", sortie.fate == "destroyed"
                if sortie.fate != "destroyed":
                    yield f"{tag}.escaped", sortie.fate == "escaped"

    @property
    def unreported(self) -> list[str]:
        """Each score, kill and fate of table mode that the result does not hold."""
        return self.strays + [
            mark.label if isinstance(value, bool) else f"{mark.label} {mark.value}"
            for name, value in self._reported()
            if (mark := self._marks.get(name)) and mark.value not in (0, value)
        ]
