"""A card's colours, worked out from a faction's two so that text is readable on any of them."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from battles.art import livery

BLACK, WHITE, NIGHT = "#000000", "#ffffff", "#080d16"
READABLE = 4.5
"""The contrast that WCAG asks of small text. It rests on lightness alone, so it holds in grey."""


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


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _luminance(colour: str) -> float:
    levels = (channel / 255 for channel in _channels(colour))
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def _ink_for(ground: str) -> str:
    return max(WHITE, BLACK, key=lambda ink: contrast(ink, ground))


def _readable(colour: str, ground: str, least: float = READABLE) -> str:
    """The colour, lightened or darkened just enough to stand out from the ground."""
    ink = _ink_for(ground)
    shades = (mix(colour, ink, step / 20) for step in range(20))
    return next((shade for shade in shades if contrast(shade, ground) >= least), ink)


def palette(colours: Sequence[str], *, save_ink: bool = False) -> Palette:
    return (_outlined if save_ink else _coloured)(*livery(colours))


@lru_cache(maxsize=64)
def _coloured(main: str, accent: str) -> Palette:
    frame, tint = mix(main, NIGHT, 0.86), mix(main, "#f1efea", 0.88)
    return Palette(
        frame=frame,
        on_frame="#f2f5f8",
        glow=_readable(accent, frame, 7),
        band=main,
        on_band=_ink_for(main),
        stars=_readable(accent, main, 3),
        accent=accent,
        on_accent=_ink_for(accent),
        paper="#fcfbf7",
        tint=tint,
        strong=_readable(main, tint, 6),
    )


def _outlined(main: str, accent: str) -> Palette:
    strong = _readable(main, WHITE, 6)
    return Palette(
        saves_ink=True,
        **dict.fromkeys(("frame", "band", "accent", "paper", "tint"), WHITE),
        **dict.fromkeys(("on_frame", "on_band", "on_accent"), BLACK),
        **dict.fromkeys(("glow", "stars", "strong"), strong),
    )
