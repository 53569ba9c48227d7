"""How a game teaches itself: its rules in order of play, and what players need on the table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from battles.engine.core.events import Event
from battles.engine.core.fields import Value
from battles.engine.core.figures import Figure
from battles.engine.core.sheet import Table


class Step(NamedTuple):
    name: str
    text: str
    """Any rule id in the text becomes a link."""


@dataclass(frozen=True, kw_only=True)
class Chapter:
    title: str
    steps: tuple[Step, ...] = ()
    figures: tuple[Figure, ...] = ()
    rules: str = ""
    """The rules with these ids, which have spaces between them, are printed in full."""
    charts: tuple[str, ...] = ()
    """The charts whose titles start with these words are printed."""


@dataclass(frozen=True, kw_only=True)
class Layout:
    """How to lay out a scenario. Its map is drawn from a battle with these options."""

    scenario: str
    text: str
    options: Mapping[str, Value] = field(default_factory=dict)
    variant: str = ""
    """A layout has a name only if it shows an option, and not the scenario itself."""


class Piece(NamedTuple):
    """A round marker to cut out."""

    name: str
    copies: int
    inches: float = 0.6


@dataclass(frozen=True, kw_only=True)
class Kit:
    counter_inches: float = 1
    """A ship's counter and a hex are both this many inches across."""
    markers: tuple[Piece, ...] = ()
    templates: tuple[Figure, ...] = ()
    """The templates measure angles alone, so they can be printed at any scale."""
    plan_sheet: Table | None = None


@dataclass(frozen=True, kw_only=True)
class Guide:
    """A game's rules in order of play.

    Rules and charts that no chapter names are printed after the worked round.
    """

    needs: str = ""
    """What two players must have to hand."""
    round: tuple[str, ...] = ()
    """The round in a few lines, for the first page and the one-page reference."""
    victory: str = ""
    chapters: tuple[Chapter, ...] = ()
    layouts: tuple[Layout, ...] = ()
    kit: Kit = Kit()
    working: Callable[[Event], str] = lambda event: ""
    """This gives the worked round the sums behind an event, where the narrator leaves them out."""
    teaches: Callable[[Event], int] = lambda event: 0
    """This counts what an event teaches that a worked round should not be without."""
