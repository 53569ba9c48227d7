"""What an operation's cover shows: its first enemy, and the first words of its prologue."""

import re
from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from fleet.campaigns.formats.operation.plan.parts import Plan

SHIPS = 3
LETTERS = 150


class Cover(NamedTuple):
    blurb: str
    colours: Sequence[str] = ()
    emblem: str = "star"
    silhouettes: Sequence[str] = ()


def cover_of(plan: Plan) -> Cover:
    opening = re.split(r"\n\s*\n", plan.text, maxsplit=1)[0]
    blurb = shorten(opening, LETTERS, placeholder="…")
    if not plan.chapters:
        return Cover(blurb)
    fleet = plan.chapters[0].enemy.fleet
    faction = fleet.get("faction", {})
    shapes = [ship["design"].get("silhouette", "") for ship in fleet["ships"][:SHIPS]]
    return Cover(blurb, faction.get("colours", ()), faction.get("emblem", "star"), shapes)
