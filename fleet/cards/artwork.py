"""The pictures on a card, as SVG. No user's text enters any of them."""

from base64 import b64encode
from functools import lru_cache
from io import BytesIO
from random import Random

import segno

from battles import art
from battles.colours import NIGHT, WHITE, mix
from fleet.cards.palette import Palette

PNG_PIXELS = 560
"""Down the tallest window of a poker card, this is 300 to the inch."""
SMALL_EMBLEM_PIXELS = 80
"""Across the emblem on a card's banner, so is this."""


def _svg(view_box: str, shapes: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}">{shapes}</svg>'


def emblem(key: str, colour: str) -> str:
    return _svg(
        "-50 -50 100 100", f'<path fill="{colour}" fill-rule="evenodd" d="{art.emblem(key)}"/>'
    )


def ship(key: str, colours: Palette) -> str:
    """The silhouette in flight: bare metal, a panel of livery, and one side in shadow."""
    shape = art.silhouette(key)
    hull, trim = f'd="{shape.hull}"', f'd="{shape.trim}"'
    spine = f'{hull} transform="translate(0 3) scale(.55 .8)"'
    if colours.saves_ink:
        layers = (
            f'<g fill="{WHITE}" stroke="{colours.strong}"><path {hull}/>'
            f'<path {spine} stroke-width=".6"/>'
            f'<path {trim} fill="{colours.strong}" stroke="none"/></g>'
        )
    else:
        layers = (
            f'<clipPath id="hull"><path {hull}/></clipPath>'
            f'<path {hull} fill="{mix(colours.band, "#f4f6f8", 0.88)}"/>'
            '<g clip-path="url(#hull)">'
            f'<path d="M0 -8L60 30V44L0 6L-60 44V30ZM-60 -37H60V-32H-60Z" fill="{colours.band}"/>'
            f'<path {spine} stroke="{NIGHT}"'
            f' stroke-width=".7" fill="{mix(colours.band, "#c3ccd6", 0.55)}"/>'
            f'<path d="M0 -60H60V60H0Z" fill="{NIGHT}" fill-opacity=".28"/></g>'
            f'<path {hull} fill="none" stroke="{NIGHT}" stroke-width="1.1"/>'
            f'<path {trim} fill="{colours.glow}" stroke="{NIGHT}" stroke-width=".7"/>'
        )
    return _svg(
        "-58 -58 116 116", f'<g transform="rotate(62)" stroke-linejoin="round">{layers}</g>'
    )


def counter(key: str, colours: Palette) -> str:
    """The silhouette from above, nose up, in flat colour."""
    shape = art.silhouette(key)
    fill = WHITE if colours.saves_ink else colours.strong
    return _svg(
        "-52 -52 104 104",
        f'<path d="{shape.hull}" fill="{fill}" stroke="{colours.strong}" stroke-width="2"/>'
        f'<path d="{shape.trim}" fill="{colours.glow}"/>',
    )


def _starfield(count: int, width: float, seed: int) -> str:
    draw = Random(seed).random
    dots = "".join(f"M{draw() * 200:.1f} {draw() * 200:.1f}h.01" for _ in range(count))
    return f'<path d="{dots}" stroke="{WHITE}" stroke-width="{width}" stroke-linecap="round"/>'


@lru_cache(maxsize=16)
def backdrop(colours: Palette) -> str:
    """Space in the faction's colours. A window of any shape shows the middle of it."""
    sky, haze = mix(colours.band, NIGHT, 0.8), mix(mix(colours.band, "#6f87a8", 0.3), NIGHT, 0.15)
    return _svg(
        "0 0 200 200",
        f'<radialGradient id="sky" r=".55"><stop stop-color="{haze}"/>'
        f'<stop offset="1" stop-color="{sky}"/></radialGradient>'
        '<radialGradient id="world" cx=".3" cy=".7" r=".8">'
        f'<stop offset=".5" stop-color="{NIGHT}"/>'
        f'<stop offset="1" stop-color="{mix(colours.glow, sky, 0.25)}"/></radialGradient>'
        '<path d="M0 0H200V200H0Z" fill="url(#sky)"/>'
        f"{_starfield(110, 0.4, seed=1)}{_starfield(22, 0.9, seed=2)}"
        f'<g fill="none" stroke="{WHITE}" stroke-opacity=".16" stroke-width=".4">'
        '<circle cx="100" cy="100" r="34"/><circle cx="100" cy="100" r="78"/>'
        '<circle cx="100" cy="100" r="55" stroke-width="2.5" stroke-dasharray=".5 4.3"/></g>'
        '<circle cx="-4" cy="166" r="70" fill="url(#world)"/>',
    )


@lru_cache(maxsize=4)
def picture(upload: bytes) -> tuple[str, float | None]:
    """An upload as a drawing, and its width over its height unless it is a cut-out."""
    from PIL import Image  # Late, since most cards have no upload.

    image = Image.open(BytesIO(upload))
    cut_out = image.has_transparency_data
    # A JPEG goes into a PDF as it is. Anything else is held as raw pixels, so it must be small.
    if image.format != "JPEG":
        image.thumbnail((PNG_PIXELS, PNG_PIXELS), Image.Resampling.HAMMING)
        image.save(out := BytesIO(), "PNG", compress_level=1)
        upload = out.getvalue()
    kind, (width, height) = "jpeg" if image.format == "JPEG" else "png", image.size
    source = f"data:image/{kind};base64,{b64encode(upload).decode()}"
    tag = f'<image width="{width}" height="{height}" href="{source}"/>'
    return _svg(f"0 0 {width} {height}", tag), None if cut_out else width / height


@lru_cache(maxsize=4)
def uploaded_emblem(png: bytes, colours: Palette) -> tuple[str, str, str]:
    """Draw it large, small and as a watermark. The last two are light, for every card has them."""
    from PIL import Image

    small = Image.open(BytesIO(png)).resize((SMALL_EMBLEM_PIXELS,) * 2).quantize(64)
    small.save(small_png := BytesIO(), "PNG")

    def image(pixels: bytes, opacity: float = 1) -> str:
        source = f"data:image/png;base64,{b64encode(pixels).decode()}"
        return f'<image width="100" height="100" opacity="{opacity}" href="{source}"/>'

    disc = f'<circle cx="50" cy="50" r="50" fill="{colours.band}"/>'
    return (
        _svg("0 0 100 100", disc + image(png)),
        _svg("0 0 100 100", disc + image(small_png.getvalue())),
        _svg("0 0 100 100", image(small_png.getvalue(), 0.12)),
    )


def qr_code(url: str) -> str:
    out = BytesIO()
    segno.make_qr(url, error="l").save(out, kind="svg", border=3, light=WHITE)
    return out.getvalue().decode()
