"""Runs Typst. It is given one of our templates and one piece of JSON, and nothing else.

Users' text travels only in that JSON, so it is never read as markup. Each run has a compiler
of its own, so threads share nothing.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec

from battles.art import silhouette_of
from battles.child_process import calling
from battles.engine.core.fleet import Faction, Ship
from battles.engine.core.ruleset import RuleSet
from fleet.cards import artwork, lettering
from fleet.cards.content import card_of
from fleet.cards.palette import palette

Format = Literal["pdf", "png", "svg"]
Json = dict[str, Any]

TEMPLATES = Path(__file__).with_name("typst")


@dataclass(frozen=True)
class Printed:
    files: list[bytes]
    """One PDF, or one image for each page."""
    notice: str
    """Names any character that could not be printed."""


class Job:
    """One document in the making: it gathers the artwork that its data names."""

    def __init__(self, faction: Faction, *, save_ink: bool = False, link: str = "") -> None:
        self.faction = faction
        self.colours = palette(faction.colours, save_ink=save_ink)
        self._drawings: dict[str, int] = {}
        self._pictures: dict[int, Json] = {}
        self.livery = {
            **msgspec.to_builtins(self.colours),
            "emblem": self.attach(artwork.emblem(faction.emblem, self.colours.glow)),
            "watermark": self.attach(artwork.emblem(faction.emblem, self.colours.tint)),
            "backdrop": self.attach(artwork.backdrop(self.colours)),
            "qr": self.attach(artwork.qr_code(link)) if link else None,
        }

    def attach(self, svg: str) -> int:
        """The number by which a template asks for this drawing. Each is sent once."""
        return self._drawings.setdefault(svg, len(self._drawings))

    def art(self, silhouette: str, upload: bytes | None = None) -> Json:
        if not upload:
            return {"drawing": self.attach(artwork.ship(silhouette, self.colours)), "shape": None}
        if (key := hash(upload)) not in self._pictures:
            svg, shape = artwork.picture(upload)
            self._pictures[key] = {"drawing": self.attach(svg), "shape": shape}
        return self._pictures[key]

    def card(self, rules: RuleSet, ship: Ship, upload: bytes | None, number: int = 0) -> Json:
        card = msgspec.to_builtins(card_of(rules, ship, self.faction))
        return {
            **card,
            "art": self.art(silhouette_of(ship.design, rules), upload),
            "number": number,
        }

    def run(self, template: str, data: Json, kind: Format, ppi: int = 300) -> Printed:
        missing: set[str] = set()
        content = lettering.printable(msgspec.to_builtins(data), missing)
        notice = lettering.notice(missing)
        job = {"content": content, "livery": self.livery, "notice": notice}
        text = msgspec.json.encode({**job, "art": [*self._drawings]}).decode()
        run = calling.alone if kind == "pdf" else calling.shared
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
