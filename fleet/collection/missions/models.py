from typing import Any

from django.db import models
from django.urls import reverse

from battles.engine.core.errors import BadInput
from battles.engine.core.figures import HexGrid, Label
from battles.engine.core.missions import mission as engine
from battles.engine.core.missions.file import mission_from, write_mission
from battles.engine.core.missions.problems import mission_problems
from battles.engine.core.nodes import given
from battles.engine.registry import GAMES, read_mission
from battles.rulebook.maps import mission_map
from battles.rulebook.svg import COLOURS, draw
from fleet.collection.shelves import Shelvable

NIGHT_COLOURS = {"ink": "#e3ebf2", "a": "#6db9ee", "b": "#ff9d66"}
"""A thumbnail is shown against space, where these take the place of the colours for paper."""


class Mission(Shelvable):
    """A stored mission. Whatever plays one takes a copy, so it can be edited or deleted freely."""

    tile = "collection/missions/tile.html"

    class Meta:
        ordering = ["name__plain", "created"]
        indexes = [models.Index(fields=["visibility", "-created"])]

    def get_absolute_url(self) -> str:
        return reverse("missions:detail", args=[self.pk])

    @property
    def battle_url(self) -> str:
        """The address of the screen that starts a battle, with this mission chosen."""
        query = {"mission": self.pk, **given(key=self.share_key)}
        return reverse("matches:new", args=[self.game], query=query)

    @staticmethod
    def columns(mission: engine.Mission) -> dict[str, Any]:
        return {"game": mission.game, "name": mission.name, "content": write_mission(mission)}

    @classmethod
    def columns_from(cls, file: object) -> dict[str, Any]:
        return cls.columns(read_mission(file))

    @classmethod
    def stock_files(cls) -> dict[str, Any]:
        return {
            f"{rules.key}/{scenario.key}": write_mission(scenario.mission)
            for rules in GAMES.values()
            for scenario in rules.scenarios
            if scenario.mission
        }

    def snapshot(self) -> engine.Mission:
        return mission_from(self.rules, self.content)

    @property
    def problems(self) -> list[str]:
        return [problem.sentence for problem in mission_problems(self.rules, self.snapshot())]

    def playable(self) -> engine.Mission:
        """Give the mission for a battle. A draft is refused, with its problems."""
        if problems := self.problems:
            raise BadInput(f"{self} is still a draft.", *problems, field="mission")
        return self.snapshot()

    @property
    def thumbnail(self) -> str:
        """Draw its map as SVG, without the words and hexes that would be too small to read."""
        figure = mission_map(self.rules, self.snapshot())
        shapes = tuple(shape for shape in figure.shapes if not isinstance(shape, Label | HexGrid))
        svg = draw(figure._replace(shapes=shapes)).svg
        for tone, colour in NIGHT_COLOURS.items():
            svg = svg.replace(COLOURS[tone], colour)
        return svg

    @property
    def summary(self) -> str:
        usual = f"A mission of {self.content['rounds']} rounds for {self.rules.name}."
        return str(self.content.get("summary", usual))
