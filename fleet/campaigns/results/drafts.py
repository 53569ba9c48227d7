"""What a result form opens with: the report as it stands, and whatever table mode adds to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from battles.engine.core.fleet import Side
from fleet.campaigns.fixtures import ticks
from fleet.campaigns.fixtures.line_ups import muster
from fleet.campaigns.models import Campaign, Entry, Fixture, Result
from fleet.campaigns.results import sheet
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
            a, b = self.sides["a"], self.sides["b"]
            fixture = self.fixture or Fixture(campaign=self.campaign, a=a, b=b)
            ships = muster(fixture)
            return {s: ships["a" if e.pk == fixture.a_id else "b"] for s, e in self.sides.items()}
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
    def version(self) -> int:
        """The version of table mode's sheet."""
        return ticks.version_of(self._marks)

    @property
    def initial(self) -> dict[str, object]:
        return self.standing | self.ticked() | {"sheet": self.version}

    @property
    def is_in_browser(self) -> bool:
        return self.fixture is not None and self.fixture.state == Fixture.State.IN_BROWSER

    def ticked(self, since: int = 0) -> dict[str, object]:
        """The form's values from table mode, or from its marks after that version."""
        news = {name: mark for name, mark in self._marks.items() if mark.version > since}
        values: dict[str, object] = {}
        scores = sheet.ticked_scores([entry.pk for entry in self.sides.values()], self._marks)
        for side, entry in self.sides.items():
            is_blank = not since and self.standing.get(f"{side}-score") is None
            if f"score.{entry.pk}" in news or (scores and is_blank):
                values[f"{side}-score"] = scores.get(entry.pk)
            for sortie in self.sorties.get(side, ()):
                tag, field = ticks.tag_of(entry.pk, sortie), f"{side}-{sortie.ship}"
                now = sheet.ticked(sortie, entry.pk, self._marks)
                if f"{tag}.kills" in news:
                    values[f"{field}-kills"] = now.kills
                if f"{tag}.lost" in news or f"{tag}.escaped" in news:
                    values[f"{field}-fate"] = now.fate
        return values

    @property
    def strays(self) -> list[str]:
        """Ticks for ships that do not fly in this game."""
        if not self.sorties:
            return []
        tags = (
            ticks.tag_of(self.sides[side].pk, s) for side in self.sides for s in self.sorties[side]
        )
        return ticks.strays(self._marks, tags)

    @property
    def unreported(self) -> list[str]:
        """Each score, kill and fate of table mode that the result does not hold."""
        if self.result is None or self.result.kind != Result.Kind.TABLE:
            return []
        return self.strays + sheet.unreported(self.result, self._marks)
