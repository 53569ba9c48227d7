"""A sector's map, drawn from a seed: its systems, their lanes and what each gives."""

from cmath import rect
from collections.abc import Sequence
from itertools import count, cycle
from math import ceil, tau
from random import Random

from msgspec import Struct

from fleet.campaigns.formats.sector.rules.layout import CORE, Layout, lay_out
from fleet.campaigns.formats.sector.rules.names import STAR_NAMES
from fleet.campaigns.season.boons import BOONS

STEP = 100
"""The least distance between two systems, but for their scatter."""
SCATTER = 9
HOME, NEAR, FAR, RICHEST = (2, 85), (1, 70), (2, 85), (4, 100)
"""Income in shares, and the garrison in percent of its attacker."""
SHARES_IN_A_FLEET = 60


class Star(Struct, kw_only=True):
    """A system, as the rules know it."""

    number: int
    name: str
    x: int
    y: int
    lanes: list[int]
    income: int
    boon: str = ""
    scenario: str
    defence: int
    is_start: bool = False

    @property
    def point(self) -> complex:
        return complex(self.x, self.y)


def draw_map(players: int, seed: int, scenarios: Sequence[str], fleet_points: int) -> list[Star]:
    """Every home has the same lanes, income, garrisons and scenarios around it."""
    dice = Random(seed)
    layout = lay_out(players, dice)
    names, scale = dice.sample(STAR_NAMES, len(layout.points)), STEP / layout.spacing
    share, stars = max(1, round(fleet_points / SHARES_IN_A_FLEET)), []
    for number, point in enumerate(layout.points):
        lanes = sorted(a + b - number for a, b in layout.lanes if number in (a, b))
        shares, defence = _grade(layout, number, lanes)
        place = point * scale + rect(SCATTER * dice.random(), tau * dice.random())
        stars.append(
            Star(
                number=number,
                name=names[number],
                x=round(place.real),
                y=round(place.imag),
                lanes=lanes,
                income=shares * share,
                scenario=scenarios[layout.ring_of(number) % len(scenarios)],
                defence=defence,
                is_start=number in layout.homes,
            )
        )
    _deal_boons(layout, stars, dice)
    return stars


def _grade(layout: Layout, number: int, lanes: Sequence[int]) -> tuple[int, int]:
    if number == CORE:
        return RICHEST
    if number in layout.homes:
        return HOME
    return NEAR if any(other in layout.homes for other in lanes) else FAR


def _deal_boons(layout: Layout, stars: Sequence[Star], dice: Random) -> None:
    """Deal boons to the same places in each wedge, in turn, so that neighbours' differ."""
    dice.shuffle(wedge := list(stars[1 : len(layout.wedge)]))
    hardest = sorted(wedge, key=lambda star: -star.defence)[: ceil(len(BOONS) / layout.players)]
    rings, boons = {star.number for star in hardest}, cycle(dice.sample(list(BOONS), len(BOONS)))
    for star in stars:
        if layout.ring_of(star.number) in rings:
            star.boon = next(boons)


def home_on_the_rim(stars: Sequence[Star]) -> Star:
    """A new home for a late joiner, as far as it can be from the others."""
    homes = [star for star in stars if star.is_start]
    others = [star for star in stars if not star.is_start]

    def gap(point: complex, among: Sequence[Star]) -> float:
        return min(abs(point - star.point) for star in among)

    rim = max(abs(star.point) for star in others)
    rings = ([rect(rim + STEP * n / 2, tau * a / 180) for a in range(180)] for n in count(1))
    clear = next(filter(None, ([p for p in ring if gap(p, stars) >= STEP] for ring in rings)))
    place = max(clear, key=lambda point: gap(point, homes))
    nearest = sorted(others, key=lambda star: abs(star.point - place))[:2]
    used = {star.name.casefold() for star in stars}
    return Star(
        number=len(stars),
        name=next(name for name in STAR_NAMES if name.casefold() not in used),
        x=round(place.real),
        y=round(place.imag),
        lanes=sorted(star.number for star in nearest),
        income=homes[0].income,
        scenario=homes[0].scenario,
        defence=homes[0].defence,
        is_start=True,
    )
