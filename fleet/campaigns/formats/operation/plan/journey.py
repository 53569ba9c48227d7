"""A player's place in the story, as a fold over their results."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fleet.campaigns.formats.operation.plan.parts import Chapter, Ending, Plan, Scene, Sequel
from fleet.campaigns.season.log import Supply, Verdict


class Outcome(NamedTuple):
    """A confirmed result, as its player saw it."""

    chapter: str
    verdict: Verdict
    result: str
    place: int


class Step(NamedTuple):
    chapter: Chapter
    outcome: Outcome
    is_repeat: bool = False
    """A link has led back, and this chapter has already ended this way. That earns nothing more."""

    @property
    def link(self) -> Verdict:
        """The outcome whose link was followed. A draw with no link of its own is a defeat."""
        verdict = self.outcome.verdict
        return verdict if verdict in self.chapter.sequels else "lost"

    @property
    def sequel(self) -> Sequel:
        return self.chapter.sequels[self.link]


class Journey:
    """A result moves the story on only if it is of the chapter that the story has reached.

    So a void rewinds the story, and sets aside the chapters that were flown after it.
    """

    def __init__(self, plan: Plan, outcomes: Iterable[Outcome] = ()) -> None:
        self.plan = plan
        self.steps: list[Step] = []
        self.set_aside: list[str] = []
        self.scene: Scene = plan.chapters[0]
        for outcome in outcomes:
            self.add(outcome)

    def add(self, outcome: Outcome) -> None:
        if (chapter := self.chapter) and chapter.key == outcome.chapter:
            step = Step(chapter, outcome)
            self.steps.append(step._replace(is_repeat=(chapter.key, step.link) in self.links_taken))
            self.scene = self.plan.scenes[step.sequel.next]
        else:
            self.set_aside.append(outcome.result)

    @property
    def links_taken(self) -> set[tuple[str, Verdict]]:
        """Each is a chapter's key, with the outcome whose link was followed."""
        return {(step.chapter.key, step.link) for step in self.steps}

    @property
    def chapter(self) -> Chapter | None:
        """The chapter that is to fly."""
        return self.scene if isinstance(self.scene, Chapter) else None

    @property
    def ending(self) -> Ending | None:
        return self.scene if isinstance(self.scene, Ending) else None

    @property
    def is_won(self) -> bool:
        return bool(self.ending and self.ending.victory)

    @property
    def standing(self) -> tuple[bool, int, int]:
        """The greater of two is the better. A chapter that is won twice counts once."""
        won = [step.chapter.key for step in self.steps if step.outcome.verdict == "won"]
        return self.is_won, len(set(won)), len(won) - len(self.steps)

    def rewards(self, points: int) -> Iterator[tuple[int, Supply]]:
        """Give each with its place in the log, for a fleet that entered with so many points."""
        boons = frozenset[str]()
        for step in self.steps:
            if (sequel := step.sequel).reward and not step.is_repeat:
                boons |= {sequel.boon} - {""}
                income = points * sequel.requisition // 100
                yield step.outcome.place, Supply(f"Reward for {step.chapter.title}", income, boons)
