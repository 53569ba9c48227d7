"""The map as it stood after a round, ready to draw. Figures are text, which renders faster."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from battles import art
from fleet.campaigns.formats.sector.display import shapes
from fleet.campaigns.formats.sector.display.banners import Banner, banners_of
from fleet.campaigns.formats.sector.rules.starmap import Star
from fleet.campaigns.formats.sector.rules.war import Attack, Holders
from fleet.campaigns.formats.sector.state import Sector
from fleet.campaigns.season.boons import BOONS

MARGIN = round(shapes.BORDER) + 4
LEAST_SCALE = 0.46
"""Pixels to a unit of the map, below which names cannot be read. A larger map scrolls."""
SMALL = 900
"""Up to this width in units, a phone shows the whole map."""
ICONS = {
    "shipyard": art.emblem("anchor"),
    "hospital": "M-13 -38H13V-13H38V13H13V38H-13V13H-38V-13H-13Z",
    "academy": art.emblem("star"),
    "listening_post": art.emblem("eye"),
}


@dataclass(frozen=True, slots=True)
class Spot:
    """A system on the map."""

    id: str
    url: str
    at: str
    name: str
    label: str
    """All that the drawing says of it, in words."""
    kinds: str
    colour: str
    mark: str
    """Its holder's initials, or with no holder its income."""
    boon: str
    is_home: bool
    is_target: bool


@dataclass(frozen=True, slots=True)
class Realm:
    banner: Banner
    outline: str


@dataclass(frozen=True, slots=True)
class Arrow:
    outline: str
    colour: str
    pending: bool


@dataclass(frozen=True)
class Chart:
    sector: Sector
    round: int
    viewer: str = ""
    """The entry whose home and targets are marked."""

    icons = tuple((key, ICONS[key], boon) for key, boon in BOONS.items())

    @property
    def is_latest(self) -> bool:
        return self.round == self.sector.war.round

    @property
    def caption(self) -> str:
        if not self.round:
            return "At the start"
        under_way = self.is_latest and not self.sector.campaign.finished
        return f"Round {self.round}, so far" if under_way else f"After round {self.round}"

    @cached_property
    def banners(self) -> dict[str, Banner]:
        return banners_of(self.sector)

    @cached_property
    def holders(self) -> Holders:
        return self.sector.war.holders_after(self.round)

    @cached_property
    def _points(self) -> tuple[complex, ...]:
        return tuple(star.point for star in self.sector.war.stars)

    @cached_property
    def _box(self) -> tuple[int, int, int, int]:
        xs, ys = zip(*((star.x, star.y) for star in self.sector.war.stars), strict=True)
        left, top = min(xs) - MARGIN, min(ys) - MARGIN
        return left, top, max(xs) + MARGIN - left, max(ys) + MARGIN - top

    @property
    def view_box(self) -> str:
        return " ".join(map(str, self._box))

    @property
    def is_large(self) -> bool:
        return self._box[2] > SMALL

    @property
    def least_width(self) -> str:
        return f"{self._box[2] * LEAST_SCALE:.0f}"

    @property
    def dust(self) -> str:
        return shapes.dust(self.sector.campaign.map_seed, max(self._box[2:]) * 2 // 3)

    @property
    def wilds(self) -> str:
        """The territory that no one holds."""
        cells = enumerate(shapes.territories(self._points))
        return "".join(cell for number, cell in cells if number not in self.holders)

    @property
    def realms(self) -> list[Realm]:
        cells, outlines = shapes.territories(self._points), dict[str, str]()
        for number, entry in self.holders.items():
            outlines[entry] = outlines.get(entry, "") + cells[number]
        return [Realm(self.banners[entry], outline) for entry, outline in outlines.items()]

    def _lanes(self) -> Iterator[tuple[int, int]]:
        stars = self.sector.war.stars
        return ((star.number, n) for star in stars for n in star.lanes if n > star.number)

    @property
    def lanes(self) -> str:
        return "".join(shapes.lane(self._points[a], self._points[b]) for a, b in self._lanes())

    @property
    def fronts(self) -> str:
        held, war = self.holders, self.sector.war
        return "".join(
            shapes.front(self._points[a], self._points[b])
            for a, b in self._lanes()
            if a in held and b in held and not war.are_allies(held[a], held[b])
        )

    @cached_property
    def _attacks(self) -> list[Attack]:
        """List that round's attacks, and on the latest map any older ones that are unsettled."""
        return [
            attack
            for attack in self.sector.war.attacks
            if attack.round == self.round or (self.is_latest and attack.pending)
        ]

    @property
    def arrows(self) -> list[Arrow]:
        return [
            Arrow(
                shapes.arrow(self._base_of(attack), self._points[attack.system]),
                self.banners[attack.attacker].colour,
                attack.pending,
            )
            for attack in self._attacks
            if attack.pending or attack.won
        ]

    def _base_of(self, attack: Attack) -> complex:
        """An attack comes from a neighbour that its side held, or else from their nearest."""
        war, target = self.sector.war, self.sector.war.stars[attack.system]
        held = war.holders_after(attack.round - 1).items()
        allies = {e for e in self.sector.players if war.are_allies(attack.attacker, e)}
        bases = [s for s, e in held if s != attack.system and e in allies]
        near = [base for base in bases if base in target.lanes] or bases
        return min((self._points[base] for base in near), key=lambda at: abs(at - target.point))

    @cached_property
    def targets(self) -> list[int]:
        war = self.sector.war
        live = self.is_latest and not self.sector.campaign.finished
        to_move = live and self.viewer and not war.has_attacked(self.viewer)
        return war.targets(self.viewer) if to_move else []

    @cached_property
    def spots(self) -> list[Spot]:
        blank = "0" * 12
        url = reverse("campaigns:system", args=[blank]) + self.sector.campaign.key_query
        attackers = {a.system: self.banners[a.attacker].name for a in self._attacks if a.pending}
        return [
            self._spot(star, url.replace(blank, pk, 1), attackers, self.targets)
            for star, pk in zip(self.sector.war.stars, self.sector.ids, strict=True)
        ]

    def _spot(
        self, star: Star, url: str, attackers: Mapping[int, str], targets: Collection[int]
    ) -> Spot:
        war, holder = self.sector.war, self.holders.get(star.number)
        banner = self.banners[holder] if holder else None
        is_home = war.is_home(star.number)
        if banner:
            status = f"{'home of' if is_home else 'held by'} {banner.name}"
        else:
            status = "a home" if is_home else "held by no one"
        words = [
            f"{star.name}: {status}",
            f"gives {star.income}",
            star.boon and BOONS[star.boon].name.lower(),
            star.number in attackers and f"under attack by {attackers[star.number]}",
            star.number in targets and "you can attack it",
        ]
        kinds = ("held" if banner else "wild", is_home and holder == self.viewer and "yours")
        return Spot(
            id=self.sector.ids[star.number],
            url=url,
            at=f"{star.x} {star.y}",
            name=star.name,
            label=", ".join(word for word in words if word),
            kinds=" ".join(kind for kind in kinds if kind),
            colour=banner.colour if banner else "",
            mark=banner.initials if banner else str(star.income),
            boon=star.boon,
            is_home=is_home,
            is_target=star.number in targets,
        )
