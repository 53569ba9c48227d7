"""Our silhouettes, emblems and colours, as SVG path data in a box from -50 to 50.

Ships point up. Most shapes are symmetrical, so only the right half of each is written out.
"""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from battles.engine.core.ruleset import RuleSet

DEFAULT_COLOURS = ("#2f5d8a", "#e9b949")


def _polygon(points: Sequence[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{round(x, 1):g} {round(y, 1):g}" for x, y in points) + "Z"


def _points(text: str) -> list[tuple[float, float]]:
    return [(float(x), float(y)) for x, y in (point.split(",") for point in text.split())]


def _whole(half: str) -> str:
    right = _points(half)
    return _polygon(right + [(-x, y) for x, y in reversed(right) if x])


def _pair(one: str) -> str:
    right = _points(one)
    return _polygon(right) + _polygon([(-x, y) for x, y in reversed(right)])


def _disc(radius: float, x: float = 0, y: float = 0) -> str:
    arc = f"a{radius} {radius} 0 1 1"
    return f"M{x - radius} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0Z"


def _rosette(radii: Sequence[float], repeats: int) -> str:
    step = math.tau / (len(radii) * repeats)
    return _polygon(
        [
            (r * math.sin(n * step), -r * math.cos(n * step))
            for n, r in enumerate([*radii] * repeats)
        ]
    )


@dataclass(frozen=True)
class Silhouette:
    hull: str
    trim: str
    """Canopy, stripes and engines, drawn over the hull in the accent colour."""


SILHOUETTES = {
    "dart": Silhouette(
        _whole("0,-48 4,-36 7,-8 10,4 30,24 30,12 33,12 34,40 12,32 11,42 4,42 3,37 0,37"),
        _whole("0,-18 3.5,-9 3.5,4 0,8")
        + _pair("15,16 26,27 26,32 15,25")
        + _pair("5,42 10,42 7.5,49"),
    ),
    "arrow": Silhouette(
        _whole("0,-47 6,-30 17,-20 17,-16 7,-17 9,6 38,-6 42,-22 44,8 14,28 18,42 6,38 0,40"),
        _whole("0,-32 3.5,-22 3,-8 0,-5")
        + _pair("17,8 37,0 38,5 17,17")
        + _whole("0,40 4,39 0,49"),
    ),
    "delta": Silhouette(
        _whole("0,-46 8,-26 43,28 43,37 22,30 17,38 6,38 4,32 0,32"),
        _whole("0,-24 4.5,-10 4,2 0,6")
        + _pair("14,-2 35,28 28,25 14,6")
        + _pair("8,38 15,38 11.5,47"),
    ),
    "crescent": Silhouette(
        _whole("0,-20 7,-15 11,-2 22,-4 31,-18 31,-44 42,-24 46,-2 39,19 24,31 9,34 6,39 0,39"),
        _whole("0,-10 6,-6 6,-2 0,-5")
        + _pair("37,-20 41,-2 35,15 23,24 32,11 36,-3")
        + _whole("0,39 5,39 0,48"),
    ),
    "twin": Silhouette(
        _whole(
            "0,-24 6,-14 8,0 19,0 19,-30 24,-47 29,-30 30,6 45,20 45,28 30,24 29,40 19,40 19,20 7,22 0,30"
        ),
        _whole("0,-15 3.5,-8 3.5,4 0,7")
        + _pair("22,-26 26,-26 26,14 22,14")
        + _pair("20,40 28,40 24,49"),
    ),
    "saucer": Silhouette(
        _whole("0,-22 9,-23 12,-34 27,-29 40,-18 47,-2 45,14 35,27 20,33 14,33 13,38 0,38"),
        _whole("0,-14 6,-9 6,6 0,12")
        + _pair("20,-22 33,-14 39,-1 37,11 33,0 29,-11")
        + _pair("2,38 11,38 6.5,46"),
    ),
    "gunship": Silhouette(
        _whole(
            "0,-40 9,-36 13,-20 14,-8 25,-6 25,-32 28,-32 29,-6 38,0 38,22 24,26 22,39 8,39 6,33 0,33"
        ),
        _whole("0,-33 6,-30 8,-21 0,-23")
        + _disc(8, 0, 6)
        + _pair("10,39 20,39 15,48")
        + _pair("30,4 34,6 34,19 30,20"),
    ),
    "bomber": Silhouette(
        _whole(
            "0,-42 7,-36 11,-14 20,-10 20,-22 27,-22 27,-6 48,6 48,17 27,16 27,27 20,27 19,16 9,20 7,32 17,40 17,44 0,41"
        ),
        _whole("0,-35 4,-31 5,-22 0,-24")
        + _whole("0,-8 4,-6 4,14 0,16")
        + _pair("34,3 40,6 40,14 34,14")
        + _pair("20,27 27,27 23.5,36"),
    ),
    "scout": Silhouette(
        _whole("0,-49 1.5,-34 6,-26 7,-4 15,0 17,8 40,16 40,22 14,20 7,26 12,39 4,36 0,38"),
        _whole("0,-28 3.5,-22 3.5,-10 0,-8") + _disc(9, 0, 10) + _whole("0,38 3,37 0,48"),
    ),
    "shuttle": Silhouette(
        _whole("0,-38 10,-36 17,-24 18,6 31,18 31,34 18,30 16,38 0,38"),
        _whole("0,-31 8,-29 12,-20 0,-21")
        + _pair("9,-10 13,-10 13,22 9,22")
        + _pair("3,38 14,38 8.5,46"),
    ),
    "freighter": Silhouette(
        _whole(
            "0,-47 8,-44 10,-32 4,-28 4,-24 22,-24 22,-3 4,-3 4,1 22,1 22,22 4,22 4,26 15,29 15,41 0,41"
        ),
        _whole("0,-42 5,-40 6,-36 0,-37")
        + _pair("9,-20 18,-20 18,-7 9,-7")
        + _pair("9,5 18,5 18,18 9,18")
        + _pair("3,41 13,41 8,49"),
    ),
    "escort": Silhouette(
        _whole("0,-42 6,-30 8,2 17,12 17,30 9,26 8,36 0,36"),
        _disc(3.5, 0, -16) + _whole("0,4 4,7 4,18 0,18") + _whole("0,36 6,36 0,46"),
    ),
    "frigate": Silhouette(
        _whole("0,-47 11,-36 11,-26 6,-22 7,0 13,4 13,16 21,22 21,39 12,39 10,35 6,41 0,41"),
        _disc(4, 0, -31)
        + _disc(3.5, 0, -10)
        + _whole("0,8 6,12 6,25 0,25")
        + _pair("13,39 20,39 16.5,48"),
    ),
    "cruiser": Silhouette(
        _whole(
            "0,-49 9,-38 13,-18 10,-14 19,-10 19,10 12,14 15,20 25,26 25,41 14,41 12,37 8,42 0,42"
        ),
        _disc(4, 0, -30)
        + _disc(4, 0, -17)
        + _pair("11,-6 15,-6 15,7 11,7")
        + _whole("0,8 6,13 7,29 0,29")
        + _pair("15,41 24,41 19.5,49"),
    ),
    "carrier": Silhouette(
        _whole(
            "0,-48 10,-44 13,-28 9,-22 9,-12 18,-12 18,-24 30,-21 30,23 18,26 18,14 10,14 16,26 16,42 0,42"
        ),
        _pair("22,-17 26,-16 26,19 22,20")
        + _whole("0,-40 2,-40 2,10 0,10")
        + _whole("0,20 7,23 7,33 0,33")
        + _pair("3,42 14,42 8.5,49"),
    ),
    "dreadnought": Silhouette(
        _whole(
            "0,-40 4,-40 6,-50 15,-38 19,-18 26,-14 26,-2 21,1 28,5 28,17 23,20 35,28 35,42 21,42 19,38 13,43 0,43"
        ),
        _disc(5, 0, -26)
        + _disc(5, 0, -11)
        + _pair("16,-11 22,-11 22,-4 16,-4")
        + _pair("17,8 24,8 24,14 17,14")
        + _whole("0,6 8,12 10,32 0,32")
        + _pair("23,42 33,42 28,50"),
    ),
}

EMBLEMS = {
    "star": _rosette((44, 18), 5),
    "wing": _whole("0,-14 8,-4 46,-28 40,-10 24,-2 37,-3 31,9 18,11 26,13 19,22 8,20 0,36"),
    "flame": "M2 -44C6 -22 30 -12 30 14C30 32 16 42 0 42C-16 42 -30 32 -30 14C-30 2 -24 -6 -18 -14"
    "C-16 -6 -13 -2 -9 0C-12 -16 -8 -32 2 -44ZM0 10C-14 24 -8 34 0 34C8 34 14 24 0 10Z",
    "anchor": _whole(
        "0,-22 4,-22 4,-16 18,-16 18,-8 4,-8 4,29 17,25 25,16 19,13 36,2 38,22 32,19 21,34 0,44"
    )
    + _disc(11, 0, -32)
    + _disc(5, 0, -32),
    "eye": "M-45 0Q0 -50 45 0Q0 50 -45 0Z" + _disc(18) + _disc(9),
    "chevron": _whole("0,-38 35,-10 35,8 0,-20") + _whole("0,-8 35,20 35,38 0,10"),
    "ring": _disc(40) + _disc(29) + _disc(13),
    "bolt": _polygon(_points("14,-45 -26,7 -4,7 -14,45 26,-9 4,-9")),
    "crown": _whole("0,-36 15,-6 38,-24 30,18 0,18") + _whole("0,24 30,24 30,33 0,33"),
    "moon": "M14 -38A40 40 0 1 0 38 14A32 32 0 0 1 14 -38Z",
    "cog": _rosette((43, 43, 31, 31), 8) + _disc(14),
    "shield": "M0 -42L34 -31V2C34 22 18 36 0 44C-18 36 -34 22 -34 2V-31Z"
    "M0 -31V33C13 26 24 16 24 1V-23Z",
}
"""Fill these with the even-odd rule."""


def is_uploaded(key: str) -> bool:
    """An emblem's or a silhouette's key may name a round picture that a player uploaded."""
    return bool(re.fullmatch("own-[0-9a-f]{32}", key))


def silhouette(key: str) -> Silhouette:
    return SILHOUETTES.get(key, SILHOUETTES["dart"])


class Drawn(Protocol):
    """A design, stored or as a snapshot."""

    @property
    def silhouette(self) -> str: ...
    @property
    def stats(self) -> Mapping[str, Any]: ...


def silhouette_of(design: Drawn, rules: RuleSet) -> str:
    """Choose the design's own silhouette, or else that of a stock design of its kind."""
    if design.silhouette in SILHOUETTES or is_uploaded(design.silhouette):
        return design.silhouette
    kinds = [field.key for field in rules.ship_fields if field.kind == "choice"]
    kin = (
        stock.silhouette
        for stock in rules.stock.designs
        if kinds and all(stock.stats[key] == design.stats.get(key) for key in kinds)
    )
    return next(kin, "")


def emblem(key: str) -> str:
    return EMBLEMS.get(key, EMBLEMS["chevron"])


def livery(colours: Sequence[str]) -> tuple[str, str]:
    """A faction's main and accent colours."""
    return (colours[0], colours[1]) if len(colours) == 2 else DEFAULT_COLOURS
