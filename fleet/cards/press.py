"""Runs Typst. It is given one of our templates and one piece of JSON, and nothing else.

Users' text travels only in that JSON, so it is never read as markup. Each run has a compiler
of its own, so threads share nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec

from battles.art import silhouette_of
from battles.child_process import calling
from battles.engine.core.fleet import Faction, Ship
from battles.engine.core.ruleset import RuleSet
from fleet.cards import artwork, lettering
from fleet.cards.content import card_of
from fleet.cards.palette import Palette, palette

Format = Literal["pdf", "png", "svg"]
Json = dict[str, Any]
Uploads = Callable[[str], bytes | None]
"""Finds the picture for an emblem's or a silhouette's key, if it is that of an upload."""

TEMPLATES = Path(__file__).with_name("typst")


@dataclass(frozen=True)
class Printed:
    files: list[bytes]
    """One PDF, or one image for each page."""
    notice: str
    """Names any character that could not be printed."""


def no_uploads(key: str) -> None:
    """Find nothing. A command has only files, and they hold no pictures."""


class Job:
    """One document in the making: it gathers the artwork that its data names."""

    def __init__(
        self,
        faction: Faction,
        *,
        save_ink: bool = False,
        link: str = "",
        uploads: Uploads = no_uploads,
    ) -> None:
        self.faction, self.uploads = faction, cache(uploads)
        self.colours = palette(faction.colours, save_ink=save_ink)
        self._drawings: dict[str, int] = {}
        self._pictures: dict[int, Json] = {}
        self.livery = self.livery_of(faction)
        self.livery["qr"] = self.attach(artwork.qr_code(link)) if link else None

    def attach(self, svg: str) -> int:
        """The number by which a template asks for this drawing. Each is sent once."""
        return self._drawings.setdefault(svg, len(self._drawings))

    def colours_of(self, faction: Faction) -> Palette:
        return palette(faction.colours, save_ink=self.colours.saves_ink)

    def livery_of(self, faction: Faction) -> Json:
        colours = self.colours_of(faction)
        if upload := self.uploads(faction.emblem):
            emblem, small, watermark = artwork.uploaded_emblem(upload, colours)
        else:
            emblem = small = artwork.emblem(faction.emblem, colours.glow)
            watermark = artwork.emblem(faction.emblem, colours.tint)
        return {
            **msgspec.to_builtins(colours),
            "emblem": self.attach(emblem),
            "small-emblem": self.attach(small),
            "emblem-inset": 0.015 if upload else 0.14,
            "watermark": self.attach(watermark),
            "backdrop": self.attach(artwork.backdrop(colours)),
        }

    def art(
        self, silhouette: str, picture: bytes | None = None, faction: Faction | None = None
    ) -> Json:
        """Show a ship by its picture, or else by its uploaded counter, or else by its shape."""
        if not (upload := picture or self.uploads(silhouette)):
            colours = self.colours_of(faction or self.faction)
            return {"drawing": self.attach(artwork.ship(silhouette, colours)), "shape": None}
        if (key := hash(upload)) not in self._pictures:
            svg, shape = artwork.picture(upload)
            self._pictures[key] = {"drawing": self.attach(svg), "shape": shape}
        return self._pictures[key]

    def card(
        self,
        rules: RuleSet,
        ship: Ship,
        picture: bytes | None,
        number: int = 0,
        faction: Faction | None = None,
    ) -> Json:
        return {
            **msgspec.to_builtins(card_of(rules, ship, faction or self.faction)),
            "art": self.art(silhouette_of(ship.design, rules), picture, faction),
            "number": number,
        }

    def run(
        self, template: str, data: Json, kind: Format, ppi: int = 300, *, big: bool = False
    ) -> Printed:
        """A PDF, or a `big` set of images, is made apart so that no preview waits for it."""
        missing: set[str] = set()
        content = lettering.printable(msgspec.to_builtins(data), missing)
        notice = lettering.notice(missing)
        job = {"content": content, "livery": self.livery, "notice": notice}
        text = msgspec.json.encode({**job, "art": [*self._drawings]}).decode()
        run = calling.alone if kind == "pdf" or big else calling.shared
        fonts = lettering.font_folder(), lettering.needs_hosts_fonts(text)
        files = run(
            "fleet.cards.typesetting:typeset",
            TEMPLATES / f"{template}.typ",
            text,
            kind,
            ppi,
            *fonts,
        )
        return Printed(files, notice)
