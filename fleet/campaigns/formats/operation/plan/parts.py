"""What an operation is made of. Missions and fleets stay as files until one is needed."""

import re

from msgspec import Struct

from battles.engine.core.fleet import Side
from battles.engine.core.nodes import Json
from battles.engine.core.ruleset import RuleSet
from fleet.campaigns.season.boons import FLEET_BOONS
from fleet.campaigns.season.log import Verdict

MAX_CHAPTERS = 40
MAX_ENDINGS = 12
MAX_TEXT = 4000
LEAST_STRENGTH, MOST_STRENGTH = 25, 300
MOST_REQUISITION = 200
KEY = re.compile(r"[a-z0-9_-]{1,30}")
OUTCOMES: dict[Verdict, str] = {"won": "A victory", "lost": "A defeat", "drew": "A draw"}


class Sequel(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What comes of one outcome of a chapter."""

    next: str = ""
    """The key of a chapter or an ending."""
    text: str = ""
    requisition: int = 0
    """A reward, in percent of the points that the fleet entered with."""
    boon: str = ""
    """The key of a boon, which lasts for the rest of the operation."""

    @property
    def reward(self) -> str:
        """Say what it gives, in words."""
        told = [f"Requisition worth {self.requisition}% of the fleet."] if self.requisition else []
        if self.boon:
            told.append(": ".join(FLEET_BOONS[self.boon]))
        return " ".join(told)


class Enemy(Struct, frozen=True, kw_only=True):
    name: str
    fleet: Json
    """A fleet file. The enemy is raised from as many of its ships as its points pay for."""
    strength: int = 100
    """In percent of what would make an even battle."""


class Chapter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One mission, with its place in the story."""

    key: str
    title: str
    text: str = ""
    mission: str | Json
    """A mission file, or the key of a built-in mission."""
    side: Side = "a"
    """The side that the player flies."""
    enemy: Enemy
    won: Sequel = Sequel()
    lost: Sequel = Sequel()
    drew: Sequel | None = None
    """Without this, a draw counts as a defeat."""

    def mission_name(self, rules: RuleSet) -> str:
        mission = self.mission
        return rules.scenario_name(mission) if isinstance(mission, str) else str(mission["name"])

    def role(self, rules: RuleSet) -> str:
        """Give the name that the mission has for the player's side, if it has one."""
        if not isinstance(self.mission, str):
            return str(self.mission.get(self.side, {}).get("name", ""))
        stock = next((each.mission for each in rules.scenarios if each.key == self.mission), None)
        return stock.force(self.side).name if stock else ""

    @property
    def sequels(self) -> dict[Verdict, Sequel]:
        always: dict[Verdict, Sequel] = {"won": self.won, "lost": self.lost}
        return {**always, "drew": self.drew} if self.drew else always


class Ending(Struct, frozen=True, kw_only=True):
    key: str
    title: str
    text: str = ""
    victory: bool = False


Scene = Chapter | Ending


class Plan(Struct, frozen=True, kw_only=True):
    """The story begins at the first chapter."""

    game: str
    name: str
    text: str = ""
    difficulty: int = 100
    """Every enemy's strength is multiplied by this percentage."""
    chapters: tuple[Chapter, ...] = ()
    endings: tuple[Ending, ...] = ()

    @property
    def scenes(self) -> dict[str, Scene]:
        every: list[Scene] = [*self.chapters, *self.endings]
        return {scene.key: scene for scene in every}

    def reached_from(self, key: str) -> list[str]:
        """The keys of the scenes to which play can lead from this one, itself first."""
        scenes, reached = self.scenes, [key]
        for each in reached:
            if isinstance(scene := scenes[each], Chapter):
                links = dict.fromkeys(sequel.next for sequel in scene.sequels.values())
                reached += [link for link in links if link in scenes and link not in reached]
        return reached
