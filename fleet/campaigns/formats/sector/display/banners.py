"""How each player is marked on the map: by colour, and by initials and hatching without it."""

import colorsys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

from fleet.campaigns.formats.sector.state import Sector

HATCHES = 8
DISTINCT = 1 / 14
"""Two hues nearer than this, in turns of the colour wheel, could be taken for each other."""


@dataclass(frozen=True, slots=True)
class Banner:
    name: str
    initials: str
    colour: str
    hatch: str
    """A whole team has the same hatching."""


def banners_of(sector: Sector) -> dict[str, Banner]:
    """Mark each entry. Whoever entered first keeps their faction's colour, and their initials."""
    pins = sector.campaign.pins.exclude(place=None).order_by("place")
    colours = dict(pins.values_list("entry", "fleet__faction__colours"))
    around = [home.entry for _, home in sorted(sector.war.homes.items())]
    blocs = list(dict.fromkeys(map(sector.war.bloc_of, [*around, *sector.players])))
    hues: list[float] = []
    banners: dict[str, Banner] = {}
    for pk, entry in sector.players.items():
        name, used = str(entry), {banner.initials for banner in banners.values()}
        hues.append(_free_hue(colours.get(pk) or (), hues))
        initials = next(offer for offer in _initials(name, entry.computer) if offer not in used)
        hatch = blocs.index(sector.war.bloc_of(pk)) % HATCHES
        banners[pk] = Banner(name, initials, _bright(hues[-1]), str(hatch))
    return banners


def _initials(name: str, titled: bool) -> Iterator[str]:
    letters = [c for c in (name.split()[-1] if titled else name) if c.isalnum()] or ["?"]
    first = letters[0].upper()[0]
    yield from (first + letter.lower()[0] for letter in letters[1:])
    yield from (f"{first}{number or ''}" for number in count())


def _free_hue(colours: Sequence[str], used: Collection[float]) -> float:
    """Take the faction's main colour, or its accent, or else the middle of the widest gap."""

    def room(hue: float) -> float:
        return min((min((hue - other) % 1, (other - hue) % 1) for other in used), default=1)

    for colour in colours:
        hue, _, saturation = colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(colour[1:])))
        if saturation > 0.15 and room(hue) >= DISTINCT:
            return hue
    ring = sorted(used) or [0.0]
    start, end = max(pairwise([*ring, ring[0] + 1]), key=lambda gap: gap[1] - gap[0])
    return (start + end) / 2 % 1


def _bright(hue: float) -> str:
    """Make a colour that is light enough to show on a night sky, and to carry dark lettering."""
    return "#" + bytes(round(255 * c) for c in colorsys.hls_to_rgb(hue, 0.7, 0.75)).hex()
