"""A card's colours, worked out from a faction's two so that text is readable on any of them."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from battles.art import livery
from battles.colours import BLACK, NIGHT, WHITE, ink_for, mix, readable


class Palette(Struct, frozen=True, kw_only=True, rename="kebab"):
    saves_ink: bool = False
    frame: str
    on_frame: str
    glow: str
    """The accent, light enough to read on the frame."""
    band: str
    on_band: str
    stars: str
    accent: str
    on_accent: str
    paper: str
    tint: str
    strong: str
    """The main colour, dark enough to read on the paper and its tint."""


def palette(colours: Sequence[str], *, save_ink: bool = False) -> Palette:
    return (_outlined if save_ink else _coloured)(*livery(colours))


@lru_cache(maxsize=64)
def _coloured(main: str, accent: str) -> Palette:
    frame, tint = mix(main, NIGHT, 0.86), mix(main, "#f1efea", 0.88)
    return Palette(
        frame=frame,
        on_frame="#f2f5f8",
        glow=readable(accent, frame, 7),
        band=main,
        on_band=ink_for(main),
        stars=readable(accent, main, 3),
        accent=accent,
        on_accent=ink_for(accent),
        paper="#fcfbf7",
        tint=tint,
        strong=readable(main, tint, 6),
    )


def _outlined(main: str, accent: str) -> Palette:
    strong = readable(main, WHITE, 6)
    return Palette(
        saves_ink=True,
        **dict.fromkeys(("frame", "band", "accent", "paper", "tint"), WHITE),
        **dict.fromkeys(("on_frame", "on_band", "on_accent"), BLACK),
        **dict.fromkeys(("glow", "stars", "strong"), strong),
    )
